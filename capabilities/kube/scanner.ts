// Finds where JSON values begin and end in bytes, so that each can be parsed as it arrives.
import { isRecord } from "../base/json";
import { LookError, replyTooLarge } from "./errors";

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const NEWLINE = 0x0a;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
const OPEN_BRACKET = 0x5b;
/** A square bracket with this bit set is the brace that faces the same way. */
const TO_BRACE = 0x20;
/** Up to about this many bytes, a loop is quicker than a call to `indexOf`. */
const NEAR = 48;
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

/** Follows the nesting of one JSON text through its chunks. */
class Nesting {
  /** How many brackets are open. */
  depth = 0;
  #inString = false;
  #escaped = false;

  /** The place of the next bracket that at most `deepest` others enclose, or -1 at the chunk's end. */
  next(chunk: Buffer, from: number, deepest: number): number {
    let at = this.#inString ? this.#skipString(chunk, from) : from;
    while (at < chunk.length) {
      const byte = chunk[at++]!;
      if (byte === QUOTE) at = this.#skipString(chunk, at);
      else if ((byte | TO_BRACE) === OPEN_BRACE) {
        if (this.depth++ <= deepest) return at - 1;
      } else if ((byte | TO_BRACE) === CLOSE_BRACE && --this.depth <= deepest) return at - 1;
    }
    return -1;
  }

  #skipString(chunk: Buffer, from: number): number {
    this.#inString = true;
    if (from >= chunk.length) return from;
    const start = this.#escaped ? from + 1 : from;
    for (let end = nextQuote(chunk, start); ; end = nextQuote(chunk, end + 1)) {
      let before = end;
      while (before > start && chunk[before - 1] === BACKSLASH) before--;
      this.#escaped = (end - before) % 2 === 1;
      if (end === chunk.length) return end;
      if (this.#escaped) continue;
      this.#inString = false;
      return end + 1;
    }
  }
}

/** The chunk's length if there is none. */
function nextQuote(chunk: Buffer, from: number): number {
  const near = Math.min(chunk.length, from + NEAR);
  for (let at = from; at < near; at++) if (chunk[at] === QUOTE) return at;
  const found = chunk.indexOf(QUOTE, near);
  return found < 0 ? chunk.length : found;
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
  readonly #nesting = new Nesting();
  readonly #rest = new Pieces();
  readonly #item = new Pieces();
  #place: "outside" | "between" | "item" = "outside";

  get held(): number {
    return this.#rest.size + this.#item.size;
  }

  *push(chunk: Buffer): Generator<Buffer> {
    let from = 0;
    for (let at; (at = this.#nesting.next(chunk, from, 2)) >= 0; from = at + 1) {
      this.#keep(chunk.subarray(from, this.#place === "between" ? at : at + 1));
      if (this.#place === "item") {
        this.#place = "between";
        yield this.#item.take();
      } else if (this.#place === "between") this.#leaveGap(chunk.subarray(at, at + 1));
      else if (chunk[at] === OPEN_BRACKET && this.#nesting.depth === 2) this.#enterArray();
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
