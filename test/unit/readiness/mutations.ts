// Changes to a healthy object, after which it must not be Met unless its rule has a waiver.
import { assocPath, dissoc, map, uniqBy } from "ramda";
import { at, listAt, textAt } from "../../../capabilities/base/json";
import { check } from "../../../capabilities/readiness/custom/checks";
import { compileChecks } from "../../../capabilities/readiness/custom/compile";
import { SUMMARIES } from "../../../capabilities/readiness/custom/contradictions";
import {
  conditionUses,
  fieldUses,
  waivesField,
} from "../../../capabilities/readiness/custom/defaults";

interface Mutation {
  what: string;
  object: unknown;
  /** Any of these excuses it. */
  waivers: string[];
}

const NEW_WORD = "Unheard";

/** The checks that this object meets, each with the status or the part that it is put to. */
function readsOf(rule, code, object) {
  const reads = [];
  const trace = leaf =>
    check("", subject => void reads.push({ leaf, part: at(subject, "status") }));
  for (const each of compileChecks(rule.checks, code, trace)) each(object);
  return reads.filter(({ part }) => part);
}

function replaced(value, old, next) {
  if (value === old) return next;
  return value && typeof value === "object"
    ? map(inner => replaced(inner, old, next), value)
    : value;
}

function withCondition(part, type: string, change: object) {
  const all = listAt(part, "conditions");
  const found = all.findLast(each => at(each, "type") === type) as object;
  const others = all.filter(each => at(each, "type") !== type);
  return { ...part, conditions: [...others, { type, ...found, ...change }] };
}

function ofConditions(object, { leaf, part }): Mutation[] {
  const uses = conditionUses(leaf).filter(({ type }) => {
    const published = listAt(part, "conditions").some(each => at(each, "type") === type);
    return published || !("isFirstOf" in leaf);
  });
  return uses.flatMap(({ type, status, reasons }) => {
    const mutation = (what, change) => ({
      what: `${type}${what}`,
      object: replaced(object, part, withCondition(part, type, change)),
      waivers: [`condition=${type}`],
    });
    const unknown = mutation("=Unknown", { status: "Unknown", reason: NEW_WORD });
    const reason = mutation(" with a new reason", { ...(status && { status }), reason: NEW_WORD });
    return reasons.length > 0 ? [unknown, reason] : [unknown];
  });
}

function ofField(object, part, path: string, waivers: string[]): Mutation {
  const next = assocPath(path.split(".").slice(1), NEW_WORD, part);
  return {
    what: `a new word in ${path}`,
    object: replaced(object, part, next),
    waivers: [path, ...waivers],
  };
}

export function mutationsOf(rule, code, object): Mutation[] {
  const reads = readsOf(rule, code, object);
  const all = [
    ...reads.flatMap(read => ofConditions(object, read)),
    ...reads.flatMap(({ leaf, part }) =>
      fieldUses(leaf).map(({ path }) => ofField(object, part, path, [])),
    ),
    ...SUMMARIES.filter(path => textAt(object, ...path.split("."))).map(path =>
      ofField(object, object.status, path, ["contradictions"]),
    ),
    {
      what: "Degraded=True",
      object: {
        ...object,
        status: withCondition(object.status, "Degraded", { status: "True", reason: NEW_WORD }),
      },
      waivers: ["condition=Degraded", "contradictions"],
    },
    { what: "no status", object: dissoc("status", object), waivers: ["status"] },
    {
      what: "a newer generation",
      object: assocPath(["metadata", "generation"], (object.metadata.generation ?? 1) + 1, object),
      waivers: ["generation"],
    },
  ];
  const waived = Object.keys(rule.waives ?? {});
  return uniqBy(({ object }) => JSON.stringify(object), all).filter(
    ({ waivers }) => !waivers.some(key => waived.includes(key) || waivesField(waived, key)),
  );
}
