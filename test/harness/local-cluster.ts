// `make up` and `make down`. A background process owns the cluster and listens on a socket,
// which, unlike a saved process id, cannot come to mean some other process.
import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, openSync, rmSync } from "node:fs";
import { connect, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { startControlPlane } from "./control-plane";
import { launchOperator } from "./operator";
import { ROOT, tail, TOOLS } from "./processes";

process.chdir(ROOT);
const DIR = join(ROOT, ".cluster");
// Relative, because a socket's path is limited to about 100 bytes.
const SOCKET = ".cluster/control.sock";

const quote = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;

async function dial(): Promise<Socket | undefined> {
  const socket = connect(SOCKET);
  return once(socket, "connect").then(
    () => socket,
    () => undefined,
  );
}

async function serve(): Promise<void> {
  // Exiting is enough: the harness kills whatever this process started.
  process.once("disconnect", () => process.exit(130));
  const plane = await startControlPlane({ controllers: true, dir: DIR });
  const operator = await launchOperator(plane, { logFile: join(DIR, "operator.log") });
  const stop = async () => {
    await operator.stop();
    await plane.stop();
    process.exit(0);
  };
  const server = createServer(socket => socket.on("error", () => {}).once("data", stop));
  await once(server.listen(SOCKET), "listening");
  // From here on the cluster outlives `make up`.
  process.removeAllListeners("disconnect");
  process.send!("ready");
}

async function start(): Promise<void> {
  console.error("Starting a local cluster and the operator...");
  rmSync(DIR, { recursive: true, force: true });
  mkdirSync(DIR, { mode: 0o700 });
  const logFile = join(DIR, "cluster.log");
  const log = openSync(logFile, "a");
  const owner = fork(fileURLToPath(import.meta.url), ["serve"], {
    detached: true,
    stdio: ["ignore", log, log, "ipc"],
  });
  const [outcome] = await Promise.race([once(owner, "message"), once(owner, "exit")]);
  if (outcome !== "ready") throw new Error(`The cluster did not start:\n${tail(logFile, 50)}`);
  owner.disconnect();
  owner.unref();
}

async function up(): Promise<void> {
  const running = await dial();
  if (running) running.destroy();
  else await start();
  console.error("The cluster is up, with logs in .cluster/. `make down` stops it. To use it:");
  console.log(`export KUBECONFIG=${quote(join(DIR, "kubeconfig"))}`);
  console.log(`export PATH=${quote(TOOLS)}:"$PATH"`);
}

async function down(): Promise<void> {
  const running = await dial();
  if (running) {
    running.write("stop");
    await once(running.resume(), "close");
  }
  rmSync(DIR, { recursive: true, force: true });
  console.error("The cluster is down.");
}

const commands: Record<string, () => Promise<void>> = { up, down, serve };
try {
  const command = commands[process.argv[2] ?? ""];
  if (!command) throw new Error("usage: local-cluster.ts up|down");
  await command();
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}
