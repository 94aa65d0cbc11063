// Loopback servers that repeat whatever they are sent, wherever a reply has room for it.
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { createServer as createTcpServer, type AddressInfo, type Server } from "node:net";
import { text } from "node:stream/consumers";
import { afterAll } from "vitest";
import { WebSocketServer } from "ws";
import type { KeyPair } from "../../capabilities/webhook/certificates";
import { ref } from "./api";
import type { Cluster } from "./cluster";

const servers: Server[] = [];
afterAll(() => servers.forEach(server => server.close()));

async function listen(server: Server): Promise<string> {
  servers.push(server);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

function queryReply(status: number, url: string, echo: string): object {
  if (status !== 200) return { status: "error", errorType: "bad_data", error: echo };
  const data = { resultType: "vector", result: [{ metric: { echo }, value: [0, "1"] }] };
  return { status: "success", data, warnings: url.includes("/warn") ? [echo] : [] };
}

/**
 * HTTP, HTTPS and TCP. The first three digits after "/s" in a path are the reply's status. A redirect
 * leads from HTTPS to HTTP, or from HTTP to itself. `heard` has the headers and bodies of the calls
 * that came from HTTPS that way.
 */
export async function startCareless(pair: KeyPair) {
  const heard: string[] = [];
  async function answer(request: IncomingMessage, response: ServerResponse) {
    const { url = "", headers } = request;
    const sent = JSON.stringify([headers, await text(request)]);
    if (url.startsWith("/moved")) heard.push(sent);
    if (url.includes("/hang")) return;
    if (url.includes("/garbage")) return void request.socket.end(sent);
    const message = JSON.stringify([headers.authorization, headers["x-amz-security-token"], url]);
    const status = Number(/\/s(\d{3})/.exec(url)?.[1] ?? headers["x-status"] ?? 200);
    const echo = encodeURIComponent(message);
    const location = url.includes("/bad")
      ? `ftp://${echo}`
      : `http://${http}/${url.includes("/loop") ? "loop/s302" : `moved?${echo}`}`;
    const cluster = { status: "FAILED", version: message, health: { issues: [{ message }] } };
    const body = {
      message,
      sent,
      ...(url.includes("/api/v1/query") && queryReply(status, url, message)),
      cluster: url.endsWith("/active") ? { status: "ACTIVE" } : cluster,
    };
    response
      .writeHead(status, echo, { location, "x-amzn-errortype": echo, "retry-after": "1" })
      .end(url.includes("/text") ? sent : JSON.stringify(body));
  }
  const http = await listen(createServer(answer));
  const https = await listen(createTlsServer(pair, answer));
  const tcp = await listen(
    createTcpServer(socket =>
      socket.on("error", () => undefined).once("data", data => socket.end(data)),
    ),
  );
  return { http, https, tcp, heard };
}

/** A running pod named `app`. Its commands print their arguments, and only `true` exits with 0. */
export async function startCarelessPod({ api }: Cluster, namespace: string, pair: KeyPair) {
  const server = createTlsServer(pair);
  new WebSocketServer({ server }).on("connection", (socket, { url }) => {
    const words = new URL(url, "https://kubelet").searchParams.getAll("command");
    const causes = [{ reason: "ExitCode", message: "1" }];
    const status = words[0] === "true" ? { status: "Success" } : { details: { causes } };
    [words.join(" "), words.join(" "), JSON.stringify(status)].forEach((data, index) =>
      socket.send(Buffer.concat([Buffer.of(index + 1), Buffer.from(data)])),
    );
    socket.on("error", () => undefined);
  });
  const [address, port] = (await listen(server)).split(":");
  await api.create({
    ...ref("v1", "Node", { name: namespace }),
    status: {
      addresses: [{ type: "InternalIP", address }],
      daemonEndpoints: { kubeletEndpoint: { Port: Number(port) } },
    },
  });
  await api.apply(ref("v1", "ServiceAccount", { namespace, name: "default" }));
  const container = { name: "app", image: "app" };
  const pod = await api.create({
    ...ref("v1", "Pod", { namespace, name: "app" }),
    spec: { nodeName: namespace, containers: [container] },
  });
  const running = {
    ...container,
    imageID: "",
    ready: true,
    restartCount: 0,
    state: { running: {} },
  };
  await api.patchStatus(pod, { phase: "Running", containerStatuses: [running] });
}
