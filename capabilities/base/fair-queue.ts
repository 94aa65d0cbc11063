/** First in, first out within a namespace, and namespaces take turns. It holds an item once. */
export class FairQueue<T extends { readonly namespace: string }> {
  /** A Map keeps the order of insertion, which is the order of the turns. */
  readonly #namespaces = new Map<string, Set<T>>();
  #size = 0;

  get size(): number {
    return this.#size;
  }

  has(item: T): boolean {
    return this.#namespaces.get(item.namespace)?.has(item) ?? false;
  }

  add(item: T): void {
    if (this.has(item)) return;
    const items = this.#namespaces.get(item.namespace) ?? new Set();
    this.#namespaces.set(item.namespace, items.add(item));
    this.#size++;
  }

  delete(item: T): void {
    const items = this.#namespaces.get(item.namespace);
    if (items?.delete(item)) this.#size--;
    if (items?.size === 0) this.#namespaces.delete(item.namespace);
  }

  /** Takes the next item. A namespace whose oldest item `mayGo` refuses keeps its place. */
  take(mayGo: (item: T) => boolean = () => true): T | undefined {
    for (const [namespace, items] of this.#namespaces) {
      const item = items.values().next().value!;
      if (!mayGo(item)) continue;
      this.delete(item);
      if (this.#namespaces.delete(namespace)) this.#namespaces.set(namespace, items);
      return item;
    }
    return undefined;
  }
}
