import { at, isRecord, listAt, textAt } from "../base/json";
import { conditionsOf, describeCondition, type Condition } from "../expr/conditions";
import { firstObjection, type Finding } from "./custom/apply";
import { attached, describeField, each, failsOn, notPaused, valueAt } from "./custom/checks";
import { vetoes } from "./custom/vetoes";
import { met, pending, type Result } from "./result";
import { staleConditions } from "./staleness";

// Words that mean trouble or unfinished work, at the end of a condition type or as a whole phase.
const TROUBLE =
  "Degraded|Failed|Failing|Failure|Errors?|Errored|Invalid|Unhealthy|Unavailable|NotReady|Fallback|" +
  "Pending|Reconciling|Progressing|InProgress|Creating|Provisioning|Initializing|Updating|" +
  "Upgrading|Deleting|Terminating|Paused|Suspended|Stopped|Stalled";
const BAD_WHEN_TRUE = new RegExp(`^(?!No[A-Z]|Not(?!Ready)[A-Z]).*(${TROUBLE})$`);
const BAD_WHEN_FALSE = /^(Synced|Available|Healthy|Reconciled|Accepted|Valid|Succeeded|.+Ready)$/;
const BAD_WORD = new RegExp(`^(${TROUBLE}|Unknown|Red|Yellow)$`, "i");
const GOOD_WORD = /^(Succeeded|Successful|Completed)$/i;
/** Modes that a controller may never have had reason to report on, as KEDA does. */
const MODE = /(Paused|Suspended|Fallback)$/;
/** Words of a phase that agree with Ready=True. */
const SETTLED = new RegExp(
  "^(ready|running|runnable|healthy|green|ok|online|live|active|available|normal|stable|steady|" +
    "good|true|operational|serving|listening|idle|use|succe(eded|ss|ssful|ssfully)|completed?|done|" +
    "finished|created|exists|present|provisioned|deployed|installed|applied|configured|initialized|" +
    "started|updated|upgraded|reconciled|processed|sync|synced|synchronized|current|bound|attached|" +
    "associated|allocated|assigned|connected|established|registered|joined|enabled|accepted|" +
    "admitted|approved|valid|validated|verified|issued|published|programmed|scheduled|managed|" +
    "pass(ed|ing)|working|activated|loaded|resolved|mounted|linked|imported|generated|built|" +
    "claimed|reserved|open|unsealed|primary|leader|follower|replica|standby)$",
  "i",
);
/** Good only as the whole phrase: WarmingUp is not. */
const SETTLED_PHRASE = /^(up|uptodate|inservice|insync|inuse)$/i;
const NEGATION = new RegExp(
  `^(not|no|non|never|out|partial|partially|waiting|starting|setting|scaling|backing|unknown|lost|${TROUBLE})$`,
  "i",
);
const PAST = /history|^last|^previous|^recent/i;
const PART_DEPTH = 5;
const SUMMARIES = ["status.phase", "status.state", "status.status", "status.health"];

function contradicts({ type, status, reason = "" }: Condition): boolean {
  if (status !== "True") {
    const doubtful = status !== "False" && BAD_WHEN_TRUE.test(type) && !MODE.test(type);
    return (
      (doubtful || BAD_WHEN_FALSE.test(type)) && !/Disabled|Not(Required|Enabled)/.test(reason)
    );
  }
  // Controllers that copy a Deployment leave Progressing=True once they have finished.
  if (type === "Progressing" && reason === "NewReplicaSetAvailable") return false;
  return BAD_WHEN_TRUE.test(type);
}

function summaryLike(object: unknown, word: RegExp): string | undefined {
  return SUMMARIES.find(path => word.test(String(valueAt(object, path))));
}

/** A summary in words that are not known to be good, such as `CrashLooping` or `NotInSync`. */
function unsettledSummary(object: unknown): string | undefined {
  return SUMMARIES.find(path => {
    const words = textAt(object, ...path.split("."))?.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g);
    if (!words || SETTLED_PHRASE.test(words.join(""))) return false;
    return !words.some(word => SETTLED.test(word)) || words.some(word => NEGATION.test(word));
  });
}

/** A part of the status, such as one member or stage, whose own phase is bad. */
function troubledPart(part: unknown, path: string, depth: number): string | undefined {
  const phase = textAt(part, "phase");
  if (phase && BAD_WORD.test(phase)) return `${path}.phase is ${phase}`;
  if (depth === 0 || !(isRecord(part) || Array.isArray(part))) return undefined;
  for (const [key, child] of Object.entries(part)) {
    if (PAST.test(key)) continue;
    const found = troubledPart(
      child,
      isRecord(part) ? `${path}.${key}` : `${path}[${key}]`,
      depth - 1,
    );
    if (found) return found;
  }
  return undefined;
}

function contradiction(object: unknown, conditions: Condition[]): Result | undefined {
  const condition = conditions.find(contradicts);
  if (condition) return pending("NotReady", describeCondition(condition));
  const unready = at(object, "status", "ready") === false;
  const path = unready ? "status.ready" : unsettledSummary(object);
  const why = path
    ? describeField(object, path)
    : troubledPart(at(object, "status"), "status", PART_DEPTH);
  return why ? pending("NotReady", why) : undefined;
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
  const contradicted = contradiction(object, conditions);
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
  const blocker = unready
    ? pending("NotReady", describeCondition(unready))
    : contradiction(object, conditions);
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
