import { currentPhase } from "../api/wait-request";
import { backOff } from "../base/back-off";
import { coalesce } from "../base/coalesce";
import { RetryQueue } from "../base/retry-queue";
import { clip, errorText } from "../base/text";
import type { Cluster } from "../kube/cluster";
import { ApiError, hasCode } from "../kube/errors";
import type { Subscription } from "../kube/informer/subscription";
import type { Change } from "../kube/informer/view";
import type { KubeObject } from "../kube/objects";
import { GATE_PREFIX, MOST_GATES } from "../readiness/causes/pod";
import { asOf } from "../readiness/expiry";
import type { EventRecorder } from "../status/events";
import { log } from "../telemetry/log";
import { ONLY_GATES, heldBy, PODS, removeGates, UNSCHEDULED } from "./gated-pods";
import type { Services } from "./request-reconciler";

/** Helm and kubectl create a request just after the workload that names it. */
const MISSING_PATIENCE = 2_000;
/** Evidence that is older than this may have sat through a pause of the process. */
const FRESH = 2_000;
/** A pod keeps its slot while it waits for a look, or a webhook sits on its update. So there are many. */
const SLOTS = [{ namespace: 128, shared: 512, most: 2_048 }];
const TOO_MANY = `it has over ${MOST_GATES} ${GATE_PREFIX} scheduling gates; let one WaitRequest wait for several targets`;

interface Held {
  pod: KubeObject;
  /** The occasion of its last Event. */
  told?: string;
  /** It is released or gone, though a task may still be queued for it. */
  done?: true;
}

/** The pods that one request holds. */
interface Gate {
  namespace: string;
  name: string;
  pods: Map<string, Held>;
  /** Pods that ask together share one read and one look, which begin after they asked. */
  isOpen(): Promise<boolean>;
}

/** Removes a pod's `waitrequest.dev/<name>` scheduling gate once that request has succeeded. */
export class PodGates {
  readonly #gates = new Map<string, Gate>();
  readonly #gatesOfPod = new Map<string, Gate[]>();
  readonly #pods: Subscription;
  readonly #releases: RetryQueue;

