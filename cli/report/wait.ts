import type { Phase, Status } from "../../capabilities/api/status";
import type { Cause } from "../../capabilities/readiness/causes/cause";
import type { Blocker, Count, Scope } from "../../capabilities/targets/target";

export type Whereabouts = Pick<Scope, "cluster" | "namespace">;

/** How one wait stands, whether an operator runs it or this process does. Its text is not yet safe to print. */
export interface Wait {
  /** A request's name. A wait that the command line describes has none. */
  name?: string;
  namespace: string;
  /** `Deleted`: the request went without a verdict. */
  stage: Phase | "Deleted";
  /** Empty until there is a status for this run. */
  status: Partial<
    Pick<
      Status,
      | "phase"
      | "message"
      | "progress"
      | "targets"
      | "startTime"
      | "deadline"
      | "completionTime"
      | "release"
    >
  >;
  /** Each target's own spec, like `{ resource: {...} }`, in the order of `status.targets`. */
  specs: object[];
  /** By target, under `--contexts`: where it is looked for. */
  whereabouts?: (Whereabouts | undefined)[];
  /** By target: the members of a set that block, worst first. Only a wait in this process has them. */
  blockers?: (Blocker[] | undefined)[];
  /** By target: the root causes, worst first. Each `path` begins at an object of the target. */
  causes?: (Cause[] | undefined)[];
  /** By target. Only a wait in this process has them. */
  counts?: (Count | undefined)[];
  /** Said if something is not found. `cluster` is like `the context is prod`. */
  place?: { cluster: string; namespaceGiven: boolean };
  /** It asks for `stableFor` or `successThreshold`. */
  holds?: boolean;
  /** What is wrong apart from the targets. */
  trouble?: string;
  /** The verdict was already stored when the command began. */
  stored?: boolean;
}
