import type { z } from "zod";
import type { Clock } from "../base/clock";
import type { Permission } from "../kube/access-review";
import type { Caller } from "../kube/client";
import type { Cluster } from "../kube/cluster";
import type { Discovery } from "../kube/discovery";
import type { Cause } from "../readiness/causes/cause";
import type { RuleSet } from "../readiness/custom/rule-set";
import type { Release } from "../readiness/release";
import type { Result } from "../readiness/result";
import type { Leftovers } from "./job/leftovers";
import type { Observation } from "./observation";
import type { FairLimiter } from "./shared/fair-limiter";
import type { References, SecretCheck } from "./shared/references";

/** One look is cut off after this long, unless its type says otherwise. */
export const LOOK_LIMIT = 10_000;
/** For a look that only the run's deadline ends. */
export const NO_LIMIT = 2 ** 31 - 1;

/** Something wrong with a spec. `field` is relative to the part that was checked. */
export interface FieldError {
  field: string;
  message: string;
}

export interface Scope {
  /** The request's namespace. */
  namespace: string;
  cluster: Cluster;
  /** Whether probes may dial the operator's own host. */
  allowLoopback: boolean;
  /** What the user says `ready` means for custom kinds. */
  userRules?: RuleSet;
  /** Set for a command line. It holds the objects of -f and -k, if there are any. */
  release?: Release;
  /** Set for a wait in the caller's own process. */
  leftovers?: Leftovers;
}

/** The stored request, for a target that creates something on its behalf. */
export interface Owner {
  uid: string;
  /** It refuses once this replica may have lost its Lease. */
  client: Caller;
  /** What the API server holds of a target's `Observer.memory`. */
  storedMemory(index: number): string | undefined;
}

export interface AccessScope {
  namespace: string;
  discovery: Pick<Discovery, "resolve">;
}

/** What the engine asks of one look. */
export interface Look {
  /** Aborts when the look is cut off, or its wait ends, is cancelled or is deleted. */
  signal: AbortSignal;
  /** A shared reply serves only if it was asked for at or after this, on the monotonic clock. */
  notBefore: number;
  /** A streak rests on it, so every earlier change must be delivered before it is answered. */
  catchUp: boolean;
  /** The verdict waits for it, so it is not put off to spare a service. */
  urgent: boolean;
}

export interface LookScope extends Scope, Look {
  clock: Clock;
  references: References;
  /** Reports that a reply came from a call that was sent at another time than this look began. */
  onSharedReply(askedAt: number): void;
  /** Reports that the look waits for its turn. */
  onQueued?(why: string): void;
  /** Reports what a long look is doing. */
  onBusy?(doing: Result): void;
}

/** Whether a request's author has a right, and until when that answer stands, on the monotonic clock. */
export type Review = (permission: Permission) => Promise<{ refusal?: string; until: number }>;

/** What the walk to a root cause reads with. */
export interface WalkScope extends Pick<Scope, "cluster" | "userRules"> {
  /** See `World.home`. */
  home?: string;
  /** The stored request that waits, if there is one. */
  self?: { namespace: string; name: string };
  /** Without it, the reader is the author. */
  review?: Review;
}

export interface ObserverScope<Seen> extends Scope, WalkScope {
  /** Of the run, in epoch milliseconds. */
  startTime: number;
  /** Of the target, in the spec. */
  index: number;
  owner?: Owner;
  /** Rejects unless a new review shows that the author still has the target's rights. */
  reviewAgain?(): Promise<void> | undefined;
  /** What `Observer.memory` was before a restart. */
  memory?: string;
  /** How many characters `Observer.memory` may have. */
  memoryRoom: number;
  /** Without it, any version of a Secret may be used. */
  checkSecret?: SecretCheck;
  /** Reports a change that arrived unasked. */
  observed(observation: Observation<Seen>): void;
  /** Reports that only a look can tell how things stand now. */
  unsynced(): void;
}

