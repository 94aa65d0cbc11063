import { splitEvery } from "ramda";
import { currentPhase, WAIT_REQUESTS, type WaitRequest } from "../api/wait-request";
import { backOff } from "../base/back-off";
import { RetryQueue } from "../base/retry-queue";
import { clip, errorText } from "../base/text";
import type { Caller } from "../kube/client";
import type { Cluster } from "../kube/cluster";
import { ApiError, hasCode, ignoreNotFound, retryAfterOf } from "../kube/errors";
import type { Subscription } from "../kube/informer/subscription";
import type { Change } from "../kube/informer/view";
import { pathOf, type KubeObject } from "../kube/objects";
import { GATE_PREFIX, MOST_GATES } from "../readiness/causes/pod";
import type { Event, EventRecorder } from "../status/events";
import { log } from "../telemetry/log";
import type { Confirmations } from "./confirmations";
import { ONLY_GATES, heldBy, PODS, removeGates, UNSCHEDULED } from "./gated-pods";
import type { RequestCache } from "./request-cache";

/** Helm and kubectl create a request just after the workload that names it. */
const MISSING_PATIENCE = 2_000;
const PODS_PER_READ = 16;
/** A webhook can sit on one pod's update for 30 s. The next pods wait for it only this long. */
const BATCH_PATIENCE = 250;
const RETRY = { first: 500, cap: 10_000 };
/** Evidence that is older than this may have sat through a pause of the process. */
const FRESH = 2_000;
/** A gate keeps its slot while it waits for a look, so there are many. */
const SLOTS = [{ lane: 128, shared: 512, most: 2_048 }];

export interface PodGatesOptions {
  client: Caller;
  cluster: Cluster;
  requests: RequestCache;
  events: EventRecorder;
  confirmations: Confirmations;
}

interface Held {
  pod: KubeObject;
  /** The occasion of its last Event. */
  told?: string;
  /** Its update is under way, has worked, or has failed and backs off. */
  sent: boolean;
  failures: number;
}

/** The pods that one request holds. */
interface Gate {
  namespace: string;
  name: string;
  pods: Map<string, Held>;
}

/** The release of some pods. It needs a look that was asked for since `dueAt`, at most `patience` ago. */
interface Release {
  dueAt: number;
  patience: number;
}

/** Removes a pod's `waitrequest.dev/<name>` scheduling gate once that request has succeeded. */
export class PodGates {
  readonly #options: PodGatesOptions;
  readonly #gates = new Map<string, Gate>();
  readonly #gatesOfPod = new Map<string, Gate[]>();
  readonly #pods: Subscription;
  readonly #writes: RetryQueue;

