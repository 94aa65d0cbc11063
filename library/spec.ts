// A request's spec, and what only a program may add to it: a command, and a file on this host.
import { resolve } from "node:path";
import * as z from "zod";
import { sizeProblems } from "../capabilities/api/limits";
import { overrideRefusal } from "../capabilities/api/override";
import {
  planSettings,
  planTarget,
  requestProblems,
  withSamples,
  type Plan,
  type PlannedTarget,
} from "../capabilities/api/plan";
import { problemsWith } from "../capabilities/api/release-samples";
import { MOST_TARGETS, specSchema, targetSchema } from "../capabilities/api/spec";
import { command } from "../capabilities/targets/command";
import { localCopy } from "../capabilities/targets/pod/local-copy";
import { localFileProblems, localFileSchema } from "../capabilities/targets/pod/schema";
import { TARGET_TYPE_NAMES } from "../capabilities/targets/registry";
import { under } from "../capabilities/targets/shared/fields";
import type { FieldError } from "../capabilities/targets/target";
import { checked, refuse } from "./checked";

const localTargetSchema = targetSchema.extend({
  file: localFileSchema.optional(),
  command: command.schema
    .optional()
    .describe("A program on this host and its arguments, met when it exits with 0. No shell runs."),
});

export const localSpecSchema = specSchema.extend({
  targets: z
    .array(localTargetSchema)
    .min(1)
    .max(MOST_TARGETS)
    .describe(specSchema.shape.targets.description!),
});

type Target = z.output<typeof localTargetSchema>;

/** Throws a TypeError that names each field at fault. */
export function readLocalSpec(raw: unknown): { plan: Plan; cancelled: boolean } {
  const spec = checked("spec", localSpecSchema, raw);
  refuse(sizeProblems(spec));
  refuse(
    under("spec", [
      ...overrideRefusal(spec),
      ...requestProblems(spec, spec.targets, [...TARGET_TYPE_NAMES, "command"]),
      ...spec.targets.flatMap((target, index) =>
        under(`targets[${index}]`, problemsOf(target, spec.release !== undefined)),
      ),
    ]),
  );
  const plan = withSamples({ ...planSettings(spec), targets: spec.targets.flatMap(planned) });
  return { plan, cancelled: spec.cancel };
}

function problemsOf(target: Target, hasRelease: boolean): FieldError[] {
  if (target.file) return under("file", localFileProblems(target.file));
  return planned(target).flatMap(({ typeName, type, spec }) =>
    under(typeName, problemsWith(type, spec, hasRelease)),
  );
}

function planned(target: Target): PlannedTarget[] {
  const { name, stableFor, successThreshold, file } = target;
  const as = (typeName: "command" | "file", type: unknown, spec: unknown): PlannedTarget[] => [
    { name, stableFor, successThreshold, typeName, type: type as PlannedTarget["type"], spec },
  ];
  if (target.command) return as("command", command, target.command);
  if (!file?.copyFrom?.localPath) return planTarget(target);
  // The program may change its directory during the wait.
  return as("file", localCopy, {
    ...file,
    copyFrom: { localPath: resolve(file.copyFrom.localPath) },
  });
}