  constructor(
    private readonly cluster: Cluster,
    private readonly services: Services,
    private readonly events: EventRecorder,
  ) {
    this.#releases = new RetryQueue({
      clock: cluster.clock,
      slots: SLOTS,
      // With no jitter, pods that fail together share the next read and the next look.
      backOff: failures => backOff(failures, { first: 500, cap: 10_000 }, 0),
      onFailure: ({ key }, error) =>
        log.warn({ key, error: errorText(error) }, "cannot release a pod; retrying"),
    });
    const unscheduled = { resource: PODS, fieldSelector: UNSCHEDULED, transform: ONLY_GATES };
    this.#pods = cluster.informers
      .subscribe(unscheduled, { selector: {} }, ({ changes }) => this.#onPods(changes))
      .keepSynced();
  }

  /** To be called when a request may have changed or gone. */
  review({ namespace, name }: { namespace: string; name: string }): void {
    const gate = this.#gates.get(`${namespace}/${name}`);
    if (gate) this.#review(gate, gate.pods.values());
  }

  close(): void {
    this.#pods.close();
    this.#releases.clear();
  }

  #onPods(changes: Change[]): void {
    const { error } = this.#pods;
    if (error) log.warn({ error: errorText(error) }, "cannot watch gated pods");
    // A read of its own is reported with no changes.
    const keys =
      changes.length > 0 ? changes.map(change => change.key) : [...this.#pods.objects.keys()];
    for (const key of keys) {
      for (const gate of this.#index(key)) this.#review(gate, [gate.pods.get(key)!]);
    }
  }

  #review(gate: Gate, pods: Iterable<Held>): void {
    const { namespace, name } = gate;
    const request = this.services.requests.named(namespace, name);
    if (!request) {
      const later = { namespace, delay: MISSING_PATIENCE };
      return this.#releases.add(`${namespace}/${name}`, () => this.#reportIfMissing(gate), later);
    }
    const phase = currentPhase(request) ?? "Waiting";
    if (phase === "Waiting") return;
    if (phase !== "Succeeded") {
      const why = `WaitRequest ${name} is ${phase}: ${request.status?.message}`;
      const occasion = `${request.metadata.uid} ${request.status?.completionTime}`;
      return this.#tell(pods, `WaitRequest${phase}`, why, occasion);
    }
    for (const held of pods) {
      const key = `${namespace}/${name} ${held.pod.metadata.name}`;
      this.#releases.add(key, () => this.#release(held, gate), { namespace });
    }
  }

  #index(key: string): Gate[] {
    const pod = this.#pods.objects.get(key);
    const gates = pod ? this.#requestsOf(pod).map(name => this.#enlist(key, pod, name)) : [];
    for (const gate of this.#gatesOfPod.get(key) ?? []) {
      if (gates.includes(gate)) continue;
      gate.pods.get(key)!.done = true;
      gate.pods.delete(key);
      if (gate.pods.size === 0) this.#gates.delete(`${gate.namespace}/${gate.name}`);
    }
    if (gates.length > 0) this.#gatesOfPod.set(key, gates);
    else this.#gatesOfPod.delete(key);
    return gates;
  }

  /** The policy refuses a pod with too many gates, but this one may be older than the policy. */
  #requestsOf(pod: KubeObject): string[] {
    const names = heldBy(pod);
    if (names.length <= MOST_GATES) return names;
    this.#tell([{ pod }], "TooManyGates", TOO_MANY, "");
    return [];
  }

  #enlist(key: string, pod: KubeObject, name: string): Gate {
    const { namespace = "", uid } = pod.metadata;
    const gate: Gate = this.#gates.get(`${namespace}/${name}`) ?? {
      namespace,
      name,
      pods: new Map(),
      isOpen: coalesce(() => this.#confirm(gate)),
    };
    this.#gates.set(`${namespace}/${name}`, gate);
    if (gate.pods.get(key)?.pod.metadata.uid !== uid) gate.pods.set(key, { pod });
    return gate;
  }

  /** The request is read, and its targets are looked at, anew. So no pod passes on a verdict already replaced. */
  async #confirm(gate: Gate): Promise<boolean> {
    const { clock } = this.cluster;
    const request = await this.services.requests.read(gate.namespace, gate.name);
    // While `closeAfter` runs, the look proves little. So status must show the gate open too.
    if (!request || currentPhase(asOf(request, clock.wall())) !== "Succeeded") return false;
    // A pause cannot be told from a slow look. So an old answer is asked for again, and may take as long.
    for (let patience = FRESH; ; ) {
      const askedAt = await this.services.confirmations.after(request.metadata.uid, clock.now());
      if (askedAt === undefined) return false;
      const age = clock.now() - askedAt;
      if (age <= patience) return true;
      patience = age + FRESH;
    }
  }

  async #release(held: Held, gate: Gate): Promise<void> {
    if (held.done || !(await gate.isOpen())) return;
    const about = { namespace: gate.namespace, pod: held.pod.metadata.name, request: gate.name };
    try {
      if (await removeGates(this.services.client, held.pod, [gate.name]))
        log.info(about, "pod released");
      held.done = true;
    } catch (error) {
      if (error instanceof ApiError && !hasCode(error, 409, 429)) {
        const why = `WaitRequest ${gate.name} has succeeded, but the pod's update was refused: ${clip(error.message, 700)}`;
        this.#tell([held], "GateRemovalRefused", why, `refused ${gate.name}`);
      }
      throw error;
    }
  }

  /** It may exist, and belong to another shard. */
  async #reportIfMissing({ namespace, name, pods }: Gate): Promise<void> {
    if (await this.services.requests.read(namespace, name)) return;
    const why = `WaitRequest ${name} not found in namespace ${namespace}`;
    this.#tell(pods.values(), "WaitRequestNotFound", why, name);
  }

  /** Records on each pod why it stays gated. */
  #tell(pods: Iterable<Held>, reason: string, why: string, occasion: string): void {
    const event = { type: "Warning", reason, message: `stays gated: ${why}`, occasion } as const;
    for (const held of pods) {
      if (held.told !== occasion) this.events.record(held.pod, event);
      held.told = occasion;
    }
  }
}
