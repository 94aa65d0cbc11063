// The option `rules`. A bundle runs this module at its first use.
import { at } from "../../capabilities/base/json";
import { errorText } from "../../capabilities/base/text";
import { ruleSet, type Project, type RuleSet } from "../../capabilities/readiness/custom/rule-set";
import { checkRules, faultText, parseRules } from "../../capabilities/readiness/custom/rules-file";

const NAME = "options.rules";

/** The result shares nothing with `given`. Objects with an `apiVersion` are left to the caller. */
export function readRules(given: string | readonly unknown[]): RuleSet {
  const file = typeof given === "string" ? fromText(given) : fromList(given);
  return ruleSet([{ ...file, project: NAME }]);
}

function fromText(text: string): Project {
  if (/^[^\n]*\.(ya?ml|json)$/.test(text))
    throw new TypeError(`${NAME}: give the file's text, not its path`);
  try {
    return parseRules(text);
  } catch (error) {
    throw new TypeError(`${NAME}: ${errorText(error)}`, { cause: error });
  }
}

function fromList(list: readonly unknown[]): Project {
  const places = [...list.keys()].filter(index => !at(list[index], "apiVersion"));
  const found = checkRules({ rules: places.map(index => list[index]) });
  if (!("fix" in found)) return found;
  const [, index, ...rest] = found.path;
  const path = [NAME, places[Number(index)]!, ...rest];
  throw new TypeError(faultText({ path, fix: found.fix }));
}
