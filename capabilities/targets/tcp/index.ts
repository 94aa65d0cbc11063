import * as z from "zod";
import { quote } from "../../base/text";
import { met, pending, type Result } from "../../readiness/result";
import { maySend } from "../shared/access";
import { addressField, addressProblems, parseAddress } from "../shared/network/address";
import { withConnection } from "../shared/network/connection";
import { readTls, tlsFields, tlsProblems, tlsReads } from "../shared/network/tls";
import { probe } from "../shared/probe";
import { converse, type Heard } from "./converse";

const text = z.string().max(4096);

const schema = z
  .object({
    address: addressField,
    send: text.min(1).optional().describe("Text to send once connected."),
    expect: text
      .optional()
      .describe("Text that the reply's first 1 MiB must hold. Empty: any connection counts."),
    ...tlsFields,
  })
  .describe("Waits until a TCP port accepts a connection and keeps it, or gives a matching reply.");

type TcpSpec = z.infer<typeof schema>;

export const tcp = probe<TcpSpec, Heard>({
  schema,
  label: ({ address }) => `tcp/${address}`,
  problems: spec => [...addressProblems(spec), ...tlsProblems(spec)],
  reads: (spec, scope) => [...(spec.send ? maySend(scope) : []), ...tlsReads(spec, scope)],
  observe: async (spec, scope) =>
    withConnection(
      { ...parseAddress(spec.address), tls: await readTls(spec, scope) },
      scope,
      socket => converse(socket, spec),
    ),
  judge,
});

function judge({ expect, tls }: TcpSpec, { reply, stayedOpen }: Heard): Result {
  if (!expect) {
    return expect === "" || stayedOpen || reply.length > 0
      ? met("Connected", `accepts ${tls ? "TLS " : ""}connections`)
      : pending(
          "ConnectionClosed",
          'accepts and hangs up at once, as a forwarder with nothing behind it does; set expect to "" if that should count',
        );
  }
  if (reply.includes(expect)) return met("Matched", `the reply holds ${quote(expect)}`);
  return reply.length > 0
    ? pending("WrongReply", `the reply lacks ${quote(expect)}`)
    : pending("ConnectionClosed", "the connection closed with no reply");
}
