// A Continuous WaitRequest's success stands only while an operator renews it, and an override until it ends.
import { at, isRecord, listAt, textAt } from "../base/json";
import { kindOf, uidOf } from "./identity";
import { withNote, type Result } from "./result";

const UNCONFIRMED = "no operator has confirmed its success";
const WHILE_WAITING: Record<string, string> = { Ready: "False", Reconciling: "True" };

function isWaitRequest(object: unknown): boolean {
  return kindOf(object) === "WaitRequest.waitrequest.dev";
}

/** In epoch milliseconds. Undefined unless the object is a request that is Succeeded for a time. */
export function successExpiresAt(object: unknown): number | undefined {
  if (!isWaitRequest(object) || textAt(object, "status", "phase") !== "Succeeded") return undefined;
  const until = textAt(object, "status", "validUntil");
  if (until === undefined && textAt(object, "spec", "mode") !== "Continuous") return undefined;
  return Date.parse(until ?? "") || -Infinity;
}

/** Whether it is a request whose success lasts only while its source names the same release. */
export function succeededForARelease(object: unknown): boolean {
  const follows = isWaitRequest(object) && at(object, "spec", "release", "from") !== undefined;
  return follows && textAt(object, "status", "phase") === "Succeeded";
}

/** A backup tool restores a status under a new UID. A cacheID starts with the UID that it was written for. */
function isRestoredSuccess(object: unknown): boolean {
  if (!isWaitRequest(object) || textAt(object, "status", "phase") !== "Succeeded") return false;
  const [writtenFor = "", write] = textAt(object, "status", "cacheID")?.split(".") ?? [];
  return write !== undefined && uidOf(object)?.startsWith(writtenFor) === false;
}

/** The object as every test must see it at `now`: a success that has expired, or is not its own, is Waiting. */
export function asOf<T>(object: T, now: number): T {
  if (now < (successExpiresAt(object) ?? Infinity) && !isRestoredSuccess(object)) return object;
  const until = textAt(object, "status", "validUntil");
  const wasOverridden = at(listAt(object, "status", "conditions")[0], "reason") === "Overridden";
  const ended = wasOverridden ? " since its override ended" : ", which expired";
  const message =
    Date.parse(until ?? "") <= now ? `${UNCONFIRMED}${ended} at ${until}` : UNCONFIRMED;
  const conditions = listAt(object, "status", "conditions")
    .filter(isRecord)
    .map(condition => ({
      ...condition,
      status: WHILE_WAITING[String(condition.type)] ?? condition.status,
      reason: "Waiting",
      message,
    }));
  const targets = listAt(object, "status", "targets")
    .filter(isRecord)
    .map(target => ({ ...target, state: "Pending", reason: "Unconfirmed", message }));
  const status = {
    ...(at(object, "status") as object),
    ...{ phase: "Waiting", message, conditions, targets, progress: `0/${targets.length}` },
    completionTime: undefined,
  };
  return JSON.parse(JSON.stringify({ ...object, status })) as T;
}

/** Says why a test saw Waiting where kubectl shows Succeeded. `object` is from `asOf`. */
export function withExpiry<R extends Result>(result: R, object: unknown): R {
  const message = isWaitRequest(object) ? textAt(object, "status", "message") : undefined;
  const untold = message?.startsWith(UNCONFIRMED) && !result.message.includes(UNCONFIRMED);
  return untold ? { ...result, ...withNote(result, message) } : result;
}
