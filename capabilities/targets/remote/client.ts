// The server of another cluster is whatever a tenant's Secret names. So its replies are smaller than
// the API server's may be, are charged to that tenant while they arrive, and take turns.
import type { Clock } from "../../base/clock";
import {
  parseReply,
  withDeadline,
  type Call,
  type Endpoint,
  type KubeClient,
} from "../../kube/client";
import { ReplyTooLarge } from "../../kube/errors";
import type { Tenant } from "../../kube/tenant";
import { failureOf } from "../shared/network/failures";
import { checkDiscovery } from "./discovery";
import type { Turns } from "./turns";

/** Of one event or whole reply, such as a page of a list. The API server takes no write of over 3 MiB. */
const LARGEST = 4 * 2 ** 20;
/** What it costs to keep a piece of one, however short. */
const PIECE_BYTES = 512;
/** What a catalog holds for each byte of discovery. */
const CATALOG_FACTOR = 4;
/** The timeout of a call. */
export const PATIENCE = 10_000;
const NEWLINE = 0x0a;

interface Payer {
  tenant: Tenant;
  clock: Clock;
  turns: Turns;
}

/** Some bytes on a tenant's account. */
class Charge {
  #bytes = 0;

  constructor(private readonly tenant: Tenant) {}

  set(bytes: number): void {
    const refusal = this.tenant.take(bytes - this.#bytes, "its cluster's reply needs", bytes);
    if (refusal) throw refusal;
    this.#bytes = bytes;
  }
}

/** The part of a reply that cannot be parsed until more has come. */
class Unfinished extends Charge {
  size = 0;
  #pieces = 0;

  /** `size` is how much of it there is after `chunk`. */
  after(chunk: Buffer, size: number): void {
    if (size > LARGEST) throw new ReplyTooLarge("a reply or an event", LARGEST);
    this.#pieces = size > chunk.length ? this.#pieces + 1 : 0;
    this.size = size;
    this.set(size + this.#pieces * PIECE_BYTES);
  }
}

export class RemoteClient implements KubeClient {
  /** Of all replies' bodies. */
  bytesRead = 0;
  /** By path. Discovery keeps what it was last told. */
  readonly #catalog: Map<string, Charge>;

  constructor(
    private readonly client: KubeClient,
    private readonly payer: Payer,
  ) {
    this.#catalog = new Map(["/api", "/apis"].map(path => [path, new Charge(payer.tenant)]));
  }

  call<T>(call: Call): Promise<T> {
    return withDeadline({ ...call, timeout: PATIENCE }, this.payer.clock, (signal, onData) =>
      this.#whole({ ...call, onData }, signal),
    ) as Promise<T>;
  }

  /** For a watch, which has an event on each line. */
  async stream(call: Call, signal: AbortSignal): Promise<AsyncIterable<Buffer>> {
    return this.#lines(await this.client.stream(call, signal));
  }

  endpoint(): Promise<Endpoint> {
    return Promise.reject(new Error("no socket to another cluster is handed out"));
  }

  close(): void {
    for (const charge of this.#catalog.values()) charge.set(0);
    this.#catalog.clear();
  }

  async *#lines(body: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    const unfinished = new Unfinished(this.payer.tenant);
    for await (const chunk of this.#chunks(body, unfinished)) {
      const end = chunk.lastIndexOf(NEWLINE);
      unfinished.after(chunk, end < 0 ? unfinished.size + chunk.length : chunk.length - end - 1);
      yield chunk;
    }
  }

  async #whole(call: Call, signal: AbortSignal): Promise<unknown> {
    const unfinished = new Unfinished(this.payer.tenant);
    const chunks: Buffer[] = [];
    for await (const chunk of this.#chunks(await this.client.stream(call, signal), unfinished)) {
      unfinished.after(chunk, unfinished.size + chunk.length);
      chunks.push(chunk);
      call.onData?.(chunk.length);
    }
    const endTurn = await this.payer.turns.take();
    try {
      const reply = parseReply(Buffer.concat(chunks).toString());
      const catalog = this.#catalog.get(call.path);
      if (catalog) checkDiscovery(reply);
      catalog?.set(unfinished.size * CATALOG_FACTOR);
      return reply;
    } finally {
      endTurn();
    }
  }

  /** The reader does its work on each during a turn. */
  async *#chunks(body: AsyncIterable<Buffer>, charge: Charge): AsyncGenerator<Buffer> {
    try {
      for await (const chunk of body) {
        this.bytesRead += chunk.length;
        const endTurn = await this.payer.turns.take();
        try {
          yield chunk;
        } finally {
          endTurn();
        }
      }
    } catch (error) {
      throw failureOf(error, "ApiUnreachable", "the API server's reply broke off");
    } finally {
      charge.set(0);
    }
  }
}
