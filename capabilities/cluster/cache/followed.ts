import { errorText } from "../../lang/text";
import { nameSelector, type Collection, type KubeObject } from "../objects";
import { backOff, pause } from "../pause";
import type { Caches, Subscription } from "./caches";

const CHECK = { first: 1_000, cap: 15_000 };

/** One named object, kept up to date for as long as the process runs. */
export class Followed<T extends KubeObject = KubeObject> {
  readonly #name: string;
  readonly #subscription: Subscription;
  readonly #changed: () => void;
  #known = false;
  #problem?: string;

  constructor(caches: Caches, collection: Collection, name: string, changed: () => void) {
    this.#name = name;
    this.#changed = changed;
    // Narrowed, so that RBAC can grant this one name.
    const source = { ...collection, fieldSelector: nameSelector(name) };
    this.#subscription = caches.subscribe(source, { name }, () => this.#known && changed());
    void this.#keepUp();
  }

  /** False until the first read. After that, an outage leaves the last known state. */
  get known(): boolean {
    return this.#known;
  }

  /** Why the latest read failed. */
  get problem(): string | undefined {
    return this.#problem;
  }

  get object(): T | undefined {
    return this.#subscription.objects.get(this.#name) as T | undefined;
  }

  async refresh(): Promise<void> {
    await this.#subscription.read();
    this.#known = true;
  }

  async #keepUp(): Promise<never> {
    for (let reads = 1; ; await pause(backOff(reads, CHECK))) {
      if (this.#known && this.#subscription.trusted) {
        reads = 1;
        this.#problem = undefined;
        continue;
      }
      reads++;
      this.#problem = await this.refresh().then(() => undefined, errorText);
      this.#changed();
    }
  }
}
