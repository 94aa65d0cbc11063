import { closeSync, openSync, readSync } from "node:fs";

/** A kubeconfig of 1,000 clusters, each with its certificates, is 6 MiB. */
const MOST_MIB = 16;

/** A file that may be a pipe or a device, which has no size to ask for and may never end. */
export function readBounded(path: string): Buffer {
  const file = openSync(path, "r");
  try {
    const chunks: Buffer[] = [];
    const buffer = Buffer.allocUnsafe(65_536);
    let size = 0;
    for (let count; (count = readSync(file, buffer)) > 0; ) {
      size += count;
      if (size > MOST_MIB * 2 ** 20) throw new Error(`it is over the limit of ${MOST_MIB} MiB`);
      chunks.push(Buffer.from(buffer.subarray(0, count)));
    }
    return Buffer.concat(chunks);
  } finally {
    closeSync(file);
  }
}
