// The walk from an object that is not ready down to what is at the bottom of it. Pure: it goes as
// far as what has been fetched allows, and says what else it wants.
import { uniqBy } from "ramda";
import { textAt } from "../../base/json";
import { isTerminating, kindOf, nameOf, namespaceOf, uidOf } from "../identity";
import { BUDGET } from "../idle";
import { judgeReady } from "../ready";
import type { Related } from "../related";
import type { Result } from "../result";
import { SERVICE_LABEL } from "../services";
import { isRequest, refOf, type Cause, type Fault } from "./cause";
import { podSelector } from "./current-pods";
import { belowApplication, belowFlux, isFlux } from "./inventories";
import { ownFault } from "./own-fault";
import { belowOwner, belowWorkload } from "./owners";
import { belowRequest } from "./requests";
import { belowClaim, belowPod } from "./scheduling";
import { belowAutoscaler, belowSelector } from "./selectors";
import type { Visit, Want, World } from "./world";

const MOST_DEPTH = 16;
/** Below one object. The worst are kept. */
const MOST_CAUSES = 50;
/** The object has no pods yet, or those of a version that is not the one meant. */
const NOTHING_BELOW = ["StaleStatus", "Suspended"];

const BELOW = new Map<string, (visit: Visit) => Cause[]>([
  ["Pod", belowPod],
  ["PersistentVolumeClaim", belowClaim],
  ["Service", belowSelector],
  [BUDGET, belowSelector],
  ["HorizontalPodAutoscaler.autoscaling", belowAutoscaler],
  ["Application.argoproj.io", belowApplication],
  ["WaitRequest.waitrequest.dev", belowRequest],
]);

/** Walks over one state of the world, from any number of objects. Each object is visited once. */
export class Walk {
  /** What has yet to be fetched, with repeats. Fetch it, and walk anew. */
  readonly wants: Want[] = [];
  /** What could not be read, with repeats. */
  readonly unread: { want: Want; refused: string }[] = [];
  readonly #world: World;
  readonly #found = new Map<string, Cause[]>();
  readonly #path = new Set<string>();

  constructor(world: World) {
    this.#world = world;
  }

  /** Whether it is ready. */
  judge(object: unknown): Result {
    const world = this.#world;
    const [userRules, definition] = [world.userRules, world.definitionOf?.(object)];
    const context = { named: true, ignoreGeneration: false, userRules, definition };
    return judgeReady(object, { ...context, related: this.#relatedTo(object) }).result;
  }

  /** Worst first. None if it is ready, unless the caller knows that it `blocks`, and how. */
  causesOf(object: unknown, blocks?: Result): Cause[] {
    const id = idOf(object);
    if (this.#path.has(id) || this.#path.size >= MOST_DEPTH) return [];
    const key = `${id} ${blocks?.reason ?? ""}`;
    const known = this.#found.get(key);
    if (known) return known;
    const result = blocks ?? this.judge(object);
    this.#path.add(id);
    const causes = result.state === "Met" ? [] : this.#visit(object, result);
    this.#path.delete(id);
    this.#found.set(key, causes);
    return causes;
  }

  #visit(object: unknown, result: Result): Cause[] {
    const ref = refOf(object);
    // A request's own message quotes others, which may quote it in turn.
    const phase = textAt(object, "status", "phase") ?? "not started";
    const step = { object: ref, message: isRequest(ref) ? phase : result.message };
    const here = (fault: Fault): Cause => ({
      id: `${idOf(object)} ${fault.reason}`,
      object: ref,
      count: 1,
      path: [step],
      ...fault,
    });
    const visit: Visit = {
      object,
      result,
      here,
      world: this.#world,
      read: want => this.read(want),
      cameFrom: other => this.#path.has(idOf(other)),
      down: (other, blocks) =>
        this.causesOf(other, blocks).map(cause => ({ ...cause, path: [step, ...cause.path] })),
    };
    const causes = below(visit).sort((a, b) => b.weight - a.weight);
    if (causes.length === 0) return [here(ownFault(visit))];
    return uniqBy(cause => cause.id, causes).slice(0, MOST_CAUSES);
  }

  /** Undefined if they have not been read, or may not be. */
  read(want: Want): readonly unknown[] | undefined {
    const answer = this.#world.read(want);
    if (!answer) this.wants.push(want);
    else if ("refused" in answer) this.unread.push({ want, refused: answer.refused });
    else return answer;
    return undefined;
  }

  #relatedTo(object: unknown): Related | undefined {
    if (kindOf(object) !== "Service") return undefined;
    const [namespace, selector] = [namespaceOf(object), podSelector(object)];
    const query = { selector: { matchLabels: { [SERVICE_LABEL]: nameOf(object) } } };
    const slices = this.read({ kind: "EndpointSlice.discovery.k8s.io", namespace, query });
    const pods = selector && this.read({ kind: "Pod", namespace, query: { selector } });
    return { endpointSlices: slices?.slice(), pods: pods?.slice() };
  }
}

function below(visit: Visit): Cause[] {
  const { object, result } = visit;
  const kind = kindOf(object);
  if (isTerminating(object) && kind !== "Pod") return [];
  // Flux leaves status.observedGeneration behind for as long as a new spec fails.
  if (isFlux(object)) return belowFlux(visit);
  if (NOTHING_BELOW.includes(result.reason)) return [];
  return (BELOW.get(kind) ?? (podSelector(object) ? belowWorkload : belowOwner))(visit);
}

function idOf(object: unknown): string {
  return uidOf(object) ?? `${kindOf(object)} ${namespaceOf(object)} ${nameOf(object)}`;
}
