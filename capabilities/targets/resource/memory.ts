import type { ResourceName } from "../../cluster/objects";
import type { Recollection } from "./member";

/** Keeps status small. Past it, only failures are still taken in. */
const MOST_RECOLLECTIONS = 1_000;
const ROOM_FOR_FAILURES = 100;

interface Stored {
  served?: ResourceName;
  members?: [string, Recollection][];
}

/** What a resource target keeps in `status.targets[].memory`. Later releases must read it. */
export class Memory {
  #served?: ResourceName;
  readonly #members: Map<string, Recollection>;
  #text?: string;
  #changed = false;

  constructor(text?: string) {
    const stored = parse(text);
    this.#served = stored.served;
    this.#members = new Map(stored.members);
    this.#text = text;
  }

  /** Where the kind was served, if it ever was during this run. */
  get served(): ResourceName | undefined {
    return this.#served;
  }

  noteServed({ group, version, plural }: ResourceName): void {
    this.#served = { group, version, plural };
    this.#changed = true;
  }

  recall(key: string): Recollection | undefined {
    return this.#members.get(key);
  }

  keys(): string[] {
    return [...this.#members.keys()];
  }

  remember(key: string, recollection: Recollection | undefined): void {
    if (recollection === this.#members.get(key)) return;
    const room =
      MOST_RECOLLECTIONS + (recollection?.result?.state === "Failed" ? ROOM_FOR_FAILURES : 0);
    if (!this.#members.has(key) && this.#members.size >= room) return;
    if (recollection) this.#members.set(key, recollection);
    else this.#members.delete(key);
    this.#changed = true;
  }

  toText(): string | undefined {
    if (this.#changed) {
      const members = this.#members.size > 0 ? [...this.#members] : undefined;
      const stored: Stored = { served: this.#served, members };
      this.#text = stored.served || members ? JSON.stringify(stored) : undefined;
      this.#changed = false;
    }
    return this.#text;
  }
}

/** Memory that someone has damaged is forgotten, which can only make the wait longer. */
function parse(text: string | undefined): Stored {
  try {
    const stored = JSON.parse(text ?? "{}") as Stored;
    return { served: stored.served, members: [...new Map(stored.members)] };
  } catch {
    return {};
  }
}
