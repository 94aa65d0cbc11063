import { compileCel } from "../../../expr/cel";
import { pending } from "../../result";
import { check, type Check } from "./check";

/** The expression is true. One that reads a missing field, or cannot be judged, is not. */
export function cel(source: string, message: string): Check {
  const program = compileCel(source, ["metadata", "spec", "status"]);
  return check(source.trim().replace(/\s+/g, " "), object => {
    const outcome = program.evaluate(object);
    if (outcome.type === "answer") return outcome.holds ? undefined : pending("NotReady", message);
    const why = ("detail" in outcome && outcome.detail) || outcome.problem;
    return pending("NotReady", `${message} (${why})`);
  });
}
