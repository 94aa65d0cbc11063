import { clip } from "../../base/text";
import { selectorWithRelease } from "../../expr/release";
import { selectorText } from "../../expr/selector";
import type { Permission } from "../../kube/access-review";
import { mayRead } from "../shared/access";
import { FairLimiter } from "../shared/fair-limiter";
import type { AccessScope, PolledType } from "../target";
import { judgeExec, observeExec, type ExecSeen } from "./exec";
import { observeFile } from "./file";
import { judgeFile, type FileSeen } from "./judge-file";
import {
  execProblems,
  execSchema,
  fileProblems,
  fileSchema,
  type ExecSpec,
  type FileSpec,
  type Place,
} from "./schema";
import { EXEC_LIMIT } from "./session";

const bounds = { limiter: new FairLimiter({ total: 256, perNamespace: 32 }), limit: EXEC_LIMIT };

export const exec: PolledType<ExecSpec, ExecSeen> = {
  ...bounds,
  schema: execSchema,
  label: spec => `exec/${podLabel(spec)}`,
  problems: execProblems,
  withRelease,
  access: mayExec,
  reveals: () => ({ field: "namespace", message: "runs a command in a pod" }),
  observe: observeExec,
  judge: judgeExec,
};

export const file: PolledType<FileSpec, FileSeen> = {
  ...bounds,
  schema: fileSchema,
  label: spec => `file/${podLabel(spec)}:${clip(spec.path)}`,
  problems: fileProblems,
  withRelease,
  access: (spec, scope) => [
    ...mayExec(spec, scope),
    ...mayRead(scope, "secrets", spec.copyFrom?.secret),
    ...mayRead(scope, "configmaps", spec.copyFrom?.configMap),
  ],
  reveals: () => ({ field: "namespace", message: "opens a file in a pod" }),
  observe: observeFile,
  judge: judgeFile,
};

function withRelease<Spec extends Place>(spec: Spec, release: string): Spec {
  return { ...spec, selector: selectorWithRelease(spec.selector, release) };
}

function mayExec(place: Place, scope: AccessScope): Permission[] {
  const pods = { group: "", resource: "pods", namespace: place.namespace ?? scope.namespace };
  const exec = { ...pods, verb: "create", subresource: "exec" };
  return place.pod ? [{ ...exec, names: [place.pod] }] : [exec, { ...pods, verb: "list" }];
}

function podLabel({ pod, selector }: Place): string {
  return clip(pod ?? selectorText(selector ?? {}));
}
