// The search of a status for anything that speaks against its sign of readiness.
import { at, isRecord, textAt } from "../../base/json";
import { conditionsOf, describeCondition, type Condition } from "../../expr/conditions";
import { pending, type Result } from "../result";
import { describeField } from "./checks";

// Words that mean trouble or unfinished work, at the end of a condition type or as a whole phase.
const TROUBLE =
  "Degraded|Failed|Failing|Failure|Errors?|Errored|Invalid|Unhealthy|Unavailable|NotReady|Fallback|" +
  "Pending|Reconciling|Progressing|InProgress|Creating|Provisioning|Initializing|Updating|" +
  "Upgrading|Deleting|Terminating|Paused|Suspended|Stopped|Stalled";
export const BAD_WHEN_TRUE = new RegExp(`^(?!No[A-Z]|Not(?!Ready)[A-Z]).*(${TROUBLE})$`);
export const BAD_WHEN_FALSE =
  /^(Synced|Available|Healthy|Reconciled|Accepted|Valid|Succeeded|.*Ready)$/;
const BAD_WORD = new RegExp(`^(${TROUBLE}|Unknown|Red|Yellow)$`, "i");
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
export const SUMMARIES = ["status.phase", "status.state", "status.status", "status.health"];

export function contradicts({ type, status, reason = "" }: Condition): boolean {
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

/** Text in words that are not known to be good, such as `CrashLooping` or `NotInSync`. */
export function isUnsettled(text: string | undefined): boolean {
  const words = text?.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g);
  if (!words || SETTLED_PHRASE.test(words.join(""))) return false;
  return !words.some(word => SETTLED.test(word)) || words.some(word => NEGATION.test(word));
}

/** What a rule accounts for, so that the search passes over it. */
export interface Excuses {
  condition(condition: Condition): boolean;
  field(path: string, value: unknown): boolean;
}

const NO_EXCUSES: Excuses = { condition: () => false, field: () => false };

/** A part of the status, such as one member or stage, whose own phase is bad. */
function troubledPart(
  part: unknown,
  path: string,
  excuses: Excuses,
  depth = PART_DEPTH,
): string | undefined {
  const phase = textAt(part, "phase");
  if (phase && BAD_WORD.test(phase) && !excuses.field(`${path}.phase`, phase)) {
    return `${path}.phase is ${phase}`;
  }
  if (depth === 0 || !(isRecord(part) || Array.isArray(part))) return undefined;
  for (const [key, child] of Object.entries(part)) {
    if (PAST.test(key)) continue;
    const below = isRecord(part) ? `${path}.${key}` : `${path}[${key}]`;
    const found = troubledPart(child, below, excuses, depth - 1);
    if (found) return found;
  }
  return undefined;
}

export function contradiction(object: unknown, excuses = NO_EXCUSES): Result | undefined {
  const condition = conditionsOf(object).find(c => contradicts(c) && !excuses.condition(c));
  if (condition) return pending("NotReady", describeCondition(condition));
  const path = ["status.ready", ...SUMMARIES].find(path => {
    const value = at(object, ...path.split("."));
    const bad = path === "status.ready" ? value === false : isUnsettled(textAt(value));
    return bad && !excuses.field(path, value);
  });
  const why = path
    ? describeField(object, path)
    : troubledPart(at(object, "status"), "status", excuses);
  return why ? pending("NotReady", why) : undefined;
}