/** A member of a set that is not met. */
export interface Blocker extends Result {
  /** Its name, after `namespace/` in a set that spans namespaces. */
  key: string;
}

/** Of the objects that a target stands for. */
export interface Count {
  met: number;
  total: number;
  /** Their namespace, unless it is the request's own. */
  elsewhere?: string;
}

/** Sees one target, for one run. */
export interface Observer<Seen> {
  /** Rejects if it could not look. */
  look(look: Look): Promise<Observation<Seen>>;
  /** Every change will be reported unasked, so the target need not be polled. */
  readonly hasSynced: boolean;
  /** Detail for the message is still on its way. No success waits for it. */
  readonly explaining?: boolean;
  /** A better default name, once one is known. */
  readonly label?: string;
  /** Of a set: all that block, worst first. The message names only a few. */
  readonly blockers?: Blocker[];
  /** What is at the bottom of the objects that block, worst first. */
  readonly causes?: Cause[];
  readonly count?: Count;
  /** False if its spec's `namespace` means nothing, or is not yet known to. */
  readonly namespaced?: boolean;
  /** Set if it looks in another cluster than the request's. Every message then says so. */
  readonly clusterName?: string;
  /** What must survive a restart. */
  readonly memory?: string;
  /** Set if the latest look had to wait for its turn. It says why. */
  readonly queued?: string;
  /** What a long look is doing. Status shows it until there is a first answer. */
  readonly busy?: Result;
  /** What is wrong with the server that it asks. Status adds it while the target is pending. */
  readonly trouble?: string;
  /** Why its watch fails. Polling makes up for that, but cannot show that a state has held. */
  readonly watchTrouble?: string;
  /** Work with side effects is under way between its looks. */
  readonly hasBegun?: boolean;
  /** Its run is taking a step, as it does after each write of its status. */
  onStep?(): void;
  /** The answer to the last look has been taken in, and is no longer held. */
  judged?(): void;
  close(): void;
}

interface Common<Spec, Seen> {
  schema: z.ZodType<Spec>;
  /** The default name, like `Deployment/api`. */
  label(spec: Spec): string;
  /** What the schema cannot refuse. */
  problems(spec: Spec): FieldError[];
  /** What the author must be allowed. */
  access(spec: Spec, scope: AccessScope): Permission[] | Promise<Permission[]>;
  /** The first field that shows more of an object than how it stands, with what it does. */
  reveals?(spec: Spec): FieldError | undefined;
  /**
   * The spec with `$(release)` filled in, as text, wherever this type takes it. What is left is refused.
   * The result is checked again, and it may throw SyntaxProblem: that release then does not fit.
   */
  withRelease?(spec: Spec, release: string): Spec;
  /** Whether its results can have an `alarm`, for `failureThreshold` to count. The spec may be unchecked. */
  hasAlarm?(spec: Spec): boolean;
  /** Its message has a measured value, so status follows it only once a minute. */
  messageMoves?: true;
  /**
   * A look does work that may be unsafe to do early or twice. Under All it starts once the targets
   * without side effects are met. Once it is met, it stays so with no further look.
   */
  hasSideEffects?: true;
  /** Pure. */
  judge(spec: Spec, seen: Seen): Result;
}

/** A target that has to be asked. */
export interface PolledType<Spec, Seen> extends Common<Spec, Seen> {
  /** All I/O. "Not there" is a value; a throw is "could not look", and backs off. */
  observe(spec: Spec, scope: LookScope): Promise<Seen>;
  /** Where its looks queue. The limit runs from when one gets its turn. */
  limiter?: FairLimiter;
  limit?: number;
}

/** A target whose changes come to us. */
export interface WatchedType<Spec, Seen> extends Common<Spec, Seen> {
  watch(spec: Spec, scope: ObserverScope<Seen>): Observer<Seen>;
}

export type TargetType<Spec, Seen> = PolledType<Spec, Seen> | WatchedType<Spec, Seen>;
