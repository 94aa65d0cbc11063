import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo, ListenOptions } from "node:net";
import { log } from "../telemetry/log";
import { registry } from "../telemetry/metrics";

/** Says what is wrong, or nothing. */
export type Check = () => string | false | undefined;

export interface Health {
  /** Only what a restart would mend. An API server outage is not among it. */
  live: Check[];
  ready: Check[];
}

/** Serves /livez, /readyz and /metrics. Pepr's own /healthz says 200 whatever has happened. */
export async function serveHealth(health: Health, listen: ListenOptions): Promise<void> {
  const server = createServer((request, response) => {
    const path = request.url?.split("?")[0];
    if (path === "/livez") return answer(response, health.live);
    if (path === "/readyz") return answer(response, [...health.live, ...health.ready]);
    if (path !== "/metrics")
      return void response.writeHead(404).end("see /livez, /readyz and /metrics\n");
    registry.metrics().then(
      text => response.writeHead(200, { "content-type": registry.contentType }).end(text),
      () => response.writeHead(500).end(),
    );
  });
  await once(server.listen(listen), "listening");
  const { address, port } = server.address() as AddressInfo;
  log.info({ address, port }, "serving health and metrics");
}

function answer(response: ServerResponse, checks: Check[]): void {
  const problems = checks.map(check => check()).filter(Boolean);
  response
    .writeHead(problems.length > 0 ? 503 : 200, { "content-type": "text/plain" })
    .end(`${problems.join("\n") || "ok"}\n`);
}
