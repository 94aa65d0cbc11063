// Loopback servers for probes. Each stops when its file ends, given `afterAll(stopServers)`.
import { createSocket } from "node:dgram";
import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener } from "node:http";
import { createServer as createSecureServer } from "node:https";
import {
  createServer as createTcpServer,
  type AddressInfo,
  type Server,
  type Socket,
} from "node:net";
import grpc from "@grpc/grpc-js";
import { HealthImplementation, type ServingStatusMap } from "grpc-health-check";
import ipaddr from "ipaddr.js";
import type { KeyPair } from "../../../../capabilities/webhook/certificates";

const stops: (() => unknown)[] = [];

export function stopServers() {
  for (const stop of stops.splice(0)) stop();
}

async function listen(server: Server, port = 0) {
  const open = new Set<Socket>();
  const all: Socket[] = [];
  server.on("connection", socket => {
    open.add(socket);
    all.push(socket);
    socket.on("error", () => undefined).on("close", () => open.delete(socket));
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const stop = () => {
    open.forEach(socket => socket.destroy());
    return new Promise(resolve => server.close(resolve));
  };
  stops.push(stop);
  const bound = (server.address() as AddressInfo).port;
  return { port: bound, address: `127.0.0.1:${bound}`, open, all, stop };
}

export async function httpServer(handle: RequestListener, tls?: KeyPair) {
  const calls: (IncomingMessage & { at: number })[] = [];
  const server = tls ? createSecureServer(tls) : createServer();
  server.on("request", (call, reply) => {
    calls.push(Object.assign(call, { at: Date.now() }));
    handle(call, reply);
  });
  const listening = await listen(server);
  return { ...listening, calls, url: `http${tls ? "s" : ""}://${listening.address}` };
}

/** By default it accepts, and says nothing. */
export function tcpServer(handle: (socket: Socket) => void = socket => socket.resume()) {
  return listen(createTcpServer(handle));
}

/** Without `statuses`, it offers no health check. */
export async function grpcServer(statuses?: ServingStatusMap, tls?: KeyPair) {
  const server = new grpc.Server();
  const health = new HealthImplementation(statuses);
  if (statuses) health.addToServer(server);
  const credentials = tls
    ? grpc.ServerCredentials.createSsl(null, [
        { cert_chain: Buffer.from(tls.cert), private_key: Buffer.from(tls.key) },
      ])
    : grpc.ServerCredentials.createInsecure();
  const port = await new Promise<number>((resolve, reject) =>
    server.bindAsync("127.0.0.1:0", credentials, (error, port) =>
      error ? reject(error) : resolve(port),
    ),
  );
  stops.push(() => server.forceShutdown());
  return { port, address: `127.0.0.1:${port}`, health };
}

const TYPES = { 1: "A", 2: "NS", 5: "CNAME", 15: "MX", 16: "TXT", 28: "AAAA", 33: "SRV" } as const;
type Type = (typeof TYPES)[keyof typeof TYPES];
type Entry = Partial<Record<Type, string[] | "hang" | "fail">>;

const short = (value: number) => [value >> 8, value & 255];
const counted = (text: string) => [text.length, ...Buffer.from(text)];
const domain = (name: string) => [...name.split(".").filter(Boolean).flatMap(counted), 0];

function recordData(type: Type, value: string): number[] {
  if (type === "A" || type === "AAAA") return ipaddr.parse(value).toByteArray();
  if (type === "TXT") return counted(value);
  if (type === "MX") return [0, 10, ...domain(value)];
  const [host = "", port] = value.split(":");
  return type === "SRV" ? [0, 0, 0, 0, ...short(Number(port)), ...domain(host)] : domain(host);
}

export async function dnsServer() {
  const zone = new Map<string, Entry>();
  const asked: string[] = [];
  const socket = createSocket("udp4").on("message", (query, peer) => {
    const labels = [];
    let end = 12;
    for (let size; (size = query.readUInt8(end++)); end += size) {
      labels.push(query.toString("ascii", end, end + size).toLowerCase());
    }
    const name = labels.join(".");
    asked.push(name);
    const code = query.readUInt16BE(end) as keyof typeof TYPES;
    const values = zone.get(name)?.[TYPES[code]] ?? [];
    if (values === "hang") return;
    const answers = (values === "fail" ? [] : values).map(value => {
      const data = recordData(TYPES[code], value);
      return [0xc0, 12, ...short(code), 0, 1, 0, 0, 0, 0, ...short(data.length), ...data];
    });
    const outcome = values === "fail" ? 2 : zone.has(name) ? 0 : 3;
    const head = [0x81, 0x80 | outcome, 0, 1, ...short(answers.length), 0, 0, 0, 0];
    const reply = [...query.subarray(0, 2), ...head, ...query.subarray(12, end + 4)];
    socket.send(Buffer.from([...reply, ...answers.flat()]), peer.port, peer.address);
  });
  await once(socket.bind(0, "127.0.0.1"), "listening");
  stops.push(() => socket.close());
  return { zone, asked, address: `127.0.0.1:${socket.address().port}` };
}
