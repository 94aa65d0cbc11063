// Which of a server's messages reach the client library.
import { once } from "node:events";
import type { Socket } from "node:net";
import { takeWhile } from "ramda";
import { LookError } from "../../kube/errors";
import { wantsClearText } from "../shared/database/encryption";
import type { Session } from "../shared/database/sql";
import { badReply, type Protocol } from "../shared/database/wire";
import { closedEarly } from "../shared/network/failures";

export const NAME = "PostgreSQL";

const SSL_REQUEST = Buffer.from("0000000804d2162f", "hex");
/** Those of a login and of a query that returns rows. COPY's are left out. */
const TYPES = "RSKZENTDC12n";
const [ACCEPTED, CLEARTEXT, MD5, SASL, SASL_CONTINUE, SASL_FINAL] = [0, 3, 5, 10, 11, 12];
/** By the step that starts each, with the names of libpq's require_auth. */
const METHODS = new Map([
  [ACCEPTED, "none"],
  [CLEARTEXT, "password"],
  [MD5, "md5"],
  [SASL, "scram-sha-256"],
]);
/** The step that must come next. A SCRAM step costs us a key derivation, so none may come twice. */
const NEXT = new Map([
  [CLEARTEXT, ACCEPTED],
  [MD5, ACCEPTED],
  [SASL, SASL_CONTINUE],
  [SASL_CONTINUE, SASL_FINAL],
  [SASL_FINAL, ACCEPTED],
]);

/** Whether the server now awaits a TLS handshake. */
export async function askForTls(socket: Socket, required: boolean): Promise<boolean> {
  socket.write(SSL_REQUEST);
  const [reply] = (await Promise.race([once(socket, "data"), once(socket, "close")])) as unknown[];
  if (!Buffer.isBuffer(reply)) throw closedEarly();
  if (reply.toString() === "S") return true;
  if (reply.toString() !== "N") throw badReply(NAME);
  if (required) throw new LookError("TLSFailed", "the server does not offer TLS");
  return false;
}

/** `tls` is set only if it is in use. */
type Policy = Pick<Session, "tls" | "client">;

/** For one connection. */
export function protocol(policy: Policy): Protocol {
  let step: number | undefined;
  let columns = 0;
  return {
    name: NAME,
    sizeOf(bytes) {
      if (!TYPES.includes(bytes.toString("latin1", 0, 1))) throw badReply(NAME);
      if (bytes.length < 5) return undefined;
      const length = bytes.readUInt32BE(1);
      if (length < 4) throw badReply(NAME);
      return 1 + length;
    },
    check(message) {
      const type = message.toString("latin1", 0, 1);
      if (type === "R") step = nextStep(step, message, policy);
      // The library would take "ready" from a server that skipped its half of the login.
      else if (step !== ACCEPTED && !"EN".includes(type)) throw badReply(NAME);
      if (type !== "T" && type !== "D") return;
      // The library allocates for the declared count. A real column takes four bytes or more.
      const count = message.readUInt16BE(5);
      if (type === "T") columns = count;
      if (count !== columns || count * 4 > message.length) throw badReply(NAME);
    },
  };
}

function nextStep(last: number | undefined, message: Buffer, policy: Policy): number {
  const step = message.readUInt32BE(5);
  if (last === undefined) checkMethod(step, message, policy);
  else if (step !== NEXT.get(last)) throw badReply(NAME);
  return step;
}

function checkMethod(step: number, message: Buffer, { tls, client = {} }: Policy): void {
  const method = METHODS.get(step);
  if (!method) throw unsupported("the server wants a login other than by password");
  if (client.methods?.includes(method) === false)
    throw unsupported(`the server's login method is ${method}, which require_auth does not allow`);
  if (client.channelBinding && !(tls && offersBinding(step, message)))
    throw unsupported("the server offers no channel binding, which channel_binding requires");
  if (step === CLEARTEXT && !tls?.verified) throw wantsClearText();
}

/** An empty name ends the list of mechanisms. */
function offersBinding(step: number, message: Buffer): boolean {
  const names = message.toString("latin1", 9).split("\0");
  return step === SASL && takeWhile(Boolean, names).includes("SCRAM-SHA-256-PLUS");
}

function unsupported(why: string): LookError {
  return new LookError("LoginUnsupported", why);
}
