import type { ClientRequestArgs, IncomingMessage } from "node:http";
import type WebSocket from "ws";
import { textAt } from "../../base/json";
import { withoutCredentials } from "../../base/redact";
import { clip } from "../../base/text";
import { LookError } from "../../kube/errors";
import { pathOf } from "../../kube/objects";
import type { LookScope } from "../target";
import { PODS, where, type Container } from "./container";
import { endingOf, refusalOf, steady, type Ending } from "./ending";

/** For one look. A copy of a local file may instead stand still for this long. */
export const EXEC_LIMIT = 60_000;

const MOST_OUTPUT = 1024 * 1024;
/** A program that does not buffer sends a frame for each line. */
const MOST_FRAMES = 50_000;
const FRAME = 32 * 1024;
const MOST_KEPT = 8 * 1024;
const HANDSHAKE_LIMIT = 10_000;

const CHANNEL = { stdin: 0, stdout: 1, stderr: 2, status: 3, close: 255 };

/** The API server passes v4 through, so its status is the container runtime's own. */
const WITHOUT_INPUT = "v4.channel.k8s.io";
/**
 * Only v5 can end standard input. But the API server translates it, and reports Success when the
 * kubelet or the runtime dies. A command with input must prove its success in its output.
 */
const WITH_INPUT = "v5.channel.k8s.io";

/** The next piece is asked for only once the last has been sent, so its memory can be used again. */
export type Input = Buffer | AsyncIterable<Buffer>;

export interface Command {
  words: string[];
  input?: Input;
}

/** Runs one command to its end. An abort closes the socket; it cannot stop the process. */
export async function runIn(
  container: Container,
  command: Command,
  { cluster, signal }: Pick<LookScope, "cluster" | "signal">,
): Promise<Ending> {
  const { default: WebSocket } = await import("ws");
  const { server, headers, tls, createConnection } = await cluster.client.endpoint();
  signal.throwIfAborted();
  const url = execUrl(server, container, command);
  const socket = new WebSocket(url, command.input ? WITH_INPUT : WITHOUT_INPUT, {
    ...({ ...tls, headers, createConnection } as ClientRequestArgs),
    handshakeTimeout: HANDSHAKE_LIMIT,
    maxPayload: 2 * MOST_OUTPUT,
    perMessageDeflate: false,
  });
  const stop = (): void => socket.terminate();
  signal.addEventListener("abort", stop);
  try {
    return await converse(socket, command);
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof LookError)) throw error;
    throw new LookError(error.reason, `${where(container)}: ${error.message}`, error.retryAfter);
  } finally {
    signal.removeEventListener("abort", stop);
    stop();
  }
}

function execUrl(server: URL, { namespace, pod, name }: Container, command: Command): URL {
  const url = new URL(server);
  const path = pathOf({ resource: PODS, namespace }, pod);
  url.protocol = url.protocol === "http:" ? "ws:" : "wss:";
  url.pathname = `${url.pathname.replace(/\/$/, "")}${path}/exec`;
  const query = new URLSearchParams({ container: name, stdout: "true", stderr: "true" });
  if (command.input) query.set("stdin", "true");
  for (const word of command.words) query.append("command", word);
  url.search = query.toString();
  return url;
}

/** The first ending wins. The listeners stay, since terminating a socket can raise an error. */
async function converse(socket: WebSocket, { words, input }: Command): Promise<Ending> {
  const stdout: Buffer[] = [];
  const stderr: Buffer[] = [];
  let [size, frames] = [0, 0];
  const status = await new Promise<string | undefined>((resolve, reject) => {
    const lost = (cause: string): void =>
      reject(new LookError("ExecInterrupted", `the connection ended with no exit code${cause}`));
    socket.on("error", error => lost(` (${textAt(error, "code") ?? clip(steady(error.message))})`));
    socket.on("close", () => lost(""));
    socket.on("unexpected-response", (_, response) => readRefusal(response, reject));
    socket.on("open", () => input && void send(socket, input).catch(reject));
    socket.on("message", (frame: Buffer) => {
      if (++frames > MOST_FRAMES) return resolve(undefined);
      const data = frame.subarray(1);
      // Each channel opens with an empty frame.
      if (data.length === 0) return;
      if (frame[0] === CHANNEL.status) return resolve(data.toString());
      size += data.length;
      if (size > MOST_OUTPUT) return resolve(undefined);
      if (frame[0] === CHANNEL.stdout) stdout.push(data);
      if (frame[0] === CHANNEL.stderr) stderr.push(data);
    });
  });
  if (status === undefined) return { kind: "flooded" };
  const lastWords = Buffer.concat(stderr).subarray(-MOST_KEPT).toString();
  return endingOf(status, withoutCredentials(words[0]!, words), {
    stdout: Buffer.concat(stdout),
    stderr: withoutCredentials(withoutInput(lastWords, input), words),
  });
}

/** The container's programs are not ours, and may repeat the file that is copied. */
function withoutInput(stderr: string, input: Input | undefined): string {
  if (!stderr || !Buffer.isBuffer(input)) return stderr;
  const copied = new Set(input.toString().split("\n"));
  return stderr
    .split("\n")
    .filter(line => !copied.has(line))
    .join("\n");
}

/** One frame at a time, so that a slow container slows the reading. A lost socket reports itself. */
async function send(socket: WebSocket, input: Input): Promise<void> {
  const frame = Buffer.alloc(1 + FRAME, CHANNEL.stdin);
  for await (const piece of Buffer.isBuffer(input) ? [input] : input) {
    for (let start = 0; start < piece.length; start += FRAME) {
      const length = 1 + piece.copy(frame, 1, start);
      if (await new Promise(sent => socket.send(frame.subarray(0, length), sent))) return;
    }
  }
  socket.send(Buffer.of(CHANNEL.close, CHANNEL.stdin));
}

function readRefusal(response: IncomingMessage, reject: (error: Error) => void): void {
  let body = "";
  const finish = (): void =>
    reject(refusalOf(response.statusCode ?? 0, body, response.headers["retry-after"]));
  response.setEncoding("utf8");
  response.on("data", (chunk: string) => {
    body += chunk;
    if (body.length > MOST_OUTPUT) finish();
  });
  response.on("error", finish).on("close", finish);
}
