import { azureVM } from "./azure";
import { dryRun } from "./dry-run";
import { eks } from "./eks";
import { exec, file } from "./pod";
import { dns } from "./dns";
import { grpc } from "./grpc";
import { http } from "./http";
import { job } from "./job";
import { mysql } from "./mysql";
import { postgres } from "./postgres";
import { prometheus } from "./prometheus";
import { redis } from "./redis";
import { tcp } from "./tcp";
import { resource } from "./resource";
import { time } from "./time";

/** Every target type, under the field that selects it. */
export const TARGET_TYPES = {
  resource,
  eks,
  azureVM,
  exec,
  file,
  http,
  tcp,
  dns,
  grpc,
  postgres,
  mysql,
  redis,
  prometheus,
  dryRun,
  job,
  time,
};

export type TargetTypeName = keyof typeof TARGET_TYPES;

export const TARGET_TYPE_NAMES = Object.keys(TARGET_TYPES) as TargetTypeName[];
