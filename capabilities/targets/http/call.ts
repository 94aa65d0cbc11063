// One call to an endpoint, with its credentials and TLS. `http` and `prometheus` both make theirs here.
import type { Readable } from "node:stream";
import { redact } from "../../base/redact";
import { clip } from "../../base/text";
import type { Permission } from "../../kube/access-review";
import { LookError, parseRetryAfter } from "../../kube/errors";
import { mayRead, maySend } from "../shared/access";
import { exchange, type Head } from "../shared/network/request";
import { readTls, tlsReads } from "../shared/network/tls";
import { tryLogin } from "../shared/refused-logins";
import type { AccessScope, LookScope } from "../target";
import { readHeaders, type Headers } from "./headers";
import type { CallSpec } from "./schema";

export interface Reply {
  status: number;
  /** Only as much of the body as the tests need. */
  body: Buffer;
  /** Where the reply came from, if a redirect was followed. */
  redirectedTo?: URL;
  /** Makes the server's text fit to show: it can repeat what it was sent, even in a host name. */
  redact(text: string): string;
}

export interface Reader {
  /** Such a status is neither followed as a redirect nor taken as a call to slow down. */
  awaits(status: number): boolean;
  body(status: number, stream: Readable): Promise<Buffer>;
  /** Whether a 401 is an answer to the caller, and not a refused password. */
  accepts?(reply: Reply): boolean;
}

/** What the author needs beyond `use` on `probes`. */
export function callReads(spec: CallSpec, scope: AccessScope): Permission[] {
  const { headersSecret, headersFrom = {}, basicAuth } = spec;
  const keys = [...Object.values(headersFrom), basicAuth?.userFrom, basicAuth?.passwordFrom];
  const secrets = [...new Set([headersSecret, ...keys.map(key => key?.secret)])];
  return [
    ...secrets.flatMap(name => mayRead(scope, "secrets", name)),
    ...tlsReads(spec, scope),
    ...(spec.method === "POST" || spec.body !== undefined ? maySend(scope) : []),
  ];
}

export async function call(spec: CallSpec, scope: LookScope, reader: Reader): Promise<Reply> {
  const sent = await readHeaders(spec, scope.references);
  const { authorization = "" } = sent.headers;
  if (!/^basic /i.test(authorization)) return fetchReply(spec, sent, scope, reader);
  const { origin, pathname } = new URL(spec.url);
  const attempt = async (): Promise<Reply> => {
    const reply = await fetchReply(spec, sent, scope, reader);
    // Another origin was sent no password, so it has refused none.
    const refused = reply.status === 401 && (reply.redirectedTo?.origin ?? origin) === origin;
    if (!refused || reader.accepts?.(reply)) return reply;
    throw new LookError(
      "LoginRefused",
      "HTTP 401: the server refused the login; check the user and password",
    );
  };
  return tryLogin([origin, authorization], scope, attempt, pathname);
}

/** Of a redirect, the origin alone: a login URL's path and query hold tokens, and change with every look. */
export function statusText({ url }: Pick<CallSpec, "url">, reply: Reply): string {
  const { status, redirectedTo: to } = reply;
  if (!to) return `HTTP ${status}`;
  const where =
    to.origin === new URL(url).origin ? "" : ` to ${clip(reply.redact(to.origin), 120)}`;
  return `HTTP ${status} after a redirect${where}`;
}

async function fetchReply(
  spec: CallSpec,
  { headers, secrets }: Headers,
  scope: LookScope,
  reader: Reader,
): Promise<Reply> {
  const { method, body, parameters } = spec;
  const url = new URL(spec.url);
  const hidden = [...secrets, ...url.searchParams.values()];
  if (parameters) url.search += `${url.search ? "&" : ""}${parameters}`;
  if (spec.contentType) headers["content-type"] = spec.contentType;
  // For an http URL too, which may redirect to https.
  const tls = await readTls({ ...spec, tls: true }, scope);
  return exchange({ url, method, headers, body, tls }, scope, {
    follows: status => !reader.awaits(status),
    read: async (head, stream, redirectedTo) => {
      const { status } = head;
      if (!reader.awaits(status)) checkThrottling(head);
      const body = await reader.body(status, stream);
      return { status, body, redirectedTo, redact: (text: string) => redact(text, hidden) };
    },
  });
}

function checkThrottling({ status, headers }: Head): void {
  const wait = (status === 429 || status === 503) && parseRetryAfter(headers["retry-after"]);
  if (wait) throw new LookError("Throttled", `HTTP ${status}, with Retry-After`, wait);
}
