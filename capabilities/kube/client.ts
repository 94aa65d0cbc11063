import type { Socket } from "node:net";
import { equals } from "ramda";
import type { Dispatcher, Pool } from "undici";
import { sleep, systemClock } from "../base/clock";
import { parseJson, textAt } from "../base/json";
import { redact } from "../base/redact";
import { errorText } from "../base/text";
import type { Access, Credentials } from "./credentials";
import { ApiError, LookError, parseRetryAfter, replyTooLarge } from "./errors";
import { openTransport, type Transport } from "./transport";

const CALL_TIMEOUT = 10_000;
const CREDENTIALS_LIFE = 60_000;
/** Milliseconds that a sink may work before the event loop gets a turn. */
const SINK_SLICE = 10;
/** Of a reply that is held whole. The largest are discovery and a group's OpenAPI schema. */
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
  contentType?: string;
  accept?: string;
  timeout?: number;
  signal?: AbortSignal;
  /**
   * Takes the body of a success as it arrives, and the call returns nothing. `timeout` is then for
   * each silence of the server's. To throw ends the call. It returns how many bytes it still holds.
   */
  sink?: (chunk: Buffer) => number;
}

export const JSON_PATCH = "application/json-patch+json";
export const MERGE_PATCH = "application/merge-patch+json";
export const APPLY_PATCH = "application/apply-patch+yaml";
export const FIELD_MANAGER = { fieldManager: "waitrequest" };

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
  /** Of the body of a stream that is refused. */
  longestError?: number;
}

export type Caller = Pick<KubeClient, "call">;

interface Connection extends Credentials {
  transport: Transport;
  /** When to read the credentials again, on the monotonic clock. */
  stale: number;
}

interface Reply {
  status: number;
  retryAfter?: unknown;
  text: string;
}

/** The pooled client for everything that is called per request. Every call has a deadline. */
export class ApiClient implements KubeClient {
  refusal?: ApiError;
  #connection?: Connection;
  #connecting?: Promise<Connection>;

  constructor(
    private readonly access: Access,
    private readonly options: ClientOptions = {},
  ) {}

  get signingIn(): boolean {
    return this.#connecting !== undefined;
  }

