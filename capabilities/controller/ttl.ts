import { isOverridden } from "../api/override";
import { currentPhase, requestPath, type WaitRequest } from "../api/wait-request";
import { withLatest, type WriterContext } from "../status/known-requests";
import type { HeldRequest } from "./held-request";

/** Lets the verdict's Event go first. */
const DELAY = 100;

/** Deletes a request `ttlSecondsAfterFinished` after its verdict, unless it is edited first. */
export class TtlDeleter {
  /** Each verdict's place on the monotonic clock, fixed when it is first seen. */
  readonly #verdicts = new WeakMap<HeldRequest, { completionTime: string; at: number }>();

  constructor(private readonly context: WriterContext) {}

  /** Returns when to call it again. The TTL runs from a verdict that is stored, so that nobody misses it. */
  reconcile(held: HeldRequest): number {
    const { request } = held;
    const { clock, requests, queue } = this.context;
    const { uid, namespace, generation, deletionTimestamp } = request.metadata;
    const ttl = request.spec.ttlSecondsAfterFinished;
    const completionTime =
      ttl !== undefined && currentPhase(request) && request.status?.completionTime;
    if (!completionTime || deletionTimestamp || isOverridden(request.status)) return Infinity;
    let verdict = this.#verdicts.get(held);
    if (verdict?.completionTime !== completionTime) {
      const age = Math.max(0, clock.wall() - Date.parse(completionTime));
      this.#verdicts.set(held, (verdict = { completionTime, at: clock.now() - age }));
    }
    const expiry = verdict.at + ttl * 1000;
    if (expiry > clock.now()) return expiry;
    // A new release starts a run without an edit.
    const stands = ({ metadata, status }: WaitRequest): boolean =>
      metadata.generation === generation && status?.completionTime === completionTime;
    const task = (): Promise<void> =>
      withLatest(requests, uid, async latest => stands(latest) && this.#delete(latest));
    queue.add(`expire ${uid}`, task, { delay: DELAY, namespace });
    return Infinity;
  }

  #delete(request: WaitRequest): Promise<unknown> {
    const { uid, resourceVersion } = request.metadata;
    const body = {
      apiVersion: "v1",
      kind: "DeleteOptions",
      preconditions: { uid, resourceVersion },
    };
    return this.context.client.call({ method: "DELETE", path: requestPath(request), body });
  }
}
