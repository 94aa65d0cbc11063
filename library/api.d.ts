// The package's types. They use no other package's, not even Node's or the DOM's.
import type { WaitSpec, WaitStatus } from "./schema";

/** The part of an `AbortSignal` that is used. */
export interface Signal {
  readonly aborted: boolean;
  readonly reason?: unknown;
  addEventListener(type: "abort", listener: () => void): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

export interface WaitOptions {
  /** For targets that name none. Default: the context's, the pod's, or `default`. */
  namespace?: string | undefined;
  /** Ends the wait as Cancelled. */
  signal?: Signal | undefined;
  /** Called with each new status that the targets give, the verdict included. What it throws is ignored. */
  onProgress?: ((status: WaitStatus) => unknown) | undefined;
  /** The path of a kubeconfig. Default: `$KUBECONFIG`, `~/.kube/config`, or the pod's account. */
  kubeconfig?: string | undefined;
  /** Default: the kubeconfig's current context. */
  context?: string | undefined;
  /** What ready means for custom kinds: a list of rules, or the text of a rules file. */
  rules?: string | readonly object[] | undefined;
}

/** What `waitFor` rejects with. After an abort, `cause` is the signal's reason. */
export declare class WaitError extends Error {
  constructor(status: WaitStatus, options?: { cause?: unknown });
  readonly name: "WaitError";
  /** Its phase is Failed, TimedOut or Cancelled. */
  readonly status: WaitStatus;
}

/** Runs a wait in this process. Resolves on Succeeded, and otherwise rejects with a `WaitError`. */
export declare function waitFor(spec: WaitSpec, options?: WaitOptions): Promise<WaitStatus>;

export interface JudgeOptions {
  /** The goal, as in `resource.for`. Default: `ready`. */
  for?: string | undefined;
  /** Tests that say which version of the object is meant. */
  when?: readonly string[] | undefined;
  /** Tests that make the object Failed. */
  failOn?: readonly string[] | undefined;
  /** As for `waitFor`. The list may also hold CustomResourceDefinitions, for their annotations. */
  rules?: string | readonly object[] | undefined;
  /** Adds `rule` and `check`. */
  explain?: boolean | undefined;
}

export interface Judgement {
  kind: string;
  namespace?: string;
  name: string;
  state: "Met" | "Pending" | "Failed";
  /** Why, in CamelCase. */
  reason: string;
  /** Why, in words. */
  message: string;
  /** The rule that judged the object. */
  rule?: string;
  /** The check that held it. */
  check?: string;
}

/** Judges one object, with no cluster. Throws a TypeError for a bad argument. */
export declare function judge(object: object, options?: JudgeOptions): Judgement;
