export interface Limits {
  total: number;
  perNamespace: number;
}

interface Share {
  running: number;
  waiting: Set<() => void>;
}

/**
 * Limits how much work runs at once. A namespace with nothing running never queues, and the rest
 * take turns.
 */
export class FairLimiter {
  readonly #limits: Limits;
  readonly #shares = new Map<string, Share>();
  #running = 0;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  /** Runs `work` when there is room. An abort while it queues rejects without running it. */
  async run<T>(
    namespace: string,
    signal: AbortSignal,
    work: () => Promise<T>,
    onQueued?: (why: string) => void,
  ): Promise<T> {
    signal.throwIfAborted();
    const share = this.#shares.get(namespace) ?? { running: 0, waiting: new Set() };
    this.#shares.set(namespace, share);
    if (this.#hasRoom(share)) this.#occupy(share, 1);
    else {
      onQueued?.(this.#why(share));
      await this.#queue(share, signal);
    }
    try {
      signal.throwIfAborted();
      return await work();
    } finally {
      this.#occupy(share, -1);
      // A Map keeps insertion order, so this moves the namespace behind the others for `#admit`.
      this.#shares.delete(namespace);
      if (share.running + share.waiting.size > 0) this.#shares.set(namespace, share);
      this.#admit();
    }
  }

  #hasRoom({ running }: Share): boolean {
    const { total, perNamespace } = this.#limits;
    return running === 0 || (running < perNamespace && this.#running < total);
  }

  #why({ running }: Share): string {
    const { total, perNamespace } = this.#limits;
    return running >= perNamespace
      ? `queued behind other checks: this namespace's requests may have ${perNamespace} of this kind running at once`
      : `queued behind other checks: all requests together may have ${total} of this kind running at once`;
  }

  #occupy(share: Share, slots: number): void {
    share.running += slots;
    this.#running += slots;
  }

  #queue(share: Share, signal: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        share.waiting.delete(start);
        reject(signal.reason as Error);
      };
      const start = (): void => {
        signal.removeEventListener("abort", leave);
        resolve();
      };
      share.waiting.add(start);
      signal.addEventListener("abort", leave, { once: true });
    });
  }

  #admit(): void {
    const queueing = [...this.#shares.values()].filter(share => share.waiting.size > 0);
    for (const share of queueing.sort((a, b) => a.running - b.running)) {
      const [start] = share.waiting;
      if (!start || !this.#hasRoom(share)) continue;
      share.waiting.delete(start);
      this.#occupy(share, 1);
      start();
    }
  }
}
