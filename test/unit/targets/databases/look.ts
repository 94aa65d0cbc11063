import { targetProblems } from "../../../../capabilities/api/plan";
import { systemClock } from "../../../../capabilities/base/clock";
import { couldNotLook } from "../../../../capabilities/readiness/result";
import { TARGET_TYPES } from "../../../../capabilities/targets/registry";

/**
 * One look at a valid spec, as "State Reason: message". `objects` are Secrets and ConfigMaps.
 * Looks with one `clock` remember each other's refused logins.
 */
export async function look(
  typeName,
  spec,
  {
    objects = {},
    signal = new AbortController().signal,
    clock = { ...systemClock },
    namespace = "shop",
  } = {},
) {
  const problems = targetProblems({ [typeName]: spec });
  if (problems.length > 0) return `Invalid ${problems[0].field}: ${problems[0].message}`;
  const type = TARGET_TYPES[typeName];
  const read = async (_, name) =>
    new Map(Object.entries<string>(objects[name]).map(([key, text]) => [key, Buffer.from(text)]));
  const scope = { namespace, clock, allowLoopback: true, signal, references: { read } };
  const { state, reason, message } = await type
    .observe(spec, scope)
    .then(seen => type.judge(spec, seen), couldNotLook);
  return `${state} ${reason}: ${message}`;
}
