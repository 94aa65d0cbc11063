import type { ClusterFlags } from "../cluster-flags";
import type { InputFlags } from "../input/options";
import type { ReportFlags } from "../report/options";

export interface ForFlags extends ClusterFlags, InputFlags, ReportFlags {
  contexts?: string[];
  selector?: string;
  fieldSelector?: string;
  all?: boolean;
  allNamespaces?: boolean;
  applied?: boolean;
  skip?: string[];
  for?: string[];
  when?: string[];
  failOn?: string[];
  minCount?: number;
  atLeast?: string;
  ignoreGeneration?: boolean;
  rules?: string[];
  query?: string;
  cel?: string;
  key?: string;
  status?: string[];
  header?: string[];
  bodyContains?: string;
  expect?: string;
  cacert?: string;
  insecure?: boolean;
  require?: string;
  timeout?: string;
  interval?: string;
  initialWait?: string;
  stableFor?: string;
  successThreshold?: number;
  printRequest?: boolean;
  showManagedFields?: boolean;
}

/** `failOn` is `--fail-on`. */
export function flagOf(field: string): string {
  return `--${field.replace(/[A-Z]/g, letter => `-${letter.toLowerCase()}`)}`;
}
