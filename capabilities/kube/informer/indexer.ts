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
  /** Views by selector or owner, by the objects that they hold: those can stop matching. */
  readonly #byMember = new Map<string, Set<View>>();

  add(view: View): void {
    this.all.add(view);
    link(this.#byAnchor, anchorOf(view), view);
  }

  remove(view: View): void {
    this.all.delete(view);
    unlink(this.#byAnchor, anchorOf(view), view);
    for (const key of view.objects.keys()) unlink(this.#byMember, key, view);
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

  holding(key: string): Iterable<View> {
    return this.#byMember.get(key) ?? [];
  }

  /** Call it when the view may have gained or lost that key. */
  track(view: View, key: string): void {
    if ("selector" in view.query || "owner" in view.query)
      (view.objects.has(key) ? link : unlink)(this.#byMember, key, view);
  }
}

/** Shared labels tend to come first, and the ones that tell workloads apart last. */
function anchorOf({ query, queryId }: View): string {
  if (!("selector" in query)) return queryId;
  const pairs = Object.entries(query.selector.matchLabels ?? {}).map(pair => pair.join("="));
  return ANY_LABELS + (pairs.sort().at(-1) ?? "");
}

function link(index: Map<string, Set<View>>, key: string, view: View): void {
  index.set(key, (index.get(key) ?? new Set<View>()).add(view));
}

function unlink(index: Map<string, Set<View>>, key: string, view: View): void {
  const views = index.get(key);
  if (views?.delete(view) && views.size === 0) index.delete(key);
}
