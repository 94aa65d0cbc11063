// Stands between a client and the real API server, to count calls and to make them go wrong.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { Agent, createServer, request } from "node:https";
import type { AddressInfo, Socket } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Cluster } from "./cluster";
import { eventually } from "./eventually";

export interface ProxiedCall {
  method: string;
  path: string;
  query: URLSearchParams;
  watch: boolean;
  headers: IncomingHttpHeaders;
  body: string;
  /** When it arrived, in epoch milliseconds. */
  at: number;
  /** What the API server or a rule answered, even if the client never heard it. */
  status?: number;
}

/** Every field that is given must match. A `path` that is a string matches any part. */
export type Match =
  | { method?: string; path?: string | RegExp; watch?: boolean }
  | ((call: ProxiedCall) => boolean);

export interface Rule {
  /** The calls that it has caught. */
  calls: ProxiedCall[];
  /** Waits until it has caught that many. */
  caught(count?: number): Promise<unknown>;
  /** Ends the rule. What it held goes on, even if the client has given up. */
  release(): void;
}

type Tls = { cert: string; key: string };
type Limit = { times?: number };
type Answer = { retryAfter?: number; text?: string };
type Fault =
  | { kind: "hold" | "loseReply" | "silence" | "delay" | "expire" }
  | { kind: "mute"; endAfter?: number }
  | { kind: "slow"; by: number }
  | ({ kind: "answer"; status: number } & Answer);
type ActiveRule = Fault & {
  match: Match;
  left: number;
  calls: ProxiedCall[];
  ended: Promise<void>;
};
type OpenWatch = {
  call: ProxiedCall;
  reply: IncomingMessage;
  response: ServerResponse;
  silent: boolean;
  /** Unlike one that is only silent, it still ends. */
  mute?: boolean;
};

const GONE = { kind: "Status", code: 410, reason: "Expired", message: "too old resource version" };
const EXPIRED = `${JSON.stringify({ type: "ERROR", object: GONE })}\n`;

function matches(match: Match, call: ProxiedCall): boolean {
  if (typeof match === "function") return match(call);
  const { method = call.method, watch = call.watch, path = "" } = match;
  const onPath = typeof path === "string" ? call.path.includes(path) : path.test(call.path);
  return onPath && method === call.method && watch === call.watch;
}

/** A call meets the oldest rule that matches it, and no other. */
export class ApiProxy {
  server = "";
  kubeconfig = "";
  private readonly record: ProxiedCall[] = [];
  private readonly rules = new Set<ActiveRule>();
  private readonly watches = new Set<OpenWatch>();
  private readonly sockets = new Set<Socket>();
  private readonly agent;
  private readonly listener;
  private isDown = false;

  private constructor(
    private readonly cluster: Cluster,
    tls?: Tls,
  ) {
    this.agent = new Agent({ ca: cluster.ca, keepAlive: true });
    // By default the test API server's own certificate, so that clients need only another port.
    tls ??= { cert: cluster.ca, key: readFileSync(join(cluster.dir, "apiserver.key"), "utf8") };
    this.listener = createServer({ ...tls, keepAliveTimeout: 0 }, (incoming, response) => {
      this.handle(incoming, response).catch(() => response.destroy());
    });
    this.listener.on("connection", (socket: Socket) => {
      if (this.isDown) return void socket.destroy();
      this.sockets.add(socket.once("close", () => this.sockets.delete(socket)));
    });
  }

  static async start(cluster: Cluster, tls?: Tls): Promise<ApiProxy> {
    const proxy = new ApiProxy(cluster, tls);
    await once(proxy.listener.listen(0, "127.0.0.1"), "listening");
    proxy.server = `https://127.0.0.1:${(proxy.listener.address() as AddressInfo).port}`;
    proxy.kubeconfig = cluster.kubeconfigWith({ server: proxy.server });
    return proxy;
  }

  /** The calls so far, in order of arrival. */
  calls(match: Match = {}): ProxiedCall[] {
    return this.record.filter(call => matches(match, call));
  }

  /** How many watches are open. */
  watching(match: Match = {}): number {
    return this.openWatches(match).length;
  }

  /** Keeps calls from the API server until the rule is released. */
  hold(match: Match, limit?: Limit): Rule {
    return this.add(match, { kind: "hold" }, limit);
  }

  /** Answers in the API server's place. `retryAfter` is in seconds, and `text` is the body. */
  answer(match: Match, status: number, options: Limit & Answer = {}): Rule {
    return this.add(match, { kind: "answer", status, ...options }, options);
  }

  /** Lets calls take effect at once, and keeps each reply back for `by` milliseconds. */
  slow(match: Match, by: number): Rule {
    return this.add(match, { kind: "slow", by });
  }

  /** Lets calls take effect, then hangs up on the client. */
  loseReply(match: Match, limit?: Limit): Rule {
    return this.add(match, { kind: "loseReply" }, limit);
  }

  /** Breaks the watches that are open now, and returns how many. */
  cutWatches(match: Match = {}): number {
    const open = this.openWatches(match);
    for (const { response } of open) response.destroy();
    return open.length;
  }

