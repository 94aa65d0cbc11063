import { observerIn } from "../remote/observer";
import type { WatchedType } from "../target";
import { resourceAccess, resourceReveals } from "./access";
import { judgeResource, type Seen } from "./judge";
import { resourceLabel } from "./label";
import { ResourceObserver } from "./observer";
import { resourceWithRelease } from "./release";
import { resourceProblems, resourceSchema, type ResourceSpec } from "./schema";

export const resource: WatchedType<ResourceSpec, Seen> = {
  schema: resourceSchema,
  label: resourceLabel,
  problems: resourceProblems,
  access: resourceAccess,
  reveals: resourceReveals,
  withRelease: resourceWithRelease,
  hasAlarm: spec => Boolean(spec.failOn?.length),
  watch: (spec, scope) => observerIn(spec, scope, there => new ResourceObserver(spec, there)),
  judge: judgeResource,
};
