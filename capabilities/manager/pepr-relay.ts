import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { json, text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { identityOf, WAIT_REQUESTS, type WaitRequest } from "../api/wait-request";
import { parseJson } from "../base/json";
import { errorText } from "../base/text";
import type { Call, KubeClient } from "../kube/client";
import { ApiError } from "../kube/errors";
import { pathOf } from "../kube/objects";

/** The requests, each cut down to its identity. Pepr keeps all that a binding is sent. */
export const REQUEST_IDENTITIES = { ...WAIT_REQUESTS, plural: "waitrequest-identities" };

const REQUESTS = pathOf({ resource: WAIT_REQUESTS });
const IDENTITIES = pathOf({ resource: REQUEST_IDENTITIES });
/** Pepr follows pages but asks for none, and holds each reply several times over. */
const PAGE = { limit: "100" };
/** From the API server's cache, as client-go lists: a sixth of the cost. At "0" it would send no pages. */
const FIRST_PAGE = { ...PAGE, resourceVersion: "1", resourceVersionMatch: "NotOlderThan" };
/** Pepr's client has no timeout of its own. */
const CALL_TIMEOUT = 30_000;

/**
 * Pepr's client ignores a kubeconfig's server path, proxy, impersonation and most TLS options. So
 * its kubeconfig names this server on loopback, which makes each call through the operator's client.
 */
export class PeprRelay {
  /** Called when Pepr's watch on requests has ended or been refused. */
  onWatchEnded?: () => void;
  readonly #token = randomBytes(32).toString("hex");
  readonly #watches = new Set<AbortController>();

  constructor(
    private readonly client: KubeClient,
    private readonly labelSelector: string,
  ) {}

  /** Returns the path of the kubeconfig, which Pepr reads for every call. */
  async listen(): Promise<string> {
    const server = createServer((request, response) => {
      // Pepr's client never uses a socket twice.
      response.setHeader("connection", "close").setHeader("content-type", "application/json");
      if (!this.#hasToken(request)) return void response.writeHead(401).end();
      this.#forward(request, response).then(
        () => response.end(),
        (error: unknown) => fail(response, error),
      );
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const folder = mkdtempSync(join(tmpdir(), "waitrequest-"));
    process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
    const [name, file] = ["relay", join(folder, "kubeconfig")];
    const config = {
      // Pepr's client takes plain HTTP only with this flag.
      clusters: [{ name, cluster: { server: url, "insecure-skip-tls-verify": true } }],
      users: [{ name, user: { token: this.#token } }],
      contexts: [{ name, context: { cluster: name, user: name } }],
      "current-context": name,
    };
    writeFileSync(file, JSON.stringify(config), { mode: 0o600 });
    return file;
  }

  /** Ends Pepr's watches on requests. It then lists, and watches anew. */
  restartWatches(): void {
    for (const watch of this.#watches) watch.abort();
  }

  #hasToken({ headers }: IncomingMessage): boolean {
    const given = Buffer.from(headers.authorization ?? "");
    const wanted = Buffer.from(`Bearer ${this.#token}`);
    return given.length === wanted.length && timingSafeEqual(given, wanted);
  }

  async #forward(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { pathname: path, searchParams } = new URL(request.url ?? "", "http://relay");
    const watching = searchParams.has("watch");
    const call = {
      method: request.method as Call["method"],
      path,
      query: Object.fromEntries(searchParams),
      contentType: request.headers["content-type"],
      body: parseJson(await text(request)),
    };
    const end = new AbortController();
    const timer = watching ? undefined : setTimeout(() => end.abort(), CALL_TIMEOUT);
    response.once("close", () => end.abort());
    if (watching && [REQUESTS, IDENTITIES].includes(path)) this.#watches.add(end);
    try {
      const reply = await this.client.stream(this.#narrowed(call, watching), end.signal);
      response.flushHeaders();
      const cut = watching ? identityEvents : identityPage;
      await pipeline(path === IDENTITIES ? cut(reply) : reply, response, { end: false });
    } finally {
      clearTimeout(timer);
      if (this.#watches.delete(end) && path === REQUESTS) this.onWatchEnded?.();
    }
  }

  /** A binding's label filter cannot say "none of these", which the default shard needs. */
  #narrowed(call: Call, watching: boolean): Call {
    if (call.path !== REQUESTS && call.path !== IDENTITIES) return call;
    const page = call.query?.continue ? PAGE : FIRST_PAGE;
    const query = { ...call.query, labelSelector: this.labelSelector, ...(!watching && page) };
    const form = watching ? "PartialObjectMetadata" : "PartialObjectMetadataList";
    const accept = `application/json;as=${form};g=meta.k8s.io;v=v1,application/json`;
    return { path: REQUESTS, query, accept: call.path === IDENTITIES ? accept : undefined };
  }
}

/** A reply that has begun ends cleanly: after a broken one, Pepr opens two watches. */
function fail(response: ServerResponse, error: unknown): void {
  if (response.headersSent) return void response.end();
  response.statusCode = error instanceof ApiError ? error.code : 502;
  response.end(JSON.stringify({ message: errorText(error) }));
}

async function* identityPage(reply: AsyncIterable<Buffer>): AsyncIterable<string> {
  const { metadata, items } = (await json(reply)) as { metadata: unknown; items?: WaitRequest[] };
  yield JSON.stringify({ metadata, items: items?.map(identityOf) });
}

async function* identityEvents(reply: AsyncIterable<Buffer>): AsyncIterable<string> {
  for await (const line of createInterface({ input: Readable.from(reply) })) {
    const { type, object } = JSON.parse(line) as { type: string; object: WaitRequest };
    yield `${JSON.stringify({ type, object: type === "ERROR" ? object : identityOf(object) })}\n`;
  }
}
