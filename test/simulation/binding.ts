import { WAIT_REQUESTS, type WaitRequest } from "../../capabilities/api/wait-request";
import type { Clock } from "../../capabilities/base/clock";
import type { KubeClient } from "../../capabilities/kube/client";
import { pathOf } from "../../capabilities/kube/objects";

const PATH = pathOf({ resource: WAIT_REQUESTS });
const RETRY = 1_000;

interface Page {
  metadata: { resourceVersion: string; continue?: string };
  items: WaitRequest[];
}

/** One of Pepr's bindings: it lists, then watches with no timeout, so it never notices its own silence. */
export class Binding {
  readonly #known = new Map<string, WaitRequest>();
  #connection?: AbortController;

  constructor(
    private readonly client: KubeClient,
    private readonly clock: Clock,
    private readonly callback: (
      type: "ADDED" | "MODIFIED" | "DELETED",
      request: WaitRequest,
    ) => unknown,
    private readonly watchEnded = () => {},
  ) {}

  /** `skipping`: the list delivers nothing. Pepr's relist can skip pages and edits. */
  connect({ skipping = false } = {}): void {
    this.#connection?.abort();
    const { signal } = (this.#connection = new AbortController());
    void this.#follow(signal, skipping).finally(() =>
      this.clock.after(RETRY, () => signal.aborted || this.connect()),
    );
  }

  async #follow(signal: AbortSignal, skipping: boolean): Promise<void> {
    // Only the connection's errors are expected. One from the cache must fail the test.
    const version = await this.#list(signal, skipping);
    if (!version) return;
    const query = { watch: "true", resourceVersion: version };
    const body = await this.client.stream({ path: PATH, query }, signal).catch(() => undefined);
    const lines = body?.[Symbol.asyncIterator]();
    for (;;) {
      const line = await lines?.next().catch(() => undefined);
      if (!line || line.done) return this.watchEnded();
      const { type, object } = JSON.parse(line.value.toString());
      if (type !== "ERROR") this.#deliver(type, object);
    }
  }

  async #list(signal: AbortSignal, skipping: boolean): Promise<string | undefined> {
    const gone = new Map(this.#known);
    let page: Page | undefined;
    do {
      const call = { path: PATH, query: { continue: page?.metadata.continue }, signal };
      page = await this.client.call<Page>(call).catch(() => undefined);
      if (!page) return undefined;
      if (skipping) return page.metadata.resourceVersion;
      for (const request of page.items) {
        this.#deliver(gone.delete(request.metadata.uid) ? "MODIFIED" : "ADDED", request);
      }
    } while (page.metadata.continue);
    for (const request of gone.values()) this.#deliver("DELETED", request);
    return page.metadata.resourceVersion;
  }

  #deliver(type: "ADDED" | "MODIFIED" | "DELETED", request: WaitRequest): void {
    if (type === "DELETED") this.#known.delete(request.metadata.uid);
    else this.#known.set(request.metadata.uid, request);
    this.callback(type, request);
  }
}
