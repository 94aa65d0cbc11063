import { isIP } from "node:net";
import * as z from "zod";
import { quote } from "../../base/text";
import { met, pending, type Result } from "../../readiness/result";
import { problemIf } from "../shared/fields";
import { canonicalAddress } from "../shared/network/address-rule";
import { plainName } from "../shared/network/names";
import { RECORD_TYPES, resolve, type RecordType } from "../shared/network/resolve";
import type { FieldError } from "../target";
import { nameProblems } from "../shared/network/address";
import { probe } from "../shared/probe";

const schema = z
  .object({
    name: z
      .string()
      .max(254)
      .describe("The name to look up. A short name is a Service in the request's namespace."),
    type: z.enum(RECORD_TYPES).optional().describe("The record type. Default: A or AAAA."),
    contains: z
      .string()
      .min(1)
      .max(2048)
      .optional()
      .describe("A whole record that must be among the answers. For SRV, host or host:port."),
  })
  .describe("Waits until a name resolves.");

/**
 * An MX or SRV target of "." means no such service (RFC 7505, RFC 2782). A filtering resolver gives
 * the unspecified address for a name that it blocks.
 */
const NOWHERE = /^(|:\d+|0\.0\.0\.0|::)$/;

type DnsSpec = z.infer<typeof schema>;

export const dns = probe<DnsSpec, string[]>({
  schema,
  label: ({ name }) => `dns/${name}`,
  problems: spec => [...nameProblems("name", spec.name), ...containsProblems(spec)],
  observe: ({ name, type }, scope) => resolve(name, type, scope),
  judge,
});

function containsProblems({ type, contains }: DnsSpec): FieldError[] {
  if (contains === undefined) return [];
  const family = isIP(contains);
  return [
    ...problemIf(!type && !family, "contains", "must be an IP address, or else set type"),
    ...problemIf(type === "A" && family !== 4, "contains", "must be an IPv4 address for type A"),
    ...problemIf(type === "AAAA" && family !== 6, "contains", "must be an IPv6 address for AAAA"),
  ];
}

function judge({ type, contains }: DnsSpec, records: string[]): Result {
  if (records.length === 0) {
    return pending("NameNotFound", type ? `has no ${type} record` : "the name does not resolve");
  }
  if (contains === undefined) {
    return type !== "TXT" && records.every(record => NOWHERE.test(record))
      ? pending("NullRecord", "has only a null record, which says that nothing is served there")
      : met("Resolved", "resolves");
  }
  return records.some(record => isRecordFor(contains, record, type))
    ? met("Resolved", `resolves to ${quote(contains)}`)
    : pending("RecordNotFound", `resolves, but not to ${quote(contains)}`);
}

/** Whole records only: 10.0.0.1 is not in 10.0.0.12. */
function isRecordFor(wanted: string, record: string, type?: RecordType): boolean {
  if (type === "TXT") return record === wanted;
  if (isIP(wanted)) return canonicalAddress(record) === canonicalAddress(wanted);
  const name = plainName(wanted).replace(".:", ":");
  return record === name || (type === "SRV" && record.replace(/:\d+$/, "") === name);
}
