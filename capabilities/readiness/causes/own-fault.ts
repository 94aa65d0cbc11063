// What is said of an object below which the walk finds nothing.
import { isEmpty } from "ramda";
import { at, listAt, numberAt, textAt } from "../../base/json";
import { clip } from "../../base/text";
import { conditionsOf, describeCondition } from "../../expr/conditions";
import { contradicts } from "../custom/contradictions";
import { isCustom, isTerminating, kindOf } from "../identity";
import type { Fault } from "./cause";
import { podSelector } from "./current-pods";
import { eventsOf, lastEvent, lastWarning } from "./events";
import { WEIGHT } from "./pod";
import type { Visit } from "./world";

const NO_STATUS = "nothing has written its status: is its controller running?";
/** Reasons of a goal that says nothing of how the object stands. */
const OWN_TEST = /NotMet$/;

export function ownFault(visit: Visit): Fault {
  const { object, result } = visit;
  const isBalanced =
    result.reason === "NoAddress" || kindOf(object) === "Ingress.networking.k8s.io";
  const events = hasTellingEvents(object) || isBalanced ? eventsOf(visit, !isBalanced) : [];
  const event = lastWarning(object, events) ?? (isBalanced ? lastEvent(object, events) : undefined);
  const repeats = events.some(
    it => at(it, "type") === "Warning" && (numberAt(it, "count") ?? 0) > 1,
  );
  const lasts = result.state === "Failed" || kindOf(object) === "Node" || (isBalanced && repeats);
  const notes = [
    ...otherConditions(visit),
    unlessSaid(event, result.message),
    lacksStatus(visit) ? NO_STATUS : undefined,
  ];
  return {
    reason: result.reason,
    message: [result.message, ...notes].filter(Boolean).join("; "),
    passing: !lasts,
    weight: lasts ? WEIGHT.broken : WEIGHT.starting,
    since: sinceOf(object),
  };
}

/** Many controllers record a condition's error as an Event too, behind another opening. */
function unlessSaid(event: string | undefined, message: string): string | undefined {
  return event && message.includes(event.slice(-40)) ? undefined : event;
}

/** A workload's Events are about scaling, and the built-in kinds with no status have none. */
function hasTellingEvents(object: unknown): boolean {
  if (isTerminating(object) || podSelector(object) || kindOf(object) === "Node") return false;
  return isCustom(object) || at(object, "status") !== undefined;
}

function lacksStatus({ object, result }: Visit): boolean {
  if (!isCustom(object) || isTerminating(object) || OWN_TEST.test(result.reason)) return false;
  const status = at(object, "status") ?? {};
  // Flux's CRDs, among others, give that field a default.
  const onlyDefault =
    numberAt(status, "observedGeneration") === -1 && Object.keys(status).length === 1;
  return isEmpty(status) || onlyDefault;
}

/** A summary like Ready=False often leaves the error itself to another condition, such as Synced. */
function otherConditions({ object, result }: Visit): string[] {
  if (!isCustom(object) || result.reason === "StaleStatus") return [];
  const generation = numberAt(object, "metadata", "generation");
  return conditionsOf(object)
    .filter(each => (each.observedGeneration ?? generation) === generation)
    .filter(
      each => contradicts(each) || (each.status === "False" && /Err|Fail/.test(each.reason ?? "")),
    )
    .filter(({ message }) => message && !result.message.includes(message.slice(0, 60)))
    .slice(0, 2)
    .map(each => clip(describeCondition(each), 300));
}

/** When it last changed for the worse, as near as it says. */
export function sinceOf(object: unknown): string | undefined {
  const changes = listAt(object, "status", "conditions")
    .filter(each => textAt(each, "status") !== "True" || /Fail/.test(textAt(each, "type") ?? ""))
    .flatMap(each => textAt(each, "lastTransitionTime") ?? []);
  return (
    textAt(object, "metadata", "deletionTimestamp") ??
    changes.sort().at(-1) ??
    textAt(object, "metadata", "creationTimestamp")
  );
}
