import { listAt } from "../base/json";
import { conditionsOf, describeCondition, type Condition } from "../expr/conditions";
import { firstObjection, type Finding } from "./custom/apply";
import { attached, each, failsOn, notPaused, valueAt } from "./custom/checks";
import {
  BAD_WHEN_FALSE,
  BAD_WHEN_TRUE,
  contradiction,
  contradicts,
  SUMMARIES,
} from "./custom/contradictions";
import { vetoes } from "./custom/vetoes";
import { met, pending, type Result } from "./result";
import { staleConditions } from "./staleness";

const GOOD_WORD = /^(Succeeded|Successful|Completed)$/i;

function summaryLike(object: unknown, word: RegExp): string | undefined {
  return SUMMARIES.find(path => word.test(String(valueAt(object, path))));
}

/**
 * A sign of readiness in an object with no Ready condition. Available alone, or a phase of Ready or
 * Running, does not count: controllers set those before they have finished.
 */
function conventionalSignal(object: unknown, conditions: Condition[]): string | undefined {
  const holds = (type: string, status: string): boolean =>
    conditions.some(condition => condition.type === type && condition.status === status);
  // With no Ready condition to sum them up, every condition must be True, or False if it names
  // trouble.
  const settled = conditions.every(
    ({ type, status }) => status === "True" || (status === "False" && BAD_WHEN_TRUE.test(type)),
  );
  if (!settled) return undefined;
  if (holds("Succeeded", "True")) return "Succeeded=True";
  if (holds("Available", "True") && holds("Progressing", "False") && holds("Degraded", "False")) {
    return "Available=True, Progressing=False, Degraded=False";
  }
  const path = summaryLike(object, GOOD_WORD);
  return path && `${path} is ${valueAt(object, path)}`;
}

function noSignal(object: unknown, conditions: Condition[]): Result {
  const paths = [...SUMMARIES, "status.ready"].filter(path => valueAt(object, path) !== undefined);
  const published = [
    ...conditions.map(c =>
      c.status === "True" && !contradicts(c) ? `${c.type}=True` : describeCondition(c),
    ),
    ...paths.map(path => `${path}=${valueAt(object, path)}`),
  ].join(", ");
  const positive = conditions.filter(({ type }) => !BAD_WHEN_TRUE.test(type));
  const best = positive.find(({ type }) => BAD_WHEN_FALSE.test(type)) ?? positive[0];
  const byField = paths[0] ? `jsonpath={.${paths[0]}}=VALUE` : "create, or a jsonpath= test";
  const test = best ? `condition=${best.type}` : byField;
  return pending(
    "NoReadyCondition",
    `no Ready condition; it publishes ${published || "no conditions yet"}; try for: ${test}`,
  );
}

function withoutReady(object: unknown, conditions: Condition[]): Result {
  const contradicted = contradiction(object);
  // The status that Gateway API prescribes for every vendor's policies.
  if (listAt(object, "status", "ancestors").length > 0) {
    const refused = each("status.ancestors", attached)(object);
    return refused ?? contradicted ?? met("Ready", "accepted by every ancestor");
  }
  const signal = conventionalSignal(object, conditions);
  if (!signal) return noSignal(object, conditions);
  return staleConditions(object, conditions) ?? contradicted ?? met("Ready", signal);
}

function readySignal(object: unknown): Result {
  const conditions = conditionsOf(object);
  const ready = conditions.filter(({ type }) => type === "Ready");
  if (ready.length === 0) return withoutReady(object, conditions);
  const unready = ready.find(({ status }) => status !== "True");
  const blocker = unready ? pending("NotReady", describeCondition(unready)) : contradiction(object);
  return staleConditions(object, ready) ?? blocker ?? met("Ready", "ready");
}

/** For a kind with no rule of its own: a fresh sign of readiness that nothing contradicts. */
export function generic(object: unknown): Finding {
  const halted = firstObjection([notPaused, failsOn("Stalled")], object);
  if (halted) return halted;
  const result = readySignal(object);
  if (result.state !== "Met")
    return { result, check: "a sign of readiness that nothing contradicts" };
  return firstObjection(vetoes(), object) ?? { result };
}
