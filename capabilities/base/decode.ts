/** By the first two bytes. Windows PowerShell's `>` writes UTF-16. */
const MARKS: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

/** A file's text: UTF-8, unless a byte-order mark says otherwise. */
export function decode(bytes: Buffer): string {
  return new TextDecoder(MARKS[bytes.toString("hex", 0, 2)]).decode(bytes);
}
