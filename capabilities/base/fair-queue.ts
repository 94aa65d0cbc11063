interface Line<T> {
  items: Set<T>;
  /** Kept, since a new iterator would step over all that has been deleted, for each item taken. */
  oldest: Iterator<T>;
}

/** First in, first out within a namespace, and namespaces take turns. It holds an item once. */
export class FairQueue<T extends { readonly namespace: string }> {
  /** A Map keeps the order of insertion, which is the order of the turns. */
  readonly #namespaces = new Map<string, Line<T>>();
  size = 0;

  has(item: T): boolean {
    return this.#namespaces.get(item.namespace)?.items.has(item) ?? false;
  }

  add(item: T): void {
    if (this.has(item)) return;
    const line = this.#namespaces.get(item.namespace);
    const items = (line?.items ?? new Set<T>()).add(item);
    if (!line) this.#namespaces.set(item.namespace, { items, oldest: items.values() });
    this.size++;
  }

  delete(item: T): void {
    const items = this.#namespaces.get(item.namespace)?.items;
    if (items?.delete(item)) this.size--;
    if (items?.size === 0) this.#namespaces.delete(item.namespace);
  }

  /** Takes the next item. A namespace that `mayGo` refuses keeps its place. */
  take(mayGo: (namespace: string) => boolean = () => true): T | undefined {
    for (const [namespace, line] of this.#namespaces) {
      if (!mayGo(namespace)) continue;
      const item = line.oldest.next().value as T;
      this.delete(item);
      if (this.#namespaces.delete(namespace)) this.#namespaces.set(namespace, line);
      return item;
    }
    return undefined;
  }
}
