import { WAIT_REQUESTS, type WaitRequest } from "../../capabilities/api/wait-request";
import { errorText } from "../../capabilities/base/text";
import type { Cluster } from "../../capabilities/kube/cluster";
import type { Subscription } from "../../capabilities/kube/informer/subscription";
import type { Update } from "../../capabilities/kube/informer/view";
import type { Version } from "../../capabilities/kube/version";
import { advance, begin, type Progress } from "./progress";

/** How long a watch that is behind gets to show how a request ended, once a list has found it gone. */
const REPLAY = 3_000;
/** Short, because a silent watch shows only by outliving this. */
const WATCH_SECONDS = 8;

/** A request, and the version from which its changes are wanted. */
export interface Start {
  request: WaitRequest;
  version: Version;
  /** The `completionTime` of a verdict that was there when the command began. */
  storedAt?: string;
  release?: Progress["release"];
  /** Checks the verdict of a run that began before the command. Resolves with a run to replace it. */
  confirm?(ended: WaitRequest): Promise<Start | undefined>;
}

/** Keeps `progress` up to date for one request. It sees every version, a deleted one's last too. */
export class RequestFollower {
  progress: Progress;
  readonly #subscription: Subscription<WaitRequest>;
  #missing = false;

  constructor(
    private readonly cluster: Cluster,
    { request, version, storedAt, release }: Start,
    private readonly onChange: () => void,
  ) {
    const { namespace, name } = request.metadata;
    this.progress = { ...begin(request, Date.now()), storedAt, release };
    this.#subscription = cluster.informers
      .subscribeByName<WaitRequest>(
        { resource: WAIT_REQUESTS, namespace, watchSeconds: WATCH_SECONDS },
        name,
        update => this.#take(update),
      )
      .startFrom(request, version)
      .keepSynced();
  }

  /** Why it may not watch at all. */
  get denial(): unknown {
    return this.#subscription.informer.watcher?.denial;
  }

  #take({ changes }: Update): void {
    const now = Date.now();
    this.#noteOutage(now);
    for (const { object, what, inferred, late } of changes) {
      if (object.metadata.uid !== this.progress.request.metadata.uid || (late && !this.#missing))
        continue;
      if (inferred) this.#awaitReplay();
      else
        this.progress = {
          ...advance(this.progress, object as WaitRequest, now),
          deleted: what === "deleted",
        };
    }
    this.onChange();
  }

  #noteOutage(now: number): void {
    const { error } = this.#subscription;
    const { outage, since } = this.progress;
    if (error)
      this.progress = {
        ...this.progress,
        outage: { since: outage?.since ?? now, cause: errorText(error) },
      };
    // The operator was probably cut off too, and needs its time to catch up.
    else if (outage)
      this.progress = { ...this.progress, outage: undefined, since: since + (now - outage.since) };
  }

  #awaitReplay(): void {
    this.#missing = true;
    this.cluster.clock.after(REPLAY, () => {
      this.progress = { ...this.progress, deleted: true };
      this.onChange();
    });
  }
}
