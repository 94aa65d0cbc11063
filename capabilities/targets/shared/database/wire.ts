import type { Socket } from "node:net";
import { Duplex } from "node:stream";
import { LookError } from "../../../kube/errors";
import { closedEarly, failureOf } from "../network/failures";
import { MOST_BYTES, MOST_PIECES, SLICE } from "../network/reply-limits";

export interface Protocol {
  name: string;
  /** The size of the message that `bytes` starts with, once its header is there. May throw. */
  sizeOf(bytes: Buffer): number | undefined;
  /** Throws if the client must not see this message. */
  check?(message: Buffer): void;
}

export function tooLarge(limit: string): LookError {
  return new LookError("ResultTooLarge", `the reply is over the limit of ${limit}; ask for less`);
}

export function badReply(name: string): LookError {
  return new LookError(
    "BadReply",
    `the reply is not from a ${name} server; check the port and tls`,
  );
}

/**
 * What a client library gets in place of a socket. The libraries trust their server: they buffer
 * whatever it declares, and throw from event handlers on bad input, which would end the process.
 */
export class Wire extends Duplex {
  readonly #protocol: Protocol;
  readonly #failed: Promise<never>;
  #reject!: (error: LookError) => void;
  #socket: Socket;
  #buffer = Buffer.alloc(0);
  #start = 0;
  #end = 0;
  #messages = 0;
  #reads = 0;
  /** More messages may be waiting, for the next turn of the event loop. */
  #behind = false;
  #stopped = false;

  constructor(socket: Socket, protocol: Protocol) {
    super();
    this.#protocol = protocol;
    this.#failed = new Promise((_, reject) => (this.#reject = reject));
    this.#failed.catch(() => undefined);
    this.on("error", error => this.fail(error));
    this.#socket = this.#listen(socket.setNoDelay());
  }

  /** Settles as `work` does, unless the connection fails first. */
  during<T>(work: Promise<T>): Promise<T> {
    return Promise.race([this.#failed, work]);
  }

  fail(error: unknown): void {
    this.#stopped = true;
    this.#reject(error instanceof LookError ? error : badReply(this.#protocol.name));
  }

  /** Goes on over TLS. Bytes that came before it could pass for the verified server's. */
  async secure(upgrade: (socket: Socket) => Promise<Socket>): Promise<void> {
    if (this.#start < this.#end) throw badReply(this.#protocol.name);
    this.#socket.off("data", this.#receive);
    this.#socket = this.#listen(await upgrade(this.#socket));
  }

  override _read(): void {
    // Messages are handed over as they arrive.
  }

  override _write(chunk: Buffer, _: BufferEncoding, done: () => void): void {
    if (!this.#stopped) this.#socket.write(chunk);
    done();
  }

  #listen(socket: Socket): Socket {
    // A server's last words must get through the client's promises first.
    const lost = (error: LookError): void =>
      void setImmediate(() => (this.#behind ? lost(error) : this.fail(error)));
    return socket
      .on("data", this.#receive)
      .on("error", error => lost(failureOf(error)))
      .on("close", () => lost(closedEarly()))
      .resume();
  }

  readonly #receive = (chunk: Buffer): void => {
    if (this.#stopped) return;
    if (this.#end + chunk.length > MOST_BYTES) return this.fail(tooLarge("1 MiB"));
    if (++this.#reads > MOST_PIECES) return this.fail(tooLarge("10,000 packets"));
    this.#append(chunk);
    if (!this.#behind) this.#deliver();
  };

  #deliver(): void {
    const until = this.#start + SLICE;
    try {
      while (!this.#stopped && this.#start < until && this.#deliverOne());
    } catch (error) {
      this.fail(error);
    }
    this.#behind = !this.#stopped && this.#start >= until;
    if (this.#behind) setImmediate(() => this.#deliver());
  }

  #append(chunk: Buffer): void {
    const end = this.#end + chunk.length;
    if (end > this.#buffer.length) {
      this.#buffer = Buffer.concat([this.#buffer], Math.min(end * 2, MOST_BYTES));
    }
    this.#end += chunk.copy(this.#buffer, this.#end);
  }

  #deliverOne(): boolean {
    const bytes = this.#buffer.subarray(this.#start, this.#end);
    const size = bytes.length > 0 ? this.#protocol.sizeOf(bytes) : undefined;
    if (size === undefined) return false;
    if (this.#start + size > MOST_BYTES) throw tooLarge("1 MiB");
    if (size > bytes.length) return false;
    if (++this.#messages > MOST_PIECES) throw tooLarge("about 10,000 rows");
    this.#start += size;
    const message = bytes.subarray(0, size);
    this.#protocol.check?.(message);
    this.emit("data", message);
    return true;
  }
}
