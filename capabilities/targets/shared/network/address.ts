import * as z from "zod";
import { SyntaxProblem } from "../../../expr/syntax";
import { problemIf, syntaxProblems } from "../fields";
import { canonicalAddress, forbiddenKind } from "./address-rule";
import { hostOf, type Endpoint } from "./connection";
import type { FieldError } from "../../target";

const HOST_NAME = /^([\w-]{1,63}\.)*[\w-]{1,63}\.?$/;

export const addressField = z
  .string()
  .max(260)
  .describe("host:port, like api:8080. A short name is a Service in the request's namespace.");

/** Throws SyntaxProblem. */
export function parseAddress(address: string): Endpoint {
  const port = Number(/^(?:[\w.-]+|\[[\da-f:.]+\]):(\d{1,5})$/i.exec(address)?.[1]);
  if (!(port >= 1 && port <= 65_535) || !URL.canParse(`http://${address}`)) {
    throw new SyntaxProblem(
      "must be host:port with a port from 1 to 65535, like api:8080 or [fd00::1]:8080",
    );
  }
  return { host: hostOf(new URL(`http://${address}`)), port };
}

export function addressProblems({ address }: { address: string }): FieldError[] {
  const unreadable = syntaxProblems("address", () => parseAddress(address));
  return unreadable.length > 0 ? unreadable : hostProblems("address", parseAddress(address).host);
}

/**
 * A loopback address is accepted here and checked when it is dialled, since that depends on
 * --allow-loopback.
 */
export function hostProblems(field: string, host: string): FieldError[] {
  if (!canonicalAddress(host)) return nameProblems(field, host);
  const kind = forbiddenKind(host, true);
  return problemIf(kind, field, `is ${kind}, which probes never dial`);
}

export function nameProblems(field: string, name: string): FieldError[] {
  return problemIf(
    name.length > 254 || !HOST_NAME.test(name) || canonicalAddress(name),
    field,
    "needs a host name like api or api.example.com, with at most 63 characters between dots",
  );
}