  /** Open watches, and new ones until release, stay connected but never say anything again. */
  silenceWatches(match: Match = {}, limit?: Limit): Rule {
    for (const watch of this.openWatches(match)) watch.silent = true;
    return this.add(call => call.watch && matches(match, call), { kind: "silence" }, limit);
  }

  /** Open watches, and new ones until release, have no news, and end on time or after `endAfter` ms. */
  muteWatches(match: Match = {}, { endAfter }: { endAfter?: number } = {}): Rule {
    for (const watch of this.openWatches(match)) mute(watch, endAfter);
    return this.add(call => call.watch && matches(match, call), { kind: "mute", endAfter });
  }

  /** Open watches, and new ones, say nothing until release. Then they say all that they kept back. */
  delayWatches(match: Match = {}): Rule {
    const rule = this.add(call => call.watch && matches(match, call), { kind: "delay" });
    for (const { reply } of this.openWatches(match)) reply.pause();
    const release = () => {
      rule.release();
      for (const { reply } of this.openWatches(match)) reply.resume();
    };
    return { ...rule, release };
  }

  /** Ends open watches, and new ones until release, with a 410 that comes as an event in a 200. */
  expireWatches(match: Match = {}): Rule {
    for (const watch of this.openWatches(match)) {
      watch.silent = true;
      watch.response.end(EXPIRED);
    }
    return this.add(call => call.watch && matches(match, call), { kind: "expire" });
  }

  /** Drops every connection, and each new one until `up`. It keeps its port. */
  down(): void {
    this.isDown = true;
    for (const socket of this.sockets) socket.destroy();
  }

  up(): void {
    this.isDown = false;
  }

  async stop(): Promise<void> {
    this.down();
    this.agent.destroy();
    await new Promise(resolve => this.listener.close(resolve));
  }

  private openWatches(match: Match): OpenWatch[] {
    return [...this.watches].filter(({ call }) => matches(match, call));
  }

  private add(match: Match, fault: Fault, { times = Infinity }: Limit = {}): Rule {
    let end = () => {};
    const ended = new Promise<void>(resolve => (end = resolve));
    const rule: ActiveRule = { ...fault, match, left: times, calls: [], ended };
    this.rules.add(rule);
    return {
      calls: rule.calls,
      caught: (count = 1) => eventually(() => rule.calls.length >= count, { interval: 10 }),
      release: () => (this.rules.delete(rule), end()),
    };
  }

  private async handle(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const body = await buffer(incoming);
    const { pathname: path, searchParams: query } = new URL(incoming.url!, this.server);
    const watch = ["true", "1"].includes(query.get("watch") ?? "");
    const { method = "GET", headers } = incoming;
    const call: ProxiedCall = {
      method,
      path,
      query,
      watch,
      headers,
      body: String(body),
      at: Date.now(),
    };
    this.record.push(call);
    const rule = [...this.rules].find(each => each.left > 0 && matches(each.match, call));
    if (rule) {
      rule.left--;
      rule.calls.push(call);
    }
    if (rule?.kind === "answer") return refuse(response, (call.status = rule.status), rule);
    if (rule?.kind === "expire") {
      return void response.setHeader("content-type", "application/json").end(EXPIRED);
    }
    if (rule?.kind === "hold") await rule.ended;

    const options = { method, path: incoming.url, headers, agent: this.agent };
    const reply = await new Promise<IncomingMessage>((resolve, reject) =>
      request(this.cluster.server, options, resolve).on("error", reject).end(body),
    );
    call.status = reply.statusCode;
    if (rule?.kind === "slow") await new Promise(resolve => setTimeout(resolve, rule.by));
    if (rule?.kind === "loseReply" || response.destroyed) {
      reply.destroy();
      response.destroy();
    } else this.relay({ call, reply, response, silent: rule?.kind === "silence" }, rule);
  }

  private relay(open: OpenWatch, rule?: ActiveRule): void {
    const { call, reply, response } = open;
    if (call.watch) this.watches.add(open);
    response.writeHead(reply.statusCode!, reply.headers).flushHeaders();
    response.once("close", () => {
      this.watches.delete(open);
      reply.destroy();
    });
    reply.on("data", chunk => open.silent || open.mute || response.write(chunk));
    reply.on("end", () => open.silent || response.end());
    reply.on("error", () => open.silent || response.destroy());
    if (rule?.kind === "delay" && this.rules.has(rule)) reply.pause();
    if (rule?.kind === "mute") mute(open, rule.endAfter);
  }
}

function mute(watch: OpenWatch, endAfter?: number) {
  watch.mute = true;
  if (endAfter) setTimeout(() => watch.response.end(), endAfter).unref();
}

function refuse(response: ServerResponse, code: number, { retryAfter, text }: Answer) {
  if (text !== undefined) return void response.writeHead(code).end(text);
  const message = `the proxy answered ${code}`;
  response.setHeader("content-type", "application/json");
  if (retryAfter !== undefined) response.setHeader("retry-after", retryAfter);
  response.statusCode = code;
  response.end(
    JSON.stringify({ apiVersion: "v1", kind: "Status", status: "Failure", code, message }),
  );
}
