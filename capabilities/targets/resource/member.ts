import type { KubeObject } from "../../cluster/objects";
import { met, pending, type Verdict } from "../verdict";
import { judgeObject, type Tests } from "./object";

/** What is remembered about one name, across restarts. */
export interface Recollection {
  /** The object first seen under it. */
  uid: string;
}

export interface Judgement {
  /** Undefined when the name is no member of the set. */
  verdict?: Verdict;
  recollection?: Recollection;
}

/** The verdict on one name, given what is there now and what was there before. Pure. */
export function judgeMember(
  object: KubeObject | undefined,
  recollection: Recollection | undefined,
  tests: Tests,
): Judgement {
  if (tests.goal.type === "delete" && tests.named) {
    if (!object) return { verdict: met("Deleted", "does not exist"), recollection };
    const first = recollection ?? { uid: object.metadata.uid };
    const replaced = first.uid !== object.metadata.uid;
    const verdict = replaced
      ? met("Replaced", "deleted, and replaced by a new object")
      : judgeObject(object, tests);
    return { verdict, recollection: first };
  }
  if (object) return { verdict: judgeObject(object, tests) };
  return tests.named ? { verdict: pending("NotFound", "not found") } : {};
}
