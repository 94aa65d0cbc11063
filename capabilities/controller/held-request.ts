import { authorOf } from "../api/author";
import { expressionBytes, jsonBytes } from "../api/limits";
import { OVERRIDER_ANNOTATION } from "../api/override";
import type { Spec } from "../api/spec";
import { specHash } from "../api/spec-hash";
import { API_VERSION, CACHE_ID_LABEL, WAIT_REQUESTS, type WaitRequest } from "../api/wait-request";
import { listAt } from "../base/json";
import type { Cluster } from "../kube/cluster";
import type { LookError } from "../kube/errors";
import { versionOf, type Held } from "../kube/version";
import { blockingReason } from "../status/blocked";
import { hasEnded } from "./intent";

/** A run takes far more than its JSON: compiled CEL was measured at 50 to 190 bytes a character. */
const WEIGHT = { run: 2_500, expressionByte: 140, target: 2_000, name: 400 };
const NEEDS = "this request needs";

/** What the operator keeps in memory of one request, within its namespace's cap. */
export class HeldRequest implements Held {
  version = "";
  receivedAt = 0;
  /** The `specHash` of the whole spec. */
  hash = "";
  /** Every generation from this one on was seen, and had the same hash. */
  sameSpecSince = 0;
  recorded?: ReturnType<typeof authorOf>;
  /** Its stored verdict is about this generation, and final. Only its `remains` are held. */
  ended = false;
  /** Its `blockingReason`, which its `remains` no longer show. */
  reason?: string;
  /** Set while its namespace has no room for it. Only an `outline` of the spec is held. */
  tooLarge?: LookError;
  /** The `costOf` the whole spec. */
  #cost = 0;
  /** What its namespace is charged for its run, and for the rest. */
  #paid = { run: 0, rest: 0 };

  /** `cluster` is at its namespace's expense. */
  constructor(
    public request: WaitRequest,
    readonly cluster: Cluster,
  ) {}

  /** Room has been made for it, and its spec has yet to be fetched again. */
  get awaitsSpec(): boolean {
    return this.tooLarge !== undefined && this.#paid.run > 0;
  }

  update(request: WaitRequest): void {
    const { generation } = request.metadata;
    const step = generation - this.request.metadata.generation;
    if (step !== 0 || !this.hash) {
      const hash = specHash(request.spec);
      // A generation that was skipped may have had any spec.
      if (step !== 1 || hash !== this.hash) this.sameSpecSince = generation;
      // Only a run that goes on keeps its room.
      if (hash !== this.hash) this.release();
      this.hash = hash;
      this.#cost = costOf(request.spec);
    }
    this.version = versionOf(request);
    this.receivedAt = this.cluster.clock.now();
    this.reason = blockingReason(request);
    this.recorded = authorOf(request.metadata);
    this.ended = hasEnded(request, this.hash);
    if (this.ended) this.release();
    this.tooLarge = this.ended ? undefined : this.makeRoom();
    this.request = slim(this.ended ? remains(request) : request);
    if (this.tooLarge) this.request.spec = outline(request.spec);
    // A status is always held, since writes are changes to it.
    const rest = jsonBytes({ ...this.request, spec: undefined });
    this.cluster.tenant.add(rest - this.#paid.rest);
    this.#paid.rest = rest;
  }

  /** Has its namespace pay for its run, unless it has. Returns why not, if that does not fit. */
  makeRoom(): LookError | undefined {
    const refusal = this.#paid.run > 0 ? undefined : this.cluster.tenant.take(this.#cost, NEEDS);
    if (!refusal) this.#paid.run ||= this.#cost;
    return refusal;
  }

  release(): void {
    this.cluster.tenant.add(-this.#paid.run - this.#paid.rest);
    this.#paid = { run: 0, rest: 0 };
  }
}

/** The bytes that an open request is charged for its spec and its run. */
function costOf(spec: Spec): number {
  const targets = listAt(spec, "targets");
  const names = targets.flatMap(target => listAt(target, "resource", "names"));
  return (
    jsonBytes(spec) +
    WEIGHT.run +
    WEIGHT.expressionByte * expressionBytes(spec) +
    WEIGHT.target * (targets.length + (spec.release ? 1 : 0)) +
    WEIGHT.name * names.length
  );
}

/** Without the labels, annotations and owners that nothing reads. */
function slim({ metadata, spec, status }: WaitRequest): WaitRequest {
  const label = metadata.labels?.[CACHE_ID_LABEL];
  const overrider = spec.override && metadata.annotations?.[OVERRIDER_ANNOTATION];
  return {
    apiVersion: API_VERSION,
    kind: WAIT_REQUESTS.kind,
    metadata: {
      name: metadata.name,
      namespace: metadata.namespace,
      uid: metadata.uid,
      resourceVersion: metadata.resourceVersion,
      generation: metadata.generation,
      creationTimestamp: metadata.creationTimestamp,
      deletionTimestamp: metadata.deletionTimestamp,
      labels: label ? { [CACHE_ID_LABEL]: label } : undefined,
      annotations: overrider ? { [OVERRIDER_ANNOTATION]: overrider } : undefined,
    },
    spec,
    status,
  };
}

/** Enough of a spec to show its targets as Pending, and to time it out, cancel it or expire it. */
function outline(spec: Spec): Spec {
  return { ...spec, targets: (spec.targets ?? []).map(({ name }) => ({ name })) };
}

/** Enough of a request with a final verdict to label it, announce it and expire it. */
function remains({ spec, status, ...request }: WaitRequest): WaitRequest {
  return {
    ...request,
    spec: { ...spec, targets: [] },
    status: status && { ...status, targets: undefined, conditions: status.conditions?.slice(0, 1) },
  };
}
