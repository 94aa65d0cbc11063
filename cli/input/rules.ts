// The files that --rules names.
import { at } from "../../capabilities/base/json";
import { errorText } from "../../capabilities/base/text";
import { ruleSet, type Project, type RuleSet } from "../../capabilities/readiness/custom/rule-set";
import { parseRules } from "../../capabilities/readiness/custom/rules-file";
import { crdsAmong } from "../../capabilities/readiness/judgement";
import { parseObjects } from "./read-objects";
import { inputsOf } from "./sources";

export interface Rules {
  /** Unset if only CRDs were given. */
  userRules?: RuleSet;
  /** By the `Kind.group` that each defines. */
  crds: [string, unknown][];
}

/** Throws at the first fault, with the file, its line and the fix. */
export async function readRules(
  { rules, recursive }: { rules?: string[]; recursive?: boolean },
  { takesCrds = false } = {},
): Promise<Rules> {
  const files: Project[] = [];
  const crds: Rules["crds"] = [];
  function take(text: string, name: string): void {
    const objects = manifestsIn(text, name);
    if (!objects) files.push({ ...parseRules(text, { beside: files }), project: name });
    else if (takesCrds) crds.push(...crdsAmong(objects));
    else throw new Error("it holds Kubernetes objects: give a file that starts with rules:");
  }
  for (const input of inputsOf({ filename: rules, recursive })) {
    const before = files.length + crds.length;
    for (const { name, read } of await input.sources().catch(blame(input.name))) {
      await read()
        .then(text => take(text, name))
        .catch(blame(name));
    }
    if (files.length + crds.length === before)
      throw new Error(`--rules: ${input.name} holds no CustomResourceDefinition and no rules`);
  }
  return { userRules: files.length > 0 ? ruleSet(files) : undefined, crds };
}

/** Undefined for any other text, so that a slip in a rules file is reported as one. */
function manifestsIn(text: string, name: string): unknown[] | undefined {
  if (!text.includes("apiVersion")) return undefined;
  const objects = parseObjects(text, name).map(({ value }) => value);
  return objects.every(object => at(object, "apiVersion")) ? objects : undefined;
}

function blame(name: string): (error: unknown) => never {
  return error => {
    throw new Error(`--rules: ${name}: ${errorText(error)}`, { cause: error });
  };
}
