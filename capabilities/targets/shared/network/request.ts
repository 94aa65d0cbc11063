import { request as send, type IncomingMessage } from "node:http";
import type { Duplex, Readable } from "node:stream";
import { LookError } from "../../../kube/errors";
import { readBody } from "./body";
import { hostOf, withConnection, type Endpoint, type NetworkScope } from "./connection";
import { closedEarly } from "./failures";
import { MOST_BYTES, replyTooLarge, withBoundedReply } from "./reply-limits";
import type { TlsOptions } from "./tls";

const MOST_REDIRECTS = 10;
/** 1xx replies before the real one. A slow server may send "102 Processing" every second. */
const MOST_INTERIM = 32;
/** A body, with room for its headers and the framing of its chunks. */
const MOST_REPLY_BYTES = 2 * MOST_BYTES;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface Call {
  url: URL;
  method?: string;
  headers?: Record<string, string>;
  body?: string | Uint8Array;
  tls?: TlsOptions;
  /** Default: false. Only a GET is ever redirected. */
  followRedirects?: boolean;
}

export interface Head {
  status: number;
  /** With lower-case names. */
  headers: Record<string, string>;
}

export interface ReplyReader<T> {
  follows(status: number): boolean;
  /** Takes as much of the final reply's body as it needs. */
  read(head: Head, body: Readable, redirectedTo?: URL): Promise<T>;
}

/** One HTTP call under the address rule. Throws only LookError, and leaves no socket open. */
export async function request(call: Call, scope: NetworkScope): Promise<Head & { body: Buffer }> {
  const isGet = (call.method ?? "GET").toUpperCase() === "GET";
  return exchange(call, scope, {
    follows: () => isGet && call.followRedirects === true,
    read: async (head, body) => ({ ...head, body: await readBody(body) }),
  });
}

/** As `request`, for a caller that may not want the whole body. */
export async function exchange<T>(
  first: Call,
  scope: NetworkScope,
  reader: ReplyReader<T>,
): Promise<T> {
  let call = first;
  for (let hop = 0; hop <= MOST_REDIRECTS; hop++) {
    const problem = urlProblem(call.url);
    if (problem) throw new LookError("BadURL", `${hop ? "a redirect's" : "the"} URL ${problem}`);
    const step = await withStream(call, scope, async stream => {
      const reply = await replyTo(call, stream);
      const head = headOf(reply);
      const { location } = head.headers;
      return location && REDIRECTS.includes(head.status) && reader.follows(head.status)
        ? { next: redirected(call, head.status, location) }
        : { result: await reader.read(head, reply, hop ? call.url : undefined) };
    });
    if (!step.next) return step.result;
    call = step.next;
  }
  throw new LookError("TooManyRedirects", `over ${MOST_REDIRECTS} redirects`);
}

function withStream<T>(
  call: Call,
  scope: NetworkScope,
  use: (stream: Duplex) => Promise<T>,
): Promise<T> {
  return withConnection(endpointOf(call), scope, socket =>
    withBoundedReply(socket, MOST_REPLY_BYTES, use),
  );
}

export function urlProblem(url: URL): string | undefined {
  if (!["http:", "https:"].includes(url.protocol)) return "must start with http:// or https://";
  if (url.username || url.password) return "must not hold credentials";
  return url.port === "0" ? "must have a port from 1 to 65535" : undefined;
}

/**
 * Any header may be a credential, and so may the body. A redirect to another origin keeps only the
 * CA, even if a later one leads back.
 */
function redirected(call: Call, status: number, location: string): Call {
  if (!URL.canParse(location, call.url.href)) {
    throw new LookError("BadURL", "a redirect's URL is malformed");
  }
  const url = new URL(location, call.url);
  const method = call.method === "HEAD" ? "HEAD" : "GET";
  if (url.origin !== call.url.origin) return { url, method, tls: { ca: call.tls?.ca } };
  // Only 307 and 308 ask for the same call again (RFC 9110, 15.4).
  return status >= 307 ? { ...call, url } : { ...call, url, method, body: undefined };
}

function endpointOf({ url, tls }: Call): Endpoint {
  const secure = url.protocol === "https:";
  return {
    host: hostOf(url),
    port: Number(url.port || (secure ? 443 : 80)),
    tls: secure ? { ...tls, ALPNProtocols: ["http/1.1"] } : undefined,
  };
}

function replyTo({ url, method, headers, body }: Call, socket: Duplex): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    if (socket.destroyed) throw closedEarly();
    let interim = 0;
    send({
      createConnection: () => socket,
      method,
      path: url.pathname + url.search,
      // Of two names that differ in case, the later one wins. Nothing here decompresses.
      headers: {
        host: url.host,
        "user-agent": "waitrequest",
        // As curl does. Some development servers answer 404 to a call that accepts nothing.
        accept: "*/*",
        ...headers,
        // Node.js would send the body of a GET with no length.
        ...(body !== undefined && { "CONTENT-LENGTH": Buffer.byteLength(body) }),
        "ACCEPT-ENCODING": "identity",
      },
    })
      .on("information", () => {
        if (++interim > MOST_INTERIM)
          reject(replyTooLarge(`${MOST_INTERIM} interim (1xx) replies`));
      })
      .on("response", resolve)
      .on("error", reject)
      .on("close", () => reject(closedEarly()))
      .end(body);
  });
}

function headOf({ statusCode = 0, headers }: IncomingMessage): Head {
  const joined = Object.entries(headers).map(([name, value]) => [name, [value].flat().join(", ")]);
  return { status: statusCode, headers: Object.fromEntries(joined) as Head["headers"] };
}
