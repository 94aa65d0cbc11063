import { finished, type Readable } from "node:stream";
import { LookError } from "../../../kube/errors";
import { MOST_BYTES, MOST_PIECES } from "./reply-limits";

/** Reads to the end, or until `enough` says so of a chunk. Rejects past 1 MiB or 10,000 chunks. */
export function readBody(stream: Readable, enough?: (chunk: Buffer) => boolean): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let room = MOST_BYTES;
    const end = (error?: Error | null): void => {
      stream.off("data", take);
      if (error) reject(error);
      else resolve(Buffer.concat(chunks.splice(0)));
    };
    // An iterator would join the chunks, and so hide how many there are.
    const take = (chunk: Buffer): void => {
      const kept = chunk.subarray(0, room);
      chunks.push(kept);
      room -= chunk.length;
      if (enough?.(kept)) end();
      else if (room < 0) end(tooLarge("1 MiB"));
      else if (chunks.length > MOST_PIECES) end(tooLarge("10,000 chunks"));
    };
    finished(stream.on("data", take), { writable: false }, end);
  });
}

function tooLarge(limit: string): LookError {
  return new LookError("BodyTooLarge", `the body is over the limit of ${limit}`);
}

/** Returns a test that is true for the chunk in which `text` ends, even if it spans chunks. */
export function finder(text: string): (chunk: Buffer) => boolean {
  const wanted = Buffer.from(text);
  let recent = Buffer.alloc(0);
  return chunk => {
    recent = Buffer.concat([recent.subarray(-wanted.length), chunk]);
    return recent.includes(wanted);
  };
}
