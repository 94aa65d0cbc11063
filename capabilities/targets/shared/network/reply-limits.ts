// A probe's server is whatever its author names, so every reply is bounded in bytes and in pieces.
import type { Socket } from "node:net";
import { Duplex } from "node:stream";
import { LookError } from "../../../kube/errors";

/** Of a body, or of all that a database says. */
export const MOST_BYTES = 1024 * 1024;
/** Chunks, packets or rows. Each costs a call and an object, however small it is. */
export const MOST_PIECES = 10_000;
/** Parsed in one turn of the event loop. One read can be 64 KiB, which is 11,000 one-byte chunks. */
export const SLICE = 4096;
const READ_AHEAD = 32 * 1024;
/** Of all open connections. The 2,048 probes that may run at once could otherwise hold 2 GiB. */
const MOST_HELD = 128 * MOST_BYTES;

/** What open connections have read, by namespace and in all. */
const held = { byNamespace: new Map<string, number>(), total: 0 };

/** Counts bytes that were read, or if negative, let go. */
export function countHeld(namespace: string, bytes: number): void {
  const own = (held.byNamespace.get(namespace) ?? 0) + bytes;
  held.total += bytes;
  if (own > 0) held.byNamespace.set(namespace, own);
  else held.byNamespace.delete(namespace);
}

/** When too much is held, long replies give way, in namespaces that have more than an even share. */
export function mustGiveWay(namespace: string, bytes: number): boolean {
  if (held.total <= MOST_HELD || bytes <= READ_AHEAD) return false;
  return held.byNamespace.get(namespace)! > MOST_HELD / held.byNamespace.size;
}

export function replyTooLarge(limit: string): LookError {
  return new LookError("ReplyTooLarge", `the reply is over the limit of ${limit}`);
}

/**
 * Lends `use` a stream in place of the socket, and rejects past `mostBytes`. Node.js's parsers take
 * in what they never report, such as blank lines, chunk extensions and HTTP/2's own frames, and
 * cannot be stopped in the middle of a read.
 */
export function withBoundedReply<T>(
  socket: Socket,
  mostBytes: number,
  use: (stream: Duplex) => Promise<T>,
): Promise<T> {
  const stream = new Duplex({
    allowHalfOpen: false,
    read: () => undefined,
    write(chunk: Buffer, _, done): void {
      socket.write(chunk);
      done();
    },
  }).on("error", () => undefined);
  return new Promise<T>((resolve, reject) => {
    // A server's last words come before its hang-up.
    let turn = Promise.resolve();
    const inTurn = (step: () => unknown): void => {
      turn = turn.then(() => (stream.destroyed ? undefined : (step(), nextTurn()))).catch(reject);
    };
    let [bytes, reads] = [0, 0];
    socket.on("data", (read: Buffer) => {
      if (++reads > MOST_PIECES) return reject(replyTooLarge("10,000 packets"));
      if ((bytes += read.length) > mostBytes)
        return reject(replyTooLarge(`${mostBytes / 1024} KiB`));
      // A reset loses what a paused socket holds, so a short reply is never held up.
      if (bytes > READ_AHEAD) socket.pause();
      for (let at = 0; at < read.length; at += SLICE)
        inTurn(() => stream.push(read.subarray(at, at + SLICE)));
      void turn.then(() => stream.destroyed || socket.resume());
    });
    socket.on("end", () => inTurn(() => stream.push(null)));
    socket.on("error", error => inTurn(() => stream.destroy(error)));
    socket.on("close", () => inTurn(() => stream.destroy()));
    if (socket.destroyed) stream.destroy();
    use(stream).then(resolve, reject);
  }).finally(() => stream.destroy());
}

function nextTurn(): Promise<void> {
  return new Promise(resolve => setImmediate(resolve));
}
