import { selectorText } from "../../lang/selector";
import { clip } from "../../lang/text";
import { Lane } from "../lane";
import type { PolledType } from "../target";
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

const bounds = { lane: new Lane({ total: 256, perNamespace: 32 }), limit: 60_000 };

export const exec: PolledType<ExecSpec, ExecSeen> = {
  ...bounds,
  schema: execSchema,
  label: spec => `exec/${podLabel(spec)}`,
  problems: execProblems,
  observe: observeExec,
  judge: judgeExec,
};

export const file: PolledType<FileSpec, FileSeen> = {
  ...bounds,
  schema: fileSchema,
  label: spec => `file/${podLabel(spec)}:${clip(spec.path)}`,
  problems: fileProblems,
  observe: observeFile,
  judge: judgeFile,
};

function podLabel({ pod, selector }: Place): string {
  return clip(pod ?? selectorText(selector ?? {}));
}
