import type { Socket } from "node:net";
import { equals } from "ramda";
import type { Dispatcher } from "undici";
import { sleep, systemClock, type Clock } from "../base/clock";
import { SharedCall } from "../base/coalesce";
import { parseJson, textAt } from "../base/json";
import { redact } from "../base/redact";
import { errorText } from "../base/text";
import type { Access, Credentials } from "./credentials";
import { ApiError, hasCode, LookError, parseRetryAfter, ReplyTooLarge } from "./errors";
import { withTimeout } from "./timeout";
import { openTransport, type Transport } from "./transport";

const CALL_TIMEOUT = 10_000;
/** A reply that brought this much within its timeout gets as long again: the link may be slow. */
const LEAST_PROGRESS = 16 * 2 ** 10;
const CREDENTIALS_LIFE = 60_000;
/** The largest are discovery and a group's OpenAPI schema. */
const LONGEST_REPLY = 32 * 2 ** 20;
const LONGEST_ERROR = 2 ** 20;
/** Further calls wait for one of these. The operator's must not: its Lease would wait too. */
const PATIENT_SOCKETS = 48;
const MOST_RETRIES = 10;
const MOST_PATIENCE = 30_000;

export interface Call {
  method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  path: string;
  query?: Record<string, string | undefined>;
  body?: unknown;
  /** A PATCH is a merge patch unless this says otherwise. */
  contentType?: string;
  accept?: string;
  timeout?: number;
  signal?: AbortSignal;
  /** The most bytes that the reply may have. */
  longest?: number;
  /** Is told the size of each piece of the reply. */
  onData?: (bytes: number) => void;
}

export const JSON_PATCH = "application/json-patch+json";
export const APPLY_PATCH = "application/apply-patch+yaml";

export interface KubeClient {
  /** The latest reply, if it was a refusal that a patient call waits out. */
  readonly refusal?: ApiError;
  /** Its calls wait for credentials. */
  readonly signingIn?: boolean;
  call<T>(call: Call): Promise<T>;
  /** Opens a long-lived reply. The caller ends it through `signal`. */
  stream(call: Call, signal: AbortSignal): Promise<AsyncIterable<Buffer>>;
  /** For a protocol that needs a socket of its own, such as exec. */
  endpoint(): Promise<Endpoint>;
}

export type Endpoint = Credentials & {
  server: URL;
  /** For `http.request`, when there is a proxy to go through. */
  createConnection?: (options: unknown, done: (error: unknown, socket?: Socket) => void) => void;
};

export interface ClientOptions {
  /** Repeats a call that got a 429 or 503 with Retry-After, for callers with no retries of their own. */
  patient?: boolean;
  /** For a call that sets no timeout. */
  timeout?: number;
  /** The most bytes that are read of a refusal. */
  longestError?: number;
}

export type Caller = Pick<KubeClient, "call">;

interface Connection extends Credentials {
  transport: Transport;
  /** When to read the credentials again, on the monotonic clock. */
  stale: number;
}

/** The pooled client for everything that is called per request. Every call has a deadline. */
export class ApiClient implements KubeClient {
  refusal?: ApiError;
  #connection?: Connection;
  #connecting?: SharedCall<Connection>;

  constructor(
    private readonly access: Access,
    private readonly options: ClientOptions = {},
  ) {}

  get signingIn(): boolean {
    return this.#connecting !== undefined;
  }

  async call<T>(call: Call): Promise<T> {
    for (let retries = 0, waited = 0; ; retries++) {
      try {
        const reply = await this.#signedIn(connection => this.#read(call, connection), call.signal);
        this.refusal = undefined;
        return reply as T;
      } catch (error) {
        if (!this.options.patient || !(error instanceof ApiError)) throw error;
        const pause = hasCode(error, 429, 503) ? error.retryAfter : undefined;
        this.refusal = pause === undefined ? undefined : error;
        if (pause === undefined || retries === MOST_RETRIES) throw error;
        if ((waited += pause) > MOST_PATIENCE) throw error;
        await sleep(systemClock, pause, call.signal);
      }
    }
  }

  stream(call: Call, signal: AbortSignal): Promise<AsyncIterable<Buffer>> {
    const options = { signal, headersTimeout: this.options.timeout ?? CALL_TIMEOUT };
    return this.#signedIn(connection => this.#open(call, connection, "streams", options), signal);
  }

  async endpoint(): Promise<Endpoint> {
    const { headers, tls, transport } = await this.#current();
    const { dial } = transport;
    const createConnection: Endpoint["createConnection"] =
      dial && ((_, done) => void dial().then(socket => done(null, socket), done));
    return { server: this.access.server, headers, tls, createConnection };
  }

  async close(): Promise<void> {
    const transport = this.#connection?.transport;
    await Promise.all([transport?.calls.destroy(), transport?.streams.destroy()]);
  }

