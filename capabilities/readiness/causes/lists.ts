import { at, isRecord, listAt, textAt } from "../../base/json";
import { selects } from "../../expr/selector";
import { nameOf, namespaceOf } from "../identity";
import type { Want } from "./world";

/** One kind's list, indexed so that an answer costs about as much as it holds. */
export class IndexedList {
  readonly #byKey = new Map<string, unknown[]>();

  constructor(objects: Iterable<unknown>) {
    for (const object of objects)
      for (const key of keysOf(object))
        for (const namespace of new Set(["", namespaceOf(object) ?? ""]))
          this.#add(`${namespace} ${key}`, object);
  }

  /** Give no namespace for a cluster-scoped kind. It does not apply a `fieldSelector`. */
  find({ namespace = "", query }: Pick<Want, "namespace" | "query">): readonly unknown[] {
    const under = (key: string): unknown[] => this.#byKey.get(`${namespace} ${key}`) ?? [];
    if ("name" in query) return under(`name:${query.name}`);
    if ("owner" in query) return under(`owner:${query.owner}`);
    if ("about" in query) return under(`about:${query.about}`);
    const { matchLabels = {}, matchExpressions = [] } = query.selector;
    const candidates = [
      ...Object.entries(matchLabels).map(([key, value]) => [under(`${key}=${value}`)]),
      ...matchExpressions
        .filter(({ operator }) => operator === "In")
        .map(({ key, values }) => [...new Set(values)].map(value => under(`${key}=${value}`))),
    ];
    const size = (lists: unknown[][]): number => lists.reduce((sum, it) => sum + it.length, 0);
    return candidates
      .reduce((best, next) => (size(next) < size(best) ? next : best), [under("")])
      .flat()
      .filter(object => selects(query.selector, labelsOf(object)));
  }

  #add(key: string, object: unknown): void {
    const list = this.#byKey.get(key);
    if (list) list.push(object);
    else this.#byKey.set(key, [object]);
  }
}

function labelsOf(object: unknown): Record<string, string> {
  const labels = at(object, "metadata", "labels");
  return isRecord(labels) ? (labels as Record<string, string>) : {};
}

function keysOf(object: unknown): string[] {
  const about = textAt(object, "involvedObject", "uid");
  return [
    "",
    `name:${nameOf(object)}`,
    ...(about ? [`about:${about}`] : []),
    ...listAt(object, "metadata", "ownerReferences").map(it => `owner:${textAt(it, "uid")}`),
    ...Object.entries(labelsOf(object)).map(([key, value]) => `${key}=${value}`),
  ];
}
