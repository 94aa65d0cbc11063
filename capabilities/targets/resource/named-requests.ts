// What is said of a member that is a WaitRequest. Its message may be about the request that waits on it.
import { at, listAt, textAt } from "../../base/json";
import { clip } from "../../base/text";
import { isRequest, refOf, type Cause, type ObjectRef } from "../../readiness/causes/cause";
import { WEIGHT } from "../../readiness/causes/pod";
import { isOnRequests } from "../../readiness/causes/requests";
import type { NamedResult } from "./tally";

/** As much of a condition's message as a `condition=` test quotes. */
const QUOTED_BYTES = 200;

/** A request's conditions repeat its message. Two that wait on each other would quote it without end. */
export function unnested(member: NamedResult, object: unknown): NamedResult {
  const quoted = isRequest(refOf(object)) && textAt(object, "status", "message");
  if (!quoted) return member;
  const message = member.message
    .replace(`: ${quoted})`, ")")
    .replace(`: ${clip(quoted, QUOTED_BYTES)})`, ")");
  return { ...member, message };
}

/**
 * No walk starts from a failure, so the request's own message has to give the cause. Undefined if
 * that can be quoted whole, since it is about no other request.
 */
export function failedThrough(member: NamedResult, object: unknown): NamedResult | undefined {
  if (!isRequest(refOf(object))) return undefined;
  const statuses = listAt(object, "status", "targets");
  const isRelayed = listAt(object, "spec", "targets").some(
    (target, index) =>
      isOnRequests(at(target, "resource")) && at(statuses[index], "state") !== "Met",
  );
  if (!isRelayed) return undefined;
  const parts = (textAt(object, "status", "message") ?? "").split("; ");
  const bottom = parts.findLast(part => !/^and \d+ more$/.test(part));
  return {
    ...member,
    message: [unnested(member, object).message, bottom].filter(Boolean).join("; "),
  };
}

/** Set if the walk from this member came back to `self`, the request that waits on it. */
export function inCycle(
  member: NamedResult,
  causes: Cause[],
  self: Pick<ObjectRef, "namespace" | "name">,
): NamedResult | undefined {
  const { path } =
    causes.find(
      ({ reason, object, path }) =>
        reason === "Cycle" &&
        [object, path[0]!.object].every(isRequest) &&
        object.name === self.name &&
        object.namespace === self.namespace,
    ) ?? {};
  if (!path) return undefined;
  const names = path.map(({ object }) => {
    const name =
      object.namespace === self.namespace ? object.name : `${object.namespace}/${object.name}`;
    return isRequest(object) ? name : `${object.kind} ${name}`;
  });
  const what = path.length === 1 ? "this request waits on itself" : "these wait on each other";
  const message = `${member.message}; ${what}: ${[self.name, ...names].join(" -> ")}`;
  return { ...member, reason: "Cycle", message, weight: WEIGHT.stuck };
}
