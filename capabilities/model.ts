import { GenericKind, RegisterKind } from "kubernetes-fluent-client";
import { WAIT_REQUESTS } from "./api/wait-request";

/** Pepr and the fluent client know a kind by its class. */
export class WaitRequestModel extends GenericKind {}

RegisterKind(WaitRequestModel, WAIT_REQUESTS);
