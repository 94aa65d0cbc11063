import { equals } from "ramda";
import type { GroupVersionResource } from "../../kube/objects";
import type { Recollection } from "./member";

/** A Continuous wait over a stream of Jobs would otherwise grow for ever. */
const MOST_RECOLLECTIONS = 100_000;
/** For the served kind and the punctuation. */
const OVERHEAD = 1_000;

interface Stored {
  /** For `stuck=2m`: each cause's id, and when it was first seen, in epoch milliseconds. */
  causes?: [string, number][];
  served?: GroupVersionResource;
  members?: [string, Recollection][];
}

/** What a resource target keeps in `status.targets[].memory`. Later releases must read it. */
export class Memory {
  #causes?: Stored["causes"];
  #served?: GroupVersionResource;
  /** Most targets remember nothing. */
  #members?: Map<string, Recollection>;
  readonly #room: number;
  #text?: string;
  #changed = false;

  constructor(text: string | undefined, room: number) {
    this.#room = Math.floor(room);
    const stored = parse(text);
    this.#served = stored.served;
    this.#causes = stored.causes;
    if (stored.members?.length) this.#members = new Map(stored.members);
    this.#text = text;
  }

  /** Where the kind was served, if it ever was during this run. */
  get served(): GroupVersionResource | undefined {
    return this.#served;
  }

  get causes(): [string, number][] {
    return this.#causes ?? [];
  }

  noteCauses(causes: [string, number][]): void {
    this.#changed ||= !equals(causes, this.causes);
    this.#causes = causes;
  }

  get size(): number {
    return this.#members?.size ?? 0;
  }

  noteServed({ group, version, plural }: GroupVersionResource): void {
    this.#served = { group, version, plural };
    this.#changed = true;
  }

  recall(key: string): Recollection | undefined {
    return this.#members?.get(key);
  }

  keys(): string[] {
    return [...(this.#members?.keys() ?? [])];
  }

  remember(key: string, recollection: Recollection | undefined): void {
    if (recollection === this.recall(key)) return;
    const full = this.size >= MOST_RECOLLECTIONS && !this.recall(key);
    if (full && recollection?.result?.state === "Met") return;
    if (recollection) (this.#members ??= new Map()).set(key, recollection);
    else this.#members?.delete(key);
    this.#changed = true;
  }

  toText(): string | undefined {
    // Each text costs a pass over all members.
    if (this.#changed && this.#room > 0) {
      const members = this.size > 0 ? this.#fitting() : undefined;
      const causes = this.#causes?.length ? this.#causes : undefined;
      const stored: Stored = { served: this.#served, members, causes };
      this.#text = stored.served || members || causes ? JSON.stringify(stored) : undefined;
      this.#changed = false;
    }
    return this.#text;
  }

  /** As many as status has room for. To forget a failed or running Job could pass a wait, so those go first. */
  #fitting(): [string, Recollection][] {
    const fitting: [string, Recollection][] = [];
    let left = this.#room - OVERHEAD;
    for (const rank of [0, 1, 2]) {
      for (const member of this.#members ?? []) {
        if (rankOf(member[1]) !== rank) continue;
        left -= JSON.stringify(member).length + 1;
        if (left <= 0) return fitting;
        fitting.push(member);
      }
    }
    return fitting;
  }
}

function rankOf({ result, running }: Recollection): number {
  return result?.state === "Failed" ? 0 : running ? 1 : 2;
}

/** Memory that someone has damaged is forgotten, which can only make the wait longer. */
function parse(text: string | undefined): Stored {
  try {
    const stored = JSON.parse(text ?? "{}") as Stored;
    const causes = stored.causes && [...new Map(stored.causes)];
    return { causes, served: stored.served, members: [...new Map(stored.members)] };
  } catch {
    return {};
  }
}
