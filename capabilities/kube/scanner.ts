// Splits replies into objects as they arrive. The API server counts a page in objects, not bytes, so
// one can be 500 MB, and an aggregated API may ignore the limit altogether.
import { isRecord } from "../base/json";
import { LookError, replyTooLarge } from "./errors";

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const NEWLINE = 0x0a;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
const OPEN_BRACKET = 0x5b;
const CLOSE_BRACKET = 0x5d;
/** The list and its `items` enclose each item. */
const ITEM_DEPTH = 2;
/** Far more than etcd stores, however it is escaped. */
const LARGEST = 16 * 2 ** 20;

function notJson(): LookError {
  return new LookError("ApiError", "the API server's reply is not JSON");
}

function notAList(): LookError {
  return new LookError("ApiError", "the reply is not a list");
}

export function parse(bytes: Buffer, ending = ""): unknown {
  try {
    return JSON.parse(bytes.toString() + ending);
  } catch {
    throw notJson();
  }
}

/** The bytes of one value that has yet to end. */
class Pieces {
  size = 0;
  #pieces: Buffer[] = [];

  add(piece: Buffer): void {
    if (piece.length === 0) return;
    this.#pieces.push(piece);
    this.size += piece.length;
    if (this.size > LARGEST) throw replyTooLarge("an object in its reply", LARGEST);
  }

  take(): Buffer {
    const whole = this.#pieces.length === 1 ? this.#pieces[0]! : Buffer.concat(this.#pieces);
    this.#pieces = [];
    this.size = 0;
    return whole;
  }
}

export class LineScanner {
  readonly #line = new Pieces();

  *push(chunk: Buffer): Generator<Buffer> {
    let from = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, from)) >= 0; from = end + 1) {
      this.#line.add(chunk.subarray(from, end));
      if (this.#line.size > 0) yield this.#line.take();
    }
    this.#line.add(chunk.subarray(from));
  }
}

/** Splits a list's reply into its items, and the rest. */
export class ListScanner {
  /** The list's fields that came before its items. */
  head?: Record<string, unknown>;
  readonly #rest = new Pieces();
  readonly #item = new Pieces();
  #place: "outside" | "between" | "item" = "outside";
  /** How many brackets are open. */
  #depth = 0;
  #inString = false;
  #escaped = false;

  *push(chunk: Buffer): Generator<Buffer> {
    let from = 0;
    for (let at; (at = this.#nextBracket(chunk, from)) >= 0; from = at + 1) {
      this.#keep(chunk.subarray(from, this.#place === "between" ? at : at + 1));
      if (this.#place === "item") {
        this.#place = "between";
        yield this.#item.take();
      } else if (this.#place === "between") this.#leaveGap(chunk.subarray(at, at + 1));
      else if (chunk[at] === OPEN_BRACKET && this.#depth === ITEM_DEPTH) this.#enterArray();
    }
    this.#keep(chunk.subarray(from));
  }

  /** The list without its items. Throws if the reply was cut short, or is something else. */
  end(): Record<string, unknown> {
    const list = parse(this.#rest.take());
    // An empty reply from something that is not the API server must not read as "nothing there".
    if (!isRecord(list) || !(this.head || list.items === null)) throw notAList();
    return list;
  }

  /** The place of the next bracket that is not inside an item, or -1 at the chunk's end. */
  #nextBracket(chunk: Buffer, from: number): number {
    for (let at = from; at < chunk.length; at++) {
      const byte = chunk[at];
      if (this.#escaped) this.#escaped = false;
      else if (byte === QUOTE) this.#inString = !this.#inString;
      else if (this.#inString) this.#escaped = byte === BACKSLASH;
      else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) {
        if (this.#depth++ <= ITEM_DEPTH) return at;
      } else if ((byte === CLOSE_BRACE || byte === CLOSE_BRACKET) && --this.#depth <= ITEM_DEPTH)
        return at;
    }
    return -1;
  }

  #keep(bytes: Buffer): void {
    if (this.#place === "item") this.#item.add(bytes);
    else if (this.#place === "outside") this.#rest.add(bytes);
    else if (bytes.some(byte => byte > 0x20 && byte !== 0x2c)) throw notAList();
  }

  #leaveGap(bracket: Buffer): void {
    if (bracket[0] === OPEN_BRACKET) throw notAList();
    this.#place = bracket[0] === OPEN_BRACE ? "item" : "outside";
    this.#keep(bracket);
  }

  #enterArray(): void {
    if (this.head) return;
    const before = this.#rest.take();
    this.#rest.add(before);
    const head = parse(before, "]}");
    if (!isRecord(head) || !Array.isArray(head.items)) return;
    this.head = head;
    this.#place = "between";
  }
}
