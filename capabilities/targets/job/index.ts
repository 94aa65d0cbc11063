import type { Result } from "../../readiness/result";
import type { WatchedType } from "../target";
import { JobObserver } from "./observer";
import { jobSchema, type JobSpec } from "./schema";

export const job: WatchedType<JobSpec, Result> = {
  schema: jobSchema,
  label: ({ cronJob }) => `job/${cronJob}`,
  problems: () => [],
  access: ({ cronJob }, { namespace }) => [
    { verb: "get", group: "batch", resource: "cronjobs", namespace, names: [cronJob] },
    { verb: "create", group: "batch", resource: "jobs", namespace },
  ],
  withRelease: (spec, release) => ({ ...spec, release }),
  hasSideEffects: true,
  watch: (spec, scope) => new JobObserver(spec, scope),
  judge: (_, result) => result,
};