  /** After a 401 it fetches credentials again, and tries once more if they are new. */
  async #signedIn<T>(
    send: (connection: Connection) => Promise<T>,
    signal?: AbortSignal,
  ): Promise<T> {
    const used = await this.#current(signal);
    return send(used).catch(async (error: unknown) => {
      if (!hasCode(error, 401)) throw error;
      // Calls that are refused together share one renewal.
      const renewal = this.#connection === used ? this.#connect(true) : this.#connecting;
      const next = renewal ? await renewal.join(signal) : this.#connection!;
      if (equals([used.headers, used.tls], [next.headers, next.tls])) throw error;
      return send(next);
    });
  }

  async #current(signal?: AbortSignal): Promise<Connection> {
    const known = this.#connection;
    return known && performance.now() < known.stale ? known : this.#connect().join(signal);
  }

  /** A plugin may wait minutes for its user, so it goes on when a call gives up. */
  #connect(refused = false): SharedCall<Connection> {
    return (this.#connecting ??= new SharedCall(() =>
      this.access
        .credentials(refused)
        .then(credentials => this.#adopt(credentials))
        .catch(noCredentials)
        .finally(() => (this.#connecting = undefined)),
    ));
  }

  async #adopt(credentials: Credentials): Promise<Connection> {
    const old = this.#connection;
    const keep = old && equals(old.tls, credentials.tls);
    const sockets = this.options.patient ? PATIENT_SOCKETS : undefined;
    const transport = keep
      ? old.transport
      : await openTransport(this.access, credentials.tls, sockets);
    const life = Math.min(CREDENTIALS_LIFE, (credentials.expires ?? Infinity) - Date.now());
    this.#connection = { ...credentials, transport, stale: performance.now() + life };
    if (old && !keep) {
      void Promise.allSettled([old.transport.calls.close(), old.transport.streams.close()]);
    }
    return this.#connection;
  }

  #read(call: Call, connection: Connection): Promise<unknown> {
    const { timeout = this.options.timeout, longest = LONGEST_REPLY } = call;
    return withDeadline({ ...call, timeout }, systemClock, async (signal, onData) => {
      const body = await this.#open(call, connection, "calls", { signal });
      const text = await readText(body, longest, onData).catch(unreachable);
      if (text === undefined) throw new ReplyTooLarge("its reply", longest);
      return parseReply(text);
    });
  }

  /** Resolves with the body of a success, and throws any other reply. */
  async #open(
    call: Call,
    { headers, transport }: Connection,
    pool: "calls" | "streams",
    options: Partial<Dispatcher.RequestOptions>,
  ): Promise<AsyncIterable<Buffer>> {
    const { method = "GET", accept = "application/json" } = call;
    const usual = method === "PATCH" ? "application/merge-patch+json" : "application/json";
    const request = {
      method,
      path: transport.prefix + call.path + queryOf(call),
      headers: {
        ...headers,
        ...transport.headers,
        accept,
        "content-type": call.contentType ?? usual,
      },
      body: JSON.stringify(call.body),
    };
    const reply = await transport[pool].request({ ...request, ...options }).catch(unreachable);
    if (reply.statusCode < 300) return reply.body;
    // One that is too long is no Status, so only its HTTP code counts.
    const { longestError = LONGEST_ERROR } = this.options;
    const text = await readText(reply.body, longestError).catch(unreachable);
    // A gateway in front of the API server may quote the token that it refuses.
    const token = String(headers.authorization ?? "").split(" ")[1];
    const asked = reply.headers["retry-after"];
    const retryAfter = asked === undefined ? undefined : (parseRetryAfter(asked) ?? 0);
    throw new ApiError(reply.statusCode, parseJson(redact(text ?? "", [token])), retryAfter);
  }
}

function queryOf({ body, query }: Call): string {
  const pairs = Object.entries({ fieldManager: body ? "waitrequest" : "", ...query }).flatMap(
    ([key, value]) => (value ? [`${key}=${encodeURIComponent(value)}`] : []),
  );
  return pairs.length > 0 ? `?${pairs.join("&")}` : "";
}

/** Unlike undici's own timeouts, this one covers the wait for a socket, and a body that trickles. */
export function withDeadline<T>(
  { timeout = CALL_TIMEOUT, signal, onData }: Call,
  clock: Clock,
  read: (signal: AbortSignal, onData: (bytes: number) => void) => Promise<T>,
): Promise<T> {
  let progress = 0;
  const count = (bytes: number): void => {
    progress += bytes;
    onData?.(bytes);
  };
  const goesOn = (): boolean => {
    const enough = progress >= LEAST_PROGRESS;
    progress = 0;
    return enough;
  };
  const reason = (): Error =>
    new LookError("ApiTimeout", `the API server did not answer in ${timeout / 1000}s`);
  return withTimeout(signal => read(signal, count), timeout, { clock, signal, goesOn, reason });
}

/** Undefined if it has more than `longest` bytes. The rest is not read. */
export async function readText(
  body: AsyncIterable<Buffer>,
  longest: number,
  onData?: Call["onData"],
): Promise<string | undefined> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of body) {
    if ((bytes += chunk.length) > longest) return undefined;
    chunks.push(chunk);
    onData?.(chunk.length);
  }
  return Buffer.concat(chunks).toString();
}

export function parseReply(text: string): unknown {
  const json = parseJson(text);
  if (json === undefined) throw new LookError("ApiError", "the API server's reply is not JSON");
  return json;
}

function noCredentials(error: unknown): never {
  const message = `cannot get the kubeconfig's credentials: ${errorText(error)}`;
  throw new LookError("NoCredentials", message);
}

function unreachable(error: unknown): never {
  const cause = textAt(error, "code") ?? errorText(error);
  const reason = error instanceof LookError ? error.reason : "ApiUnreachable";
  throw new LookError(reason, `cannot reach the API server (${cause})`);
}
