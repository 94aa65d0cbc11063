// Bytes to text, within the size limit.
import { decode } from "../../capabilities/base/decode";

const MOST_MIB = 64;

export async function readText(stream: AsyncIterable<Buffer>): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MOST_MIB * 2 ** 20) {
      throw new Error(`it is over the limit of ${MOST_MIB} MiB: split it into several files`);
    }
    chunks.push(chunk);
  }
  const text = decode(Buffer.concat(chunks));
  if (text.includes("\0")) throw new Error("it is not text: save it as UTF-8");
  // Files that were joined keep a byte-order mark each.
  return text.replace(/\r\n?/g, "\n").replace(/^\uFEFF+/gm, "");
}
