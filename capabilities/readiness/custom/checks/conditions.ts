// Checks of `status.conditions`.
import { conditionsOf, describeCondition, type Condition } from "../../../expr/conditions";
import { failed, pending, type Result } from "../../result";
import { staleConditions } from "../../staleness";
import { all, check, either, predicate, when, type Check, type Predicate } from "./check";

export function publishes(type: string): Predicate {
  return predicate(`it publishes ${type}`, object =>
    conditionsOf(object).some(condition => condition.type === type),
  );
}

/** Each of `types` is among `conditions`, True, and written for this generation. */
function unmet(object: unknown, conditions: Condition[], types: string[]): Result | undefined {
  const read = conditions.filter(({ type }) => types.includes(type));
  const blocker = read.find(({ status }) => status !== "True");
  const missing = types.find(type => !read.some(condition => condition.type === type));
  const stale = staleConditions(object, read);
  if (stale) return stale;
  if (blocker) return pending("NotReady", describeCondition(blocker));
  if (!missing) return undefined;
  const others = conditions.map(describeCondition).join(", ");
  return pending("NotReady", `no ${missing} condition yet${others && `; it has ${others}`}`);
}

/** These conditions are True. */
export function is(...types: string[]): Check {
  return check(types.join(", "), object => unmet(object, conditionsOf(object), types));
}

/** These conditions are True if they are published at all. */
export function isIfPresent(...types: string[]): Check {
  const present = all(...types.map(type => when(publishes(type), is(type))));
  return check(`${types.join(", ")} if published`, present);
}

/** None of these conditions is True. */
export function isNot(...types: string[]): Check {
  return check(`not ${either(types)}`, object => {
    const found = conditionsOf(object).find(c => types.includes(c.type) && c.status === "True");
    return found && pending("NotReady", describeCondition(found));
  });
}

function conditionIn(
  object: unknown,
  type: string,
  status: string,
  reasons: string[],
): Condition | undefined {
  const found = conditionsOf(object).find(c => c.type === type && c.status === status);
  return reasons.length === 0 || reasons.includes(found?.reason ?? "") ? found : undefined;
}

function conditionText(type: string, status: string, reasons: string[]): string {
  return `${type}=${status}${reasons.length > 0 ? ` (${either(reasons)})` : ""}`;
}

/** The condition is in this state, with one of `reasons` if any are given. */
export function shows(type: string, status = "True", ...reasons: string[]): Predicate {
  return predicate(conditionText(type, status, reasons), object =>
    Boolean(conditionIn(object, type, status, reasons)),
  );
}

/** A condition in this state, with one of `reasons` if any are given, holds the object back. */
export function heldBy(type: string, status: string, ...reasons: string[]): Check {
  return check(`not ${conditionText(type, status, reasons)}`, object => {
    const found = conditionIn(object, type, status, reasons);
    return found && pending("NotReady", describeCondition(found));
  });
}

/** A fresh condition in this state, with one of `reasons` if any are given, is terminal. */
export function failsOn(type: string, status = "True", ...reasons: string[]): Check {
  return check(`fails on ${conditionText(type, status, reasons)}`, object => {
    const found = conditionIn(object, type, status, reasons);
    const reason = type === "Stalled" ? type : "TerminalState";
    return found && (staleConditions(object, [found]) ?? failed(reason, describeCondition(found)));
  });
}

/** Gateway API's status for one parent of a route, or one ancestor of a policy. */
export const attached: Check = all(
  is("Accepted"),
  isIfPresent("ResolvedRefs", "Programmed"),
  isNot("PartiallyInvalid"),
);

/** For a condition that was renamed: the first of these types that is published must be True. */
export function isFirstOf(...types: string[]): Check {
  return check(types.join(", or else "), object => {
    const published = conditionsOf(object).map(({ type }) => type);
    return is(types.find(type => published.includes(type)) ?? types[0]!)(object);
  });
}

/** For a condition that has the same status while the work goes on and once it is done. */
export function reasonIs(type: string, ...reasons: string[]): Check {
  return check(`${type}, if published, has reason ${either(reasons)}`, object => {
    const found = conditionsOf(object).find(
      c => c.type === type && !reasons.includes(c.reason ?? ""),
    );
    return found && pending("NotReady", describeCondition(found));
  });
}

/** For a kind whose status is the same whether or not its work succeeded. It is never Met. */
export function reportedElsewhere(where: string): Check {
  return check(`never ready: wait for ${where}`, () =>
    pending("NoReadyCondition", `its status does not show the outcome; wait for ${where}`),
  );
}
