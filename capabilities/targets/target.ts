import type { z } from "zod";
import type { Cluster } from "../cluster/cluster";
import type { Verdict } from "./verdict";

/** Something wrong with a spec. `field` is relative to the part that was checked. */
export interface Problem {
  field: string;
  message: string;
}

export interface Scope {
  /** The request's namespace. */
  namespace: string;
  cluster: Cluster;
}

export interface WatchScope extends Scope {
  /** What `Watch.memory` returned before a restart. */
  memory?: string;
  /** To be called whenever `Watch.cached` may answer differently. */
  changed(): void;
}

/** A target's hold on shared caches, for one run. */
export interface Watch<Seen> {
  /** A live read. "Not there" is a value; a throw is "could not look". */
  observe(): Promise<Seen>;
  /** How things stand, at no cost. Undefined when only a live read can tell. */
  cached(): Seen | undefined;
  /** True while detail for the message is still on its way. It never changes the state. */
  explaining(): boolean;
  /** A better default name, once one is known. */
  label(): string | undefined;
  /** What must survive a restart. */
  memory(): string | undefined;
  close(): void;
}

/** A kind of thing to wait for. Fetch in `observe`, then judge in a pure function. */
export interface TargetType<Spec, Seen> {
  schema: z.ZodType<Spec>;
  /** The default name, like `Deployment/api`. */
  label(spec: Spec): string;
  /** What the schema cannot refuse. */
  problems(spec: Spec): Problem[];
  watch(spec: Spec, scope: WatchScope): Watch<Seen>;
  judge(spec: Spec, seen: Seen): Verdict;
}
