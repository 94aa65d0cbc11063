import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import type { Server } from "node:https";
import type { ListenOptions } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Capability, PeprModule } from "pepr";
import { sleep, systemClock } from "../base/clock";
import type { KeyPair } from "../webhook/certificates";

/** Pepr waits up to 3 s, then makes up to four calls in its one try at starting. */
const BOOT_TIMEOUT = 45_000;
const LISTEN_CHANNEL = "tracing:net.server.listen:asyncStart";

/** Starts a Pepr module and returns its HTTPS server. Throws if its one try at booting fails. */
export async function startPepr(
  module: PeprModule,
  { Store }: Capability,
  listen: ListenOptions,
  pair: KeyPair,
): Promise<Server> {
  // Pepr adds its routes, and starts its watches, as its Store becomes ready.
  const booted = new AbortController();
  Store.onReady(() => booted.abort());
  const server = startServer(module, listen, pair);
  try {
    await once(server, "listening");
    await sleep(systemClock, BOOT_TIMEOUT, booted.signal);
    if (!booted.signal.aborted) throw new Error("Pepr could not read its Store");
    // Longer than the API server keeps an idle connection, so that we never close one as it is reused.
    server.keepAliveTimeout = 120_000;
    return server;
  } catch (error) {
    server.close();
    throw error;
  }
}

function startServer(module: PeprModule, listen: ListenOptions, pair: KeyPair): Server {
  // Pepr keeps its server to itself, but Node announces it.
  let server: Server | undefined;
  const capture = (message: unknown): void =>
    void (server = (message as { server: Server }).server);
  const ownHandlers = process.listeners("SIGTERM");
  const folder = mkdtempSync(join(tmpdir(), "waitrequest-"));
  subscribe(LISTEN_CHANNEL, capture);
  try {
    writeFileSync((process.env.SSL_KEY_PATH = join(folder, "tls.key")), pair.key, { mode: 0o600 });
    writeFileSync((process.env.SSL_CERT_PATH = join(folder, "tls.crt")), pair.cert);
    // It hands this straight to `listen`, which is the only way to choose the host.
    module.start(listen as unknown as number);
  } finally {
    unsubscribe(LISTEN_CHANNEL, capture);
    rmSync(folder, { recursive: true });
  }
  // Pepr's handler would exit before the status store has flushed.
  for (const handler of process.listeners("SIGTERM")) {
    if (!ownHandlers.includes(handler)) process.off("SIGTERM", handler);
  }
  if (!server) throw new Error("Pepr did not open its server");
  return server;
}
