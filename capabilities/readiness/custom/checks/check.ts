// What a check is, and how checks are combined.
import type { Result } from "../../result";
import type { Related } from "../../related";

/** Returns what holds an object back, or undefined. An object that no check holds back is Met. */
type Objection = (object: unknown, related?: Related) => Result | undefined;

/** `says` is what must be so, as the table of kinds and `judge --explain` show it. */
export type Check = Objection & { says: string };

export type Predicate = ((object: unknown) => boolean) & { says: string; isTest: true };

export type Scalar = string | number | boolean;

export const either = (words: Scalar[]): string => words.join(" or ");

export function check(says: string, objection: Objection): Check {
  const named: Objection = (object, related) => objection(object, related);
  return Object.assign(named, { says });
}

export function predicate(says: string, holds: (object: unknown) => boolean): Predicate {
  return Object.assign((object: unknown) => holds(object), { says, isTest: true as const });
}

export function anyOf(...tests: Predicate[]): Predicate {
  const says = `(${tests.map(test => test.says).join(", or ")})`;
  return predicate(says, object => tests.some(test => test(object)));
}

export function allOf(...tests: Predicate[]): Predicate {
  const says = tests.map(test => test.says).join(" and ");
  return predicate(says, object => tests.every(test => test(object)));
}

export function not(test: Predicate): Predicate {
  return predicate(`not (${test.says})`, object => !test(object));
}

export function all(...checks: Check[]): Check {
  return check(checks.map(({ says }) => says).join(", "), (object, related) => {
    for (const next of checks) {
      const result = next(object, related);
      if (result) return result;
    }
    return undefined;
  });
}

export function when(test: Predicate, then: Check, otherwise?: Check): Check {
  const branches = `${then.says || "nothing more"}${otherwise ? `; otherwise ${otherwise.says}` : ""}`;
  return check(`(if ${test.says}: ${branches})`, (object, related) =>
    (test(object) ? then : otherwise)?.(object, related),
  );
}
