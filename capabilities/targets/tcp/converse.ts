import type { Socket } from "node:net";
import { finder } from "../shared/network/body";
import { MOST_BYTES, MOST_PIECES } from "../shared/network/reply-limits";

/** Most servers keep a connection open after a reply, so this much silence ends one. */
const QUIET = 3_000;

/** A forwarder with nothing behind it accepts, and hangs up once its own connection is refused. */
const MOMENT = 500;

export interface Heard {
  /** Only as much as `expect` needs. */
  reply: Buffer;
  /** It was still open after a moment of silence. Not asked with `expect`. */
  stayedOpen?: boolean;
}

export async function converse(
  socket: Socket,
  { send, expect }: { send?: string; expect?: string },
): Promise<Heard> {
  if (send !== undefined) {
    await new Promise<void>((resolve, reject) =>
      socket.write(send, error => (error ? reject(socket.errored ?? error) : resolve())),
    );
  }
  if (expect === undefined) return firstSign(socket);
  return { reply: expect === "" ? Buffer.alloc(0) : await readUntil(socket, expect) };
}

async function firstSign(socket: Socket): Promise<Heard> {
  const reply = Buffer.alloc(0);
  if (socket.destroyed) return { reply };
  let timer: NodeJS.Timeout | undefined;
  return new Promise<Heard>((resolve, reject) => {
    socket
      .once("data", (chunk: Buffer) => resolve({ reply: chunk }))
      .once("end", () => resolve({ reply }))
      .once("error", reject);
    // After a stall, timers run before sockets are read, and a hang-up may be waiting there.
    timer = setTimeout(() => setImmediate(resolve, { reply, stayedOpen: true }), MOMENT);
  }).finally(() => clearTimeout(timer));
}

async function readUntil(socket: Socket, text: string): Promise<Buffer> {
  const silence = new Error("the server fell silent");
  const found = finder(text);
  const chunks: Buffer[] = [];
  let room = MOST_BYTES;
  socket.once("timeout", () => socket.destroy(silence));
  try {
    for await (const chunk of socket as AsyncIterable<Buffer>) {
      const kept = chunk.subarray(0, room);
      chunks.push(kept);
      room -= kept.length;
      if (found(kept) || room === 0 || chunks.length === MOST_PIECES) break;
      socket.setTimeout(QUIET);
    }
  } catch (error) {
    if (error !== silence) throw error;
  }
  return Buffer.concat(chunks);
}
