// The checks and tests in code that any rules file can use with `named`.
import { at, listAt, numberAt, textAt } from "../../base/json";
import { conditionsOf, describeCondition } from "../../expr/conditions";
import { pending, type Result } from "../result";
import { staleConditions, unobserved } from "../staleness";
import { check, is, predicate, valueAt, type Check } from "./checks";

/**
 * For controllers that put each outcome at the end of the list, and leave the earlier ones as they
 * were.
 */
export const lastIsReady = check("its last condition is Ready", object =>
  is("Ready")({
    metadata: at(object, "metadata"),
    status: { conditions: listAt(object, "status", "conditions").slice(-1) },
  }),
);

/** Its controller has written `status.observedGeneration`, which may be all that it writes. */
export const observed = check("status.observedGeneration is set", unobserved);

/** For kinds whose conditions and counts may all be missing from a healthy status. */
export const reported = check("its controller has reported", object =>
  valueAt(object, "status.observedGeneration") !== undefined || conditionsOf(object).length > 0
    ? undefined
    : pending("NotReady", "its controller has not reported on it yet"),
);

/** For an optional status whose conditions are all good when True, under names that vary. */
export const everyConditionTrue = check("every condition, if any, is True", object =>
  conditionsOf(object).length > 0
    ? is(...conditionsOf(object).map(({ type }) => type))(object)
    : undefined,
);

/** For an optional status whose conditions all name a fault. */
export const noConditionTrue = check("no condition is True", object => {
  const fault = conditionsOf(object).find(({ status }) => status === "True");
  return fault && pending("NotReady", describeCondition(fault));
});

export const hasConditions = check("it has conditions", object =>
  conditionsOf(object).length > 0 ? undefined : pending("NotReady", "it has no conditions yet"),
);

/** A controller may rewrite only some of its conditions after an edit, so the newest one counts. */
export const conditionsCurrent = check("its newest condition is current", object => {
  const stamped = conditionsOf(object).filter(c => c.observedGeneration !== undefined);
  const verdicts = stamped.map(condition => staleConditions(object, [condition]));
  return verdicts.every(Boolean) ? verdicts[0] : undefined;
});

const VERDICTS = ["Accepted", "ResolvedRefs", "Programmed"];

/** Policy controllers, such as Kuadrant's, add entries that hold only conditions of their own. */
function givesVerdict(entry: unknown): boolean {
  return conditionsOf(entry).some(({ type }) => VERDICTS.includes(type));
}

function outOfDate(entry: unknown): Result | undefined {
  const verdicts = conditionsOf(entry).filter(({ type }) => VERDICTS.includes(type));
  return staleConditions(entry, verdicts);
}

/** Controllers fill in defaults, and some add or drop the section or the port. */
function sameParent(route: unknown, a: unknown, b: unknown): boolean {
  const agree = (read: (ref: unknown) => unknown): boolean =>
    read(a) === undefined || read(b) === undefined || read(a) === read(b);
  return (
    textAt(a, "name") === textAt(b, "name") &&
    agree(ref => textAt(ref, "kind")) &&
    agree(ref => textAt(ref, "namespace") || textAt(route, "metadata", "namespace")) &&
    agree(ref => textAt(ref, "sectionName") || undefined) &&
    agree(ref => numberAt(ref, "port"))
  );
}

/** Puts `objection` to the answers of each parent in the spec, each shaped as an object. */
function eachParent(says: string, objection: (answers: unknown[]) => Result | undefined): Check {
  return check(says, route => {
    for (const ref of listAt(route, "spec", "parentRefs")) {
      const answers = listAt(route, "status", "parents")
        .filter(entry => sameParent(route, ref, at(entry, "parentRef")))
        .map(status => ({ metadata: at(route, "metadata"), status }))
        .filter(givesVerdict);
      const result = objection(answers);
      if (!result) continue;
      const name = [textAt(ref, "name"), textAt(ref, "sectionName")].filter(Boolean).join("/");
      return { ...result, message: `parent ${name}: ${result.message}` };
    }
    return undefined;
  });
}

export const parentsCurrent = eachParent("each parent's answer is current", answers =>
  answers.every(outOfDate) ? outOfDate(answers[0]) : undefined,
);

// A parent that does not exist, or whose controller has not answered, is absent from the status.
export const parentsAnswered = eachParent("each of spec.parentRefs has answered", answers =>
  answers.length > 0 ? undefined : pending("NotReady", "it has not answered yet"),
);

export const namesParents = predicate(
  "it names parents",
  route => listAt(route, "spec", "parentRefs").length > 0,
);

// The entry of a former parent, or of a controller that is gone, may never be removed.
export const currentAnswer = predicate(
  "it is a current answer",
  entry => givesVerdict(entry) && !outOfDate(entry),
);