  constructor(options: PodGatesOptions) {
    this.#options = options;
    this.#writes = new RetryQueue({
      clock: options.cluster.clock,
      slots: SLOTS,
      retry: RETRY,
      onFailure: (key, error) =>
        log.warn({ key, error: errorText(error) }, "write failed; retrying"),
    });
    const unscheduled = { resource: PODS, fieldSelector: UNSCHEDULED, transform: ONLY_GATES };
    this.#pods = options.cluster.informers
      .subscribe(unscheduled, { selector: {} }, ({ changes }) => this.#onPods(changes))
      .keepSynced();
  }

  /** To be called when a request may have changed or gone. */
  review({ namespace, name }: { namespace: string; name: string }): void {
    const gate = this.#gates.get(`${namespace}/${name}`);
    if (!gate) return;
    const writes = this.#writes;
    const request = this.#options.requests.named(namespace, name);
    const key = `gate ${namespace}/${name}`;
    if (!request)
      return writes.add(key, () => this.#reportIfMissing(gate), {
        delay: MISSING_PATIENCE,
        lane: namespace,
      });
    const phase = currentPhase(request);
    if (phase === "Succeeded") return writes.add(key, () => this.#open(gate), { lane: namespace });
    if (phase && phase !== "Waiting") this.#tell(gate.pods.values(), ended(request));
  }

  close(): void {
    this.#pods.close();
    this.#gates.clear();
    this.#writes.clear();
  }

  #onPods(changes: Change[]): void {
    const { error } = this.#pods;
    if (error) log.warn({ error: errorText(error) }, "cannot watch gated pods");
    // No changes means a fresh read, which is silent if the view was there before us.
    const keys =
      changes.length > 0 ? changes.map(change => change.key) : [...this.#pods.objects.keys()];
    for (const gate of new Set(keys.flatMap(key => this.#index(key)))) this.review(gate);
  }

  #index(key: string): Gate[] {
    const pod = this.#pods.objects.get(key);
    const gates = pod ? this.#requestsOf(pod).map(request => this.#enlist(key, pod, request)) : [];
    for (const gate of this.#gatesOfPod.get(key) ?? []) {
      if (gates.includes(gate)) continue;
      gate.pods.delete(key);
      if (gate.pods.size === 0) this.#gates.delete(`${gate.namespace}/${gate.name}`);
    }
    if (gates.length > 0) this.#gatesOfPod.set(key, gates);
    else this.#gatesOfPod.delete(key);
    return gates;
  }

  /** The policy refuses a pod with too many gates, but this one may be older than the policy. */
  #requestsOf(pod: KubeObject): Omit<Gate, "pods">[] {
    const { namespace = "" } = pod.metadata;
    const names = heldBy(pod);
    if (names.length <= MOST_GATES) return names.map(name => ({ namespace, name }));
    this.#options.events.record(pod, TOO_MANY_GATES);
    return [];
  }

  #enlist(key: string, pod: KubeObject, { namespace, name }: Omit<Gate, "pods">): Gate {
    const gate: Gate = this.#gates.get(`${namespace}/${name}`) ?? {
      namespace,
      name,
      pods: new Map(),
    };
    this.#gates.set(`${namespace}/${name}`, gate);
    const known = gate.pods.get(key);
    if (known?.pod.metadata.uid === pod.metadata.uid) known.pod = pod;
    else gate.pods.set(key, { pod, sent: false, failures: 0 });
    return gate;
  }

  /**
   * The request is read, and its targets are looked at, after the pods were seen. So none passes on
   * a verdict already replaced. A retry begins here again.
   */
  async #open(gate: Gate): Promise<void> {
    const { clock } = this.#options.cluster;
    const release = { dueAt: clock.now(), patience: FRESH };
    const due = [...gate.pods.values()].filter(({ sent }) => !sent);
    const refusedLast = due.sort((a, b) => a.failures - b.failures);
    for (const batch of splitEvery(PODS_PER_READ, refusedLast)) {
      const request = await this.#read(gate);
      if (!request || currentPhase(request) !== "Succeeded") return;
      if (!(await this.#confirm(request, release))) return;
      await new Promise<void>(next => {
        clock.after(BATCH_PATIENCE, next);
        void Promise.all(batch.map(held => this.#release(held, gate))).then(() => next());
      });
    }
  }

  /** A pause cannot be told from a slow look. So an old answer is asked for again, and may take as long. */
  async #confirm({ metadata }: WaitRequest, release: Release): Promise<boolean> {
    const { confirmations, cluster } = this.#options;
    for (;;) {
      const askedAt = await confirmations.after(metadata.uid, release.dueAt);
      if (askedAt === undefined) return false;
      const now = cluster.clock.now();
      if (now - askedAt <= release.patience) return true;
      release.dueAt = now;
      release.patience = now - askedAt + FRESH;
    }
  }

  /** Never rejects: a pod that fails backs off by itself, so that it delays no other. */
  async #release(held: Held, gate: Gate): Promise<void> {
    const { client, cluster } = this.#options;
    const about = { namespace: gate.namespace, pod: held.pod.metadata.name, request: gate.name };
    held.sent = true;
    try {
      if (await removeGates(client, held.pod, [gate.name])) log.info(about, "pod released");
    } catch (error) {
      if (++held.failures === 1)
        log.warn({ ...about, error: errorText(error) }, "cannot release a pod; retrying");
      if (error instanceof ApiError && !hasCode(error, 409, 429))
        this.#tell([held], refused(gate, error));
      // With no jitter, pods that fail together share the next read and the next look.
      const pause = Math.max(backOff(held.failures, RETRY, 0), retryAfterOf(error));
      cluster.clock.after(pause, () => {
        held.sent = false;
        this.review(gate);
      });
    }
  }

  /** It may exist, and belong to another shard. */
  async #reportIfMissing(gate: Gate): Promise<void> {
    if (await this.#read(gate)) return;
    const message = `stays gated: WaitRequest ${gate.name} not found in namespace ${gate.namespace}`;
    this.#tell(gate.pods.values(), {
      type: "Warning",
      reason: "WaitRequestNotFound",
      message,
      occasion: gate.name,
    });
  }

  #tell(pods: Iterable<Held>, event: Event): void {
    for (const held of pods) {
      if (held.told !== event.occasion) this.#options.events.record(held.pod, event);
      held.told = event.occasion;
    }
  }

  async #read({ namespace, name }: Gate): Promise<WaitRequest | undefined> {
    const { client, cluster, requests } = this.#options;
    const askedAt = cluster.clock.now();
    const request = await client
      .call<WaitRequest>({ path: pathOf({ resource: WAIT_REQUESTS, namespace }, name) })
      .catch(ignoreNotFound);
    if (request) requests.record(request, askedAt);
    return request;
  }
}

const TOO_MANY_GATES: Event = {
  type: "Warning",
  reason: "TooManyGates",
  message: `stays gated: it has over ${MOST_GATES} ${GATE_PREFIX} scheduling gates; let one WaitRequest wait for several targets`,
  occasion: "",
};

function refused({ name }: Gate, error: ApiError): Event {
  return {
    type: "Warning",
    reason: "GateRemovalRefused",
    message: `stays gated: WaitRequest ${name} has succeeded, but the pod's update was refused: ${clip(error.message, 700)}`,
    occasion: `refused ${name}`,
  };
}

function ended({ metadata, status }: WaitRequest): Event {
  return {
    type: "Warning",
    reason: `WaitRequest${status?.phase}`,
    message: `stays gated: WaitRequest ${metadata.name} is ${status?.phase}: ${status?.message}`,
    occasion: `${metadata.uid} ${status?.completionTime}`,
  };
}
