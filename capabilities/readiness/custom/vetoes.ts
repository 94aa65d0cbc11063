// Signs of unfinished work that many APIs share. They only ever hold back an object that would
// otherwise be Met.
import { at, isRecord, numberAt, textAt } from "../../base/json";
import { conditionsOf, generationAt } from "../../expr/conditions";
import { pending, type Result } from "../result";
import { staleConditions } from "../staleness";
import { all, check, describeField, notPaused, type Check } from "./checks";

/** Names under which controllers keep the object's own generation. Others may be a child's. */
const OWN_GENERATION =
  /^(last)?(observed|reconciled|applied|synced|processed|handled|evaluated)(Spec)?Generation$/i;
/** Conditions that are rewritten on every reconcile, so that an old stamp means an unseen edit. */
const RECONCILED = ["Synced", "Reconciled"];

/** Pending if the status keeps the object's generation under another name, and is behind. */
export function ownGenerationBehind(object: unknown): Result | undefined {
  const generation = numberAt(object, "metadata", "generation") ?? 0;
  const status = at(object, "status");
  const behind = Object.keys(isRecord(status) ? status : {})
    .filter(key => key !== "observedGeneration" && OWN_GENERATION.test(key))
    .find(key => (generationAt(status, key) || generation) < generation);
  if (!behind) return undefined;
  const numbers = `generation ${generation}, ${behind} ${generationAt(status, behind)}`;
  return pending("StaleStatus", `status is out of date: ${numbers}`);
}

export function keepsOwnGeneration(object: unknown): boolean {
  const keys = Object.keys(at(object, "status") ?? {});
  return keys.some(key => key !== "observedGeneration" && OWN_GENERATION.test(key));
}

const otherStamps = check("no other generation in its status is behind", object => {
  const reconciled = conditionsOf(object).filter(({ type }) => RECONCILED.includes(type));
  return ownGenerationBehind(object) ?? staleConditions(object, reconciled);
});

const COUNTS = ["readyReplicas", "availableReplicas", "updatedReplicas"];

const counts = check("no replica count in its status is short", object => {
  const wanted = numberAt(object, "spec", "replicas") ?? 0;
  const count = (key: string): number => numberAt(object, "status", key) ?? wanted;
  const short = COUNTS.find(key => count(key) < wanted);
  if (short) return pending("NotReady", `status.${short} is ${count(short)}, wanted ${wanted}`);
  const unavailable = numberAt(object, "status", "unavailableReplicas");
  return unavailable
    ? pending("NotReady", `status.unavailableReplicas is ${unavailable}`)
    : undefined;
});

const VERSION_PAIRS = [
  ["spec.version", "status.version"],
  ["spec.version", "status.currentVersion"],
  ["status.desiredVersion", "status.currentVersion"],
  ["status.targetVersion", "status.currentVersion"],
] as const;

/** `v1.2` and `1.2.3-gke.4` agree. A range, a channel or `latest` cannot be compared. */
function versionsDiffer(wanted = "", running = ""): boolean {
  const a = /^v?(\d+(?:\.\d+)+)(?:[-+][\w.+-]*)?$/.exec(wanted)?.[1]?.split(".");
  const b = /^v?(\d+(?:\.\d+)+)/.exec(running)?.[1]?.split(".");
  return Boolean(a && b && a.some((part, index) => index < b.length && part !== b[index]));
}

const versions = check("it runs the version that is asked for", object => {
  const text = (path: string): string | undefined => textAt(object, ...path.split("."));
  const pair = VERSION_PAIRS.find(([a, b]) => versionsDiffer(text(a), text(b)));
  if (!pair) return undefined;
  const [wanted, running] = pair;
  return pending("NotReady", `${running} is ${text(running)}, but ${wanted} is ${text(wanted)}`);
});

/** `lastError` is not among them: it often outlives the error. */
const ERRORS = ["error", "error.message", "errorMessage", "failureMessage", "failureReason"];

const errors = check("its status has no error field", object => {
  const key = ERRORS.find(path => textAt(object, "status", ...path.split(".")));
  return key ? pending("NotReady", describeField(object, `status.${key}`)) : undefined;
});

const VETOES = { otherStamps, counts, versions, errors };

/**
 * `observedGeneration`: the field of that name is not this object's generation, or a stamp checks it.
 * `paused`: `spec.paused`, `spec.suspend` and their like do not stop it from working.
 */
export type Veto = keyof typeof VETOES | "observedGeneration" | "paused";

export function vetoes(waived: string[] = []): Check[] {
  return Object.entries(VETOES).flatMap(([name, veto]) => (waived.includes(name) ? [] : veto));
}

export function pauseCheck(waived: string[] = []): Check {
  return waived.includes("paused") ? all() : notPaused;
}
