import { reject, isNil } from "ramda";
import { errorText } from "../../capabilities/base/text";
import { parseGoal } from "../../capabilities/expr/goal";
import type { ResourceSpec } from "../../capabilities/targets/resource/schema";
import type { ForFlags } from "./flags";

export type Goals = Pick<ResourceSpec, "for" | "alsoFor" | "mustAppear">;

/** Several tests on one object. `source` names where they were written. */
export function goalsOf(texts: string[], source: string): Goals {
  const typeOf = (text: string): string => {
    try {
      return parseGoal(text).type;
    } catch (error) {
      throw new Error(`${source}: ${errorText(error)}`, { cause: error });
    }
  };
  const ofType = (...types: string[]): string[] =>
    texts.filter(text => types.includes(typeOf(text)));
  if (new Set(ofType("ready").map(parseGoal)).size > 1)
    throw new Error(`${source}: give ready or available, not both`);
  const creates = ofType("create").length > 0;
  // Every test but delete waits for the object to exist anyway.
  const [first, ...others] = [
    ...ofType("ready").slice(0, 1),
    ...ofType("condition", "jsonpath", "cel"),
  ];
  if (ofType("delete").length === 0) {
    return reject(isNil, {
      for: first ?? texts[0],
      alsoFor: others.length > 0 ? others : undefined,
    });
  }
  if (first)
    throw new Error(
      `${source}: delete goes only with create, since no other test holds once it is gone`,
    );
  return { for: "delete", ...(creates && { mustAppear: true }) };
}

/** The fields that the flags give to every object. */
export function testsOf(flags: ForFlags): Partial<ResourceSpec> {
  const { when, failOn, ignoreGeneration } = flags;
  return {
    ...reject(isNil, { when, failOn, ignoreGeneration }),
    ...goalsOf(flags.for ?? [], "--for"),
  };
}
