// Statuses that may be about the spec before an edit, with nothing in the object to show it.
import { at, listAt, numberAt, textAt } from "../base/json";
import { mayRead, restsOnConditions } from "../expr/reads";
import { writeTimesOf } from "../kube/objects";
import { unstampedStates } from "./custom/stamps";
import { isCustom, kindOf, nameOf } from "./identity";
import type { Tests } from "./object";
import type { State } from "./result";
import { missedDeadline } from "./workloads";

const UNSTAMPED_GRACE = 5_000;
const DEADLINE_GRACE = 10_000;
/** An edit that the API server dates earlier than this has had its grace, even if clocks differ. */
const RECENT = 30_000;

/** The part of a status that cannot be trusted just after an edit. */
export interface Doubt {
  /** It changes with each edit that is in question. */
  generation: number | string | undefined;
  /** Once this has been rewritten, the controller has answered. */
  part: unknown;
  /** How long the controller is given for that. */
  grace: number;
  /** Whether the object's own times suggest that it has not answered the last edit. */
  unanswered(wall: number): boolean;
  /** The results that are held back, and why. */
  holds: State[];
  message: string;
}

export function doubtAbout(object: unknown, tests: Tests): Doubt | undefined {
  if (tests.ignoreGeneration) return undefined;
  if (kindOf(object) === "Deployment.apps") return oldDeadline(object, tests.related?.configs);
  const bases = isCustom(object) && at(object, "status") ? basesOf(tests) : [];
  if (bases.length === 0) return undefined;
  const holds = unstampedStates(object, tests, { byConditions: !bases.includes("fields") });
  if (holds.length === 0) return undefined;
  return {
    generation: numberAt(object, "metadata", "generation"),
    part: at(object, "status"),
    grace: UNSTAMPED_GRACE,
    unanswered(wall) {
      const { spec = NaN, status = -Infinity } = writeTimesOf(object) ?? {};
      return spec >= status && wall - spec < RECENT;
    },
    holds,
    message: "it was just edited, and its status does not say which spec it is about",
  };
}

/** After a rollback, the controller advances `observedGeneration` before it clears this condition. */
function oldDeadline(deployment: unknown, configs: unknown[] = []): Doubt | undefined {
  const index = missedDeadline(deployment)?.index;
  if (index === undefined) return undefined;
  const condition = listAt(deployment, "status", "conditions")[index];
  const missedAt = Date.parse(textAt(condition, "lastUpdateTime") ?? "");
  const editOf = (object: unknown): number => writeTimesOf(object)?.spec ?? NaN;
  // Its pods may heal on a mended ConfigMap or Secret, with no edit of the Deployment.
  const mended = configs.filter(each => editOf(each) >= missedAt);
  const edited = mended[0] ? `${kindOf(mended[0])}/${nameOf(mended[0])}` : "it";
  return {
    generation: [
      numberAt(deployment, "status", "observedGeneration"),
      ...mended.map(editOf),
    ].join(),
    part: condition,
    grace: DEADLINE_GRACE,
    unanswered: () => mended.length > 0 || editOf(deployment) >= missedAt,
    holds: ["Failed"],
    message: `${edited} was edited after ProgressDeadlineExceeded, which may be about the rollout before`,
  };
}

/** What each test that reads the status rests on. */
function basesOf({
  goal,
  failOn = [],
  alsoFor = [],
  definition,
}: Tests): ("conditions" | "fields")[] {
  const own = goal.type === "ready" ? [definition?.ready ?? goal, definition?.failed] : [goal];
  return [...own, ...alsoFor, ...failOn].flatMap(test => {
    if (test?.type === "ready" || test?.type === "condition") return "conditions";
    if (!test || !("text" in test) || !mayRead(test, "status")) return [];
    return restsOnConditions(test) ? "conditions" : "fields";
  });
}
