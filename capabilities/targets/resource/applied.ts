import { equals, splitEvery } from "ramda";
import { errorText } from "../../base/text";
import { APPLY_PATCH, JSON_PATCH, type Caller } from "../../kube/client";
import { hasCode, ignoreNotFound } from "../../kube/errors";
import { pathOf, type Collection, type KubeObject } from "../../kube/objects";
import {
  applicable,
  applierOf,
  contentOf,
  firstChange,
  firstDropped,
} from "../../readiness/applied";
import { leftoverPatch } from "../../readiness/leftovers";
import { pending, type Result } from "../../readiness/result";
import { safeRefusal } from "../shared/secret-refusal";

const AT_ONCE = 16;
const COMPARING = pending("NotApplied", "comparing it with its manifest");

interface Comparison {
  /** What the object held when it was compared. */
  content: unknown;
  /** Undefined if that is what the manifest says. */
  difference?: Result;
}

/** Holds each object back until the cluster has what its manifest says. A dry run changes nothing. */
export class Applied {
  readonly #client: Caller;
  readonly #collection: Collection;
  readonly #manifests: ReadonlyMap<string, unknown>;
  readonly #compared = new Map<string, Comparison>();
  readonly #due = new Set<string>();

  constructor(client: Caller, collection: Collection, manifests: ReadonlyMap<string, unknown>) {
    this.#client = client;
    this.#collection = collection;
    this.#manifests = manifests;
  }

  get needsLook(): boolean {
    return this.#due.size > 0;
  }

  /** Pending unless this very content was found to agree with the manifest. */
  hold(name: string, object: KubeObject | undefined): Result | undefined {
    const known = this.#compared.get(name);
    const current = !object || (known !== undefined && equals(known.content, contentOf(object)));
    if (current) this.#due.delete(name);
    else this.#due.add(name);
    return current ? known?.difference : (known?.difference ?? COMPARING);
  }

  /** Compares the objects that have changed, and calls `judge` with each name. */
  async read(signal: AbortSignal, judge: (name: string) => void): Promise<void> {
    for (const batch of splitEvery(AT_ONCE, [...this.#due])) {
      await Promise.all(batch.map(name => this.#compare(name, signal)));
      signal.throwIfAborted();
      for (const name of batch) judge(name);
    }
  }

  async #compare(name: string, signal: AbortSignal): Promise<void> {
    const path = pathOf(this.#collection, name);
    // The informer keeps no managed fields, and they name the manager.
    const live = await this.#client.call<KubeObject>({ path, signal }).catch(ignoreNotFound);
    if (!live) return;
    const why = await this.#differenceOf(live, signal);
    const difference = why
      ? pending("NotApplied", `its manifest is not applied yet: ${why}`)
      : undefined;
    this.#compared.set(name, { content: contentOf(live), difference });
  }

  async #differenceOf(live: KubeObject, signal: AbortSignal): Promise<string | undefined> {
    const { name } = live.metadata;
    const manifest = this.#manifests.get(name);
    const applier = applierOf(live, manifest);
    try {
      const dryRun = await this.#client.call({
        method: "PATCH",
        path: pathOf(this.#collection, name),
        query: { dryRun: "All", force: "true", fieldManager: applier ?? "waitrequest-cli" },
        contentType: APPLY_PATCH,
        body: applicable(manifest),
        signal,
      });
      const changed = firstChange(live, dryRun);
      if (changed) return `${changed} differs`;
      const dropped = applier ? undefined : await this.#firstLeftover(live, manifest, signal);
      return dropped && `${dropped} has not been removed`;
    } catch (error) {
      // An object with an immutable field, such as a Job, has to be replaced first.
      if (!hasCode(error, 422)) throw safeRefusal(error, manifest);
      return /immutable|may not change/.test(errorText(error))
        ? "an immutable field differs"
        : errorText(safeRefusal(error, manifest));
    }
  }

  /** A writer also owns the defaults of what it sent. Only those come back when they are removed. */
  async #firstLeftover(
    live: KubeObject,
    manifest: unknown,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    const removals = leftoverPatch(live, manifest);
    if (!removals) return firstDropped(live, manifest);
    if (removals.length === 0) return undefined;
    const dryRun = await this.#client.call({
      method: "PATCH",
      path: pathOf(this.#collection, live.metadata.name),
      query: { dryRun: "All" },
      contentType: JSON_PATCH,
      body: removals,
      signal,
    });
    return firstChange(live, dryRun);
  }
}
