import type { Readable } from "node:stream";
import { redact } from "../../base/redact";
import { LookError, parseRetryAfter } from "../../kube/errors";
import { finder, readBody } from "../shared/network/body";
import { exchange, type Head } from "../shared/network/request";
import { readTls } from "../shared/network/tls";
import type { LookScope } from "../target";
import type { Headers } from "./headers";
import type { HttpSpec } from "./schema";

export interface Reply {
  status: number;
  /** Only as much of the body as the tests need. */
  body: Buffer;
  /** Where the reply came from, if a redirect was followed. */
  redirectedTo?: URL;
  /** Its origin, fit to show: a server can put what it was sent in a host name. */
  shownOrigin?: string;
}

export function isAwaited({ status: listed }: HttpSpec, status: number): boolean {
  return listed ? listed.includes(status) : status >= 200 && status < 300;
}

export async function fetchReply(
  spec: HttpSpec,
  { headers, secrets }: Headers,
  scope: LookScope,
): Promise<Reply> {
  const { method, body } = spec;
  const url = new URL(spec.url);
  // For an http URL too, which may redirect to https.
  const tls = await readTls({ ...spec, tls: true }, scope);
  return exchange({ url, method, headers, body, tls }, scope, {
    follows: status => !isAwaited(spec, status),
    read: async (head, stream, redirectedTo) => ({
      status: head.status,
      body: await neededBody(spec, head, stream),
      redirectedTo,
      shownOrigin:
        redirectedTo && redact(redirectedTo.origin, [...secrets, ...url.searchParams.values()]),
    }),
  });
}

async function neededBody(spec: HttpSpec, head: Head, body: Readable): Promise<Buffer> {
  const { status, headers } = head;
  const awaited = isAwaited(spec, status);
  if (!awaited && (status === 429 || status === 503)) {
    const wait = parseRetryAfter(headers["retry-after"]);
    if (wait) throw new LookError("Throttled", `HTTP ${status}, with Retry-After`, wait);
  }
  if (spec.failOn !== undefined || (awaited && spec.cel !== undefined)) return readBody(body);
  if (awaited && spec.bodyContains !== undefined) return readBody(body, finder(spec.bodyContains));
  return Buffer.alloc(0);
}