  async call<T>(call: Call): Promise<T> {
    const timeout = call.timeout ?? this.options.timeout;
    const send = (connection: Connection): Promise<Reply> =>
      exchange(connection.transport.calls, this.#request(call, connection), { ...call, timeout });
    let reply = await this.#signedIn(send, call.signal);
    for (let retries = 0, waited = 0; this.options.patient && retries < MOST_RETRIES; retries++) {
      const pause = pauseAskedBy(reply);
      if (pause === undefined || (waited += pause) > MOST_PATIENCE) break;
      this.refusal = refusal(reply, this.#connection);
      await sleep(systemClock, pause, call.signal);
      reply = await this.#signedIn(send, call.signal);
    }
    if (pauseAskedBy(reply) === undefined) this.refusal = undefined;
    if (reply.status >= 300) throw refusal(reply, this.#connection);
    const body = call.sink ? null : parseJson(reply.text);
    if (body === undefined) throw new LookError("ApiError", "the API server's reply is not JSON");
    return body as T;
  }

  async stream(call: Call, signal: AbortSignal): Promise<AsyncIterable<Buffer>> {
    const headersTimeout = this.options.timeout ?? CALL_TIMEOUT;
    const reply = await this.#signedIn(async connection => {
      const { statusCode, headers, body } = await connection.transport.streams
        .request({ ...this.#request(call, connection), signal, bodyTimeout: 0, headersTimeout })
        .catch((error: unknown) => Promise.reject(unreachable(error)));
      const text = statusCode < 300 ? "" : await errorBody(body, this.options.longestError);
      return { status: statusCode, retryAfter: headers["retry-after"], text, body };
    }, signal);
    if (reply.status >= 300) throw refusal(reply, this.#connection);
    return reply.body;
  }

  async endpoint(): Promise<Endpoint> {
    const { headers, tls, transport } = this.#current() ?? (await this.#connect());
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
  async #signedIn<R extends Reply>(
    send: (connection: Connection) => Promise<R>,
    signal?: AbortSignal,
  ): Promise<R> {
    const used = this.#current() ?? (await unlessAborted(this.#connect(), signal));
    const reply = await send(used);
    if (reply.status !== 401) return reply;
    // Calls that are refused together share one renewal.
    const renewal = this.#connection === used ? this.#connect(true) : this.#connecting;
    const next = renewal ? await unlessAborted(renewal, signal) : this.#connection!;
    return equals([used.headers, used.tls], [next.headers, next.tls]) ? reply : send(next);
  }

  #current(): Connection | undefined {
    return this.#connection && performance.now() < this.#connection.stale
      ? this.#connection
      : undefined;
  }

  #connect(refused = false): Promise<Connection> {
    this.#connecting ??= this.access
      .credentials(refused)
      .then(credentials => this.#adopt(credentials))
      .catch((error: unknown) => {
        const message = `cannot get the kubeconfig's credentials: ${errorText(error)}`;
        throw new LookError("NoCredentials", message);
      })
      .finally(() => (this.#connecting = undefined));
    return this.#connecting;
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

  #request(call: Call, { headers, transport }: Connection): Dispatcher.DispatchOptions {
    const query = Object.entries(call.query ?? {})
      .flatMap(([key, value]) => (value ? [`${key}=${encodeURIComponent(value)}`] : []))
      .join("&");
    return {
      method: call.method ?? "GET",
      path: transport.prefix + call.path + (query && `?${query}`),
      headers: {
        ...headers,
        ...transport.headers,
        accept: call.accept ?? "application/json",
        "content-type": call.contentType ?? "application/json",
      },
      body: call.body === undefined ? undefined : JSON.stringify(call.body),
    };
  }
}

/** A gateway in front of the API server may quote the token that it refuses. */
function refusal({ status, retryAfter, text }: Reply, sent: Credentials | undefined): ApiError {
  const token = String(sent?.headers.authorization ?? "").split(" ")[1];
  return new ApiError(status, parseJson(redact(text, [token])), parseRetryAfter(retryAfter));
}

function pauseAskedBy({ status, retryAfter }: Reply): number | undefined {
  if ((status !== 429 && status !== 503) || retryAfter === undefined) return undefined;
  return parseRetryAfter(retryAfter) ?? 0;
}

/** A plugin may wait minutes for its user, and other calls may need its answer. */
function unlessAborted<T>(promise: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(signal?.reason as Error);
    if (signal?.aborted) stop();
    signal?.addEventListener("abort", stop);
    void promise.then(resolve, reject).finally(() => signal?.removeEventListener("abort", stop));
  });
}

/** One round trip. Unlike undici's own timeouts, this one covers connecting and a slow body. */
function exchange(
  pool: Pool,
  request: Dispatcher.DispatchOptions,
  { timeout = CALL_TIMEOUT, signal, sink }: Call,
): Promise<Reply> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    let control: Dispatcher.DispatchController | undefined;
    let stopped: Error | undefined;
    const stop = (reason: Error): void => {
      tidy();
      reject((stopped = reason));
      control?.abort(reason);
    };
    const onAbort = (): void => stop(signal?.reason as Error);
    const timer = setTimeout(() => stop(timedOut(timeout)), timeout);
    const tidy = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", onAbort);
    };
    signal?.addEventListener("abort", onAbort);
    const chunks: Buffer[] = [];
    let [bytes, busy] = [0, 0];
    let head: Omit<Reply, "text"> = { status: 0 };
    const pour = (chunk: Buffer): void => {
      const began = performance.now();
      try {
        sink!(chunk);
      } catch (error) {
        return stop(error as Error);
      }
      timer.refresh();
      if ((busy += performance.now() - began) < SINK_SLICE) return;
      busy = 0;
      control!.pause();
      setImmediate(() => control!.resume());
    };
    pool.dispatch(request, {
      onRequestStart(controller) {
        control = controller;
        if (stopped) controller.abort(stopped);
      },
      onResponseStart(_, status, headers) {
        head = { status, retryAfter: headers["retry-after"] };
      },
      onResponseData(_, chunk) {
        if (sink && head.status < 300) return pour(chunk);
        chunks.push(chunk);
        bytes += chunk.length;
        if (head.status >= 300 && bytes > LONGEST_ERROR) resolve({ ...head, text: "" });
        if (bytes > (head.status < 300 ? LONGEST_REPLY : LONGEST_ERROR))
          stop(replyTooLarge("its reply", LONGEST_REPLY));
      },
      onResponseEnd() {
        tidy();
        resolve({ ...head, text: Buffer.concat(chunks).toString() });
      },
      onResponseError(_, error) {
        tidy();
        reject(unreachable(error));
      },
    });
  });
}

/** One that is too long is no Status, so only its HTTP code counts. */
async function errorBody(body: AsyncIterable<Buffer>, most = LONGEST_ERROR): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of body) {
    if ((bytes += chunk.length) > most) return "";
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

function timedOut(timeout: number): LookError {
  return new LookError("ApiTimeout", `the API server did not answer in ${timeout / 1000}s`);
}

function unreachable(error: unknown): LookError {
  const cause = textAt(error, "code") ?? errorText(error);
  const reason = error instanceof LookError ? error.reason : "ApiUnreachable";
  return new LookError(reason, `cannot reach the API server (${cause})`);
}
