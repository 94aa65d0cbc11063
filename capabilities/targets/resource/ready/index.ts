import { at } from "../../../lang/json";
import type { Verdict } from "../../verdict";
import { kindOf } from "../identity";
import { BUILT_IN_RULES, exists } from "./built-ins";
import { customRule } from "./custom";
import { generic } from "./generic";
import type { Circumstances } from "./rule";

export function judgeReady(object: unknown, circumstances: Circumstances): Verdict {
  const kind = kindOf(object);
  const statusless = circumstances.statusless && at(object, "status") === undefined;
  const rule = BUILT_IN_RULES.get(kind) ?? (statusless ? exists : (customRule(kind) ?? generic));
  return rule(object, circumstances);
}
