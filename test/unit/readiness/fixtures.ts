// Reads a project's fixtures.yaml, whose form docs/add-a-rule.md explains. They are model-written
// from the project's source, and model-labelled.
import { readFileSync } from "node:fs";
import { assocPath, mergeDeepRight } from "ramda";
import { parse } from "yaml";
import { isRecord } from "../../../capabilities/base/json";
import { judgeObject } from "../../../capabilities/readiness/object";

export const fileOf = (folder: string, name: string) =>
  new URL(`../../../capabilities/readiness/projects/${folder}/${name}`, import.meta.url);

export interface Fixture {
  sort: "healthy" | "alsoHealthy" | "stale" | "broken";
  why: string;
  object;
  related?;
  state: string;
  says?: string;
}

/** `Type=Status`, then `:Reason` and `@generation` if it has them. */
function condition(text: string) {
  const [, type, status, reason, generation] =
    /^([^=]+)=(\w+)(?::([^@]+))?(?:@(\d+))?$/.exec(text) ?? [];
  if (!type) throw new Error(`write the condition ${text} like Ready=False:Reason@2`);
  const stamp = generation && { observedGeneration: Number(generation) };
  return { type, status, ...(reason && { reason }), ...stamp };
}

function expanded(value, key = "") {
  if (Array.isArray(value)) {
    const short = item => typeof item === "string" && /conditions$/i.test(key);
    return value.map(item => (short(item) ? condition(item) : expanded(item)));
  }
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([at, inner]) => [at, expanded(inner, at)]));
}

/** A key of `change` may be a dotted path. A list or a null replaces what was there. */
function changed(object, change = {}) {
  return Object.entries(expanded(change)).reduce(
    (result, [path, value]) => mergeDeepRight(result, assocPath(path.split("."), value, {})),
    object,
  );
}

function refuseOthers(others: object) {
  const [key] = Object.keys(others);
  if (key) throw new Error(`a fixture has no field ${key}`);
}

export function fixturesOf(folder: string): Fixture[] {
  const entries = parse(readFileSync(fileOf(folder, "fixtures.yaml"), "utf8"), { merge: true });
  return entries.flatMap(({ healthy, related, alsoHealthy, stale, broken, ...others }) => {
    refuseOthers(others);
    const base = changed(
      healthy.metadata ? {} : { metadata: { name: "a", generation: 2 } },
      healthy,
    );
    const sorts = { healthy: [{ why: "healthy" }], alsoHealthy, stale, broken };
    return Object.entries(sorts).flatMap(([sort, variants]) =>
      (variants ?? []).map(({ why, says, state, with: change, related: own, ...rest }) => {
        refuseOthers(rest);
        const usual = /healthy/i.test(sort) ? "Met" : "Pending";
        const object = changed(base, change);
        return {
          sort,
          why,
          object,
          related: expanded(own ?? related),
          state: state ?? usual,
          says,
        };
      }),
    );
  });
}

export const judge = (object, related?) =>
  judgeObject(object, { goal: { type: "ready" }, named: true, ignoreGeneration: false, related });
