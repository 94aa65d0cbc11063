// The release that an object names. Pure.
import { clip } from "../../base/text";
import { OVER_BUDGET, withinBudget } from "../../expr/budget";
import { evaluate } from "../../expr/jsonpath/evaluate";
import type { JsonPath } from "../../expr/jsonpath/parse";
import { printed, shapeOf, ShapeProblem } from "../../expr/jsonpath/values";
import { releaseProblem } from "../../expr/release";
import { kindOf } from "../../readiness/identity";
import { DEFAULT_FINDERS, UNRESOLVED } from "./defaults";
import { NO_DEFAULT } from "./schema";

/** `none`: the source names no release. `unknown`: it may well name the same one as before. */
export type Reading =
  | { type: "known"; release: string }
  | { type: "none" | "unknown"; why: string };

const none = (why: string): Reading => ({ type: "none", why });

export function readRelease(object: unknown, path: JsonPath | undefined): Reading {
  if (!object) return none("not found");
  if (path) return atPath(object, path);
  const find = DEFAULT_FINDERS.get(kindOf(object));
  if (!find) return none(`set spec.release.from.path: ${NO_DEFAULT}`);
  const found = find(object);
  if (found === UNRESOLVED)
    return { type: "unknown", why: "its sync has yet to say which revision it is about" };
  return found ? checked(found, "its revision") : none("its status has no revision yet");
}

function atPath(object: unknown, path: JsonPath): Reading {
  const name = clip(path.text, 160);
  try {
    const found = withinBudget(spend => evaluate(path, object, spend));
    if (!found) return none(`${name} cannot be read: ${OVER_BUDGET}`);
    if (found.length > 1) return none(`${name} matches ${found.length} values, but must match one`);
    const [value = null] = found;
    if (value === null) return none(`${name} has no value`);
    if (typeof value === "object") return none(`${name} is ${shapeOf(value)}, not one value`);
    return checked(printed(value), name);
  } catch (error) {
    if (!(error instanceof ShapeProblem)) throw error;
    return none(`${name} cannot be read: ${error.message}`);
  }
}

function checked(text: string, name: string): Reading {
  const problem = releaseProblem(text);
  return problem ? none(`${name} ${problem}`) : { type: "known", release: text.trim() };
}
