import { listAt, textAt } from "../../base/json";
import { selects } from "../../expr/selector";
import type { KubeObject } from "../objects";
import { queryId } from "./source";
import type { View } from "./view";

const ANY_LABELS = "label:";

/** Finds the views that an object concerns without visiting the others. */
export class Indexer {
  readonly all = new Set<View>();
  /** By name, by owner, by what Events are about, or by one label that a selector requires. */
  readonly #byAnchor = new Map<string, Set<View>>();
  /** Views by selector or owner, whose objects can stop matching. */
  readonly #sets = new Set<View>();

  add(view: View): void {
    const anchor = anchorOf(view);
    this.all.add(view);
    this.#byAnchor.set(anchor, (this.#byAnchor.get(anchor) ?? new Set<View>()).add(view));
    if ("selector" in view.query || "owner" in view.query) this.#sets.add(view);
  }

  remove(view: View): void {
    const views = this.#byAnchor.get(anchorOf(view));
    if (views?.delete(view) && views.size === 0) this.#byAnchor.delete(anchorOf(view));
    this.all.delete(view);
    this.#sets.delete(view);
  }

  matching(object: KubeObject): View[] {
    const { name, labels } = object.metadata;
    const anchors = [
      queryId({ name }),
      queryId({ about: textAt(object, "involvedObject", "uid") ?? "" }),
      ...listAt(object.metadata, "ownerReferences").map(it => `owner:${textAt(it, "uid")}`),
      ANY_LABELS,
      ...Object.entries(labels ?? {}).map(pair => ANY_LABELS + pair.join("=")),
    ];
    return anchors
      .flatMap(anchor => [...(this.#byAnchor.get(anchor) ?? [])])
      .filter(({ query }) => !("selector" in query) || selects(query.selector, labels));
  }

  holding(key: string): View[] {
    return [...this.#sets].filter(view => view.objects.has(key));
  }
}

/** Shared labels tend to come first, and the ones that tell workloads apart last. */
function anchorOf({ query, queryId }: View): string {
  if (!("selector" in query)) return queryId;
  const pairs = Object.entries(query.selector.matchLabels ?? {}).map(pair => pair.join("="));
  return ANY_LABELS + (pairs.sort().at(-1) ?? "");
}
