// Checks each part of a command line as the same part of a request would be, and words it for flags.
import { omit } from "ramda";
import { readSettings, targetProblems, type Plan } from "../../capabilities/api/plan";
import { command } from "../../capabilities/targets/command";
import type { FieldError } from "../../capabilities/targets/target";
import { flagOf } from "./flags";
import type { Line, Target } from "./wait-line";

const FLAGS = [
  "for",
  "when",
  "failOn",
  "minCount",
  "atLeast",
  "selector",
  "fieldSelector",
  "query",
  "cel",
  "key",
  "status",
  "bodyContains",
  "expect",
];

export function checkSettings(settings: Line["settings"]): Omit<Plan, "targets"> {
  const read = readSettings(settings);
  if ("problems" in read)
    refuse(read.problems.map(({ field, message }) => `${flagOf(field)}: ${message}`));
  return read.settings;
}

/** `source` is the word or the manifest that the target came from. */
export function checkTarget(target: Target, source: string): Target {
  const problems = target.command
    ? command.problems(target.command)
    : targetProblems(checkable(target));
  if (problems.length > 0) refuse(problems.map(problem => worded(problem, source)));
  return target;
}

/** Each name was checked by itself, and here there may be more of them than a request holds. */
function checkable(target: Target): Target {
  const { resource } = target;
  if (!resource?.names || resource.names.length <= 1_000) return target;
  return { resource: { ...omit(["names"], resource), all: true } };
}

function worded({ field, message }: FieldError, source: string): string {
  const [, name = ""] = field.split(/[.[]/);
  return `${FLAGS.includes(name) ? flagOf(name) : source}: ${message}`;
}

function refuse(problems: string[]): never {
  throw new Error(problems.join("; "));
}
