import { dissocPath } from "ramda";
import type { Timer } from "../../base/clock";
import type { KubeObject } from "../../kube/objects";
import { describeCauses, type Cause } from "../../readiness/causes/cause";
import { isTerminating } from "../../readiness/identity";
import { judgeReady } from "../../readiness/ready";
import { pending, withNote, type Result } from "../../readiness/result";
import { RootCauseWatcher } from "../resource/root-cause-watcher";
import type { WalkScope } from "../target";
import { DELETED, endedBeforeDeletion } from "./removed";

/** A failure is final, and so is its message, so it waits this long for the walk to name a pod. */
const WALK_PATIENCE = 2_000;
const AS_NAMED = { named: true, ignoreGeneration: false, definition: undefined };

/** Judges one Job as it changes, and adds the pod that is to blame. */
export class JobJudge {
  /** Worst first. */
  causes: Cause[] = [];
  readonly #walk: RootCauseWatcher;
  /** A Job deletes its pods when it passes its deadline, or gives up restarting them. */
  #lastOfPods: Cause[] = [];
  #timer?: Timer;
  #isOverdue = false;

  constructor(
    private readonly scope: WalkScope,
    private readonly changed: () => void,
  ) {
    this.#walk = new RootCauseWatcher(scope, changed);
  }

  get loading(): boolean {
    return this.#walk.loading;
  }

  judge(seen: KubeObject): Result {
    this.causes = [];
    // Its pods are being stopped, so how they exit no longer says how the test went.
    if (isTerminating(seen) && !endedBeforeDeletion(seen)) return DELETED;
    // After its TTL a Job lingers until its pods have gone. How it ended stands.
    const job = isTerminating(seen) ? dissocPath(["metadata", "deletionTimestamp"], seen) : seen;
    const { result } = judgeReady(job, AS_NAMED);
    if (result.state === "Met") return result;
    this.#walk.follow(job, result);
    const { causes, refusal } = this.#walk;
    const ofPods = causes.filter(it => it.path.length > 1 && it.reason !== "Terminating");
    if (ofPods.length > 0) this.#lastOfPods = ofPods;
    const hasFailed = result.state === "Failed";
    this.causes = hasFailed && this.#lastOfPods.length > 0 ? this.#lastOfPods : causes;
    const notes = [
      ...describeCauses(this.causes),
      refusal && `cannot look for the cause: ${refusal}`,
    ];
    const whole = notes.filter(it => it && !result.message.includes(it)).reduce(withNote, result);
    return hasFailed && this.#awaitsWalk() ? pending(whole.reason, whole.message) : whole;
  }

  close(): void {
    this.scope.cluster.clock.cancel(this.#timer);
    this.#walk.close();
  }

  #awaitsWalk(): boolean {
    this.#timer ??= this.scope.cluster.clock.after(WALK_PATIENCE, () => {
      this.#isOverdue = true;
      this.changed();
    });
    return this.loading && !this.#isOverdue;
  }
}
