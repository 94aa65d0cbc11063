import type { Fault } from "./faults";
import type { Smoke } from "./jobs";
import type { Releases } from "./releases";
import { isPolled, type Thing } from "./things";

/** All that happens to the operator in one seed. Times are true milliseconds. */
export interface Scenario {
  theme: string;
  things: Thing[];
  requests: Request[];
  followers: Follower[];
  faults: Fault[];
  releases?: Releases;
  smoke?: Smoke;
  replicas: number;
  firstVersion: bigint;
  pageSize: number;
}

/** A gated pod, a Once request or a Continuous one, which names a gate. */
export interface Follower {
  name: string;
  kind: "pod" | "request" | "gate";
  /** The request `gate`, or a follower that is a gate itself. */
  on: string;
  createdAt: number;
}

export interface Target {
  /** One or more names, or the members that a live set ever has. */
  things: Thing[];
  set?: { name: string; by: "selector" | "all"; minCount: number; atLeast?: number };
  /** With it, its one thing is bad while that is pending. */
  failureThreshold?: number;
}

export interface Request {
  name: string;
  createdAt: number;
  targets: Target[];
  require: "All" | "Any" | "InOrder";
  continuous: boolean;
  timeout: number;
  interval: number;
  stableFor: number;
  threshold: number;
  edits: Edit[];
  closeAfter?: number;
  /** In order. Each replaces the one before, and one with no `until` only ends that. */
  overrides?: { at: number; until?: number }[];
}

export const EDIT_KINDS = ["runId", "undone", "cancel", "ttl", "recreate", "restore"] as const;

export interface Edit {
  at: number;
  /** `undone` changes runId and changes it back. `restore` recreates it with its old status. */
  kind: (typeof EDIT_KINDS)[number] | "overrule";
}

/** How long a target must stay true. */
export function holdOf({ stableFor, threshold, interval }: Request): number {
  return Math.max(stableFor, (threshold - 1) * interval);
}

export function isWatched({ things }: Target): boolean {
  return !things.some(isPolled);
}

export function specOf(request: Request): Record<string, unknown> {
  return {
    targets: request.targets.map((target, index) => ({ name: `t${index}`, ...targetSpec(target) })),
    require: request.require,
    mode: request.continuous ? "Continuous" : "Once",
    timeout: `${request.timeout}ms`,
    interval: `${request.interval}ms`,
    stableFor: `${request.stableFor}ms`,
    successThreshold: request.threshold,
    ...(request.closeAfter && { closeAfter: `${request.closeAfter}ms` }),
  };
}

function targetSpec({ things, set, failureThreshold }: Target): object {
  const { kind, name } = things[0] as Thing;
  if (failureThreshold) {
    const prometheus = { url: `http://${name}`, query: name, max: 0 };
    const resource = { kind, name, failOn: ["jsonpath={.status.availableReplicas}=0"] };
    return { failureThreshold, ...(kind === "Probe" ? { prometheus } : { resource }) };
  }
  if (kind === "Probe") return { tcp: { address: `${name}:80` } };
  if (kind === "Cloud") return { eks: { region: "eu-west-1", cluster: name } };
  if (!set) {
    const names = things.map(thing => thing.name);
    return { resource: names.length > 1 ? { kind, names } : { kind, name } };
  }
  const { minCount, atLeast } = set;
  const members =
    set.by === "all" ? { all: true } : { selector: { matchLabels: { set: set.name } } };
  return {
    resource: { kind, namespace: set.name, ...members, minCount, ...(atLeast && { atLeast }) },
  };
}
