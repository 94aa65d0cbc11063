import * as z from "zod";
import { met, pending, type Result } from "../../readiness/result";
import { withConnection } from "../shared/network/connection";
import { addressField, addressProblems, parseAddress } from "../shared/network/address";
import { readTls, tlsFields, tlsProblems, tlsReads } from "../shared/network/tls";
import { probe } from "../shared/probe";
import type { LookScope } from "../target";
import { checkHealth, type Health } from "./health";

const schema = z
  .object({
    address: addressField,
    service: z
      .string()
      .max(253)
      .optional()
      .describe("The service to ask about. Default: the server as a whole."),
    ...tlsFields,
  })
  .describe("Waits until the standard gRPC health check says SERVING.");

type GrpcSpec = z.infer<typeof schema>;

const STATUSES = ["UNKNOWN", "SERVING", "NOT_SERVING", "SERVICE_UNKNOWN"];
const ERRORS: Record<number, [reason: string, message: string]> = {
  5: ["ServiceUnknown", "the health check does not know the service"],
  7: ["CheckFailed", "the health check answered PERMISSION_DENIED"],
  12: ["NoHealthCheck", "the server does not offer grpc.health.v1.Health"],
  14: ["CheckFailed", "the health check answered UNAVAILABLE"],
  16: ["CheckFailed", "the health check answered UNAUTHENTICATED"],
};

export const grpc = probe<GrpcSpec, Health>({
  schema,
  label: ({ address, service }) => `grpc/${address}${service ? `/${service}` : ""}`,
  problems: spec => [...addressProblems(spec), ...tlsProblems(spec)],
  reads: tlsReads,
  observe,
  judge: (_, health) => judge(health),
});

async function observe(spec: GrpcSpec, scope: LookScope): Promise<Health> {
  const { address, service = "" } = spec;
  const tls = await readTls(spec, scope);
  return withConnection(
    { ...parseAddress(address), tls: tls && { ...tls, ALPNProtocols: ["h2"] } },
    scope,
    socket => checkHealth(socket, new URL(`${tls ? "https" : "http"}://${address}`), service),
  );
}

function judge(health: Health): Result {
  if ("unavailable" in health) {
    return pending(
      "Unavailable",
      `unavailable: HTTP ${health.unavailable}, as from a proxy with no backend`,
    );
  }
  if ("error" in health) {
    const known = ERRORS[health.error];
    return known
      ? pending(...known)
      : pending("CheckFailed", `the health check answered gRPC status ${health.error}`);
  }
  const status = STATUSES[health.status] ?? "UNKNOWN";
  return status === "SERVING" ? met("Serving", status) : pending("NotServing", status);
}
