// What the walk asks of whoever fetches for it.
import type { LabelSelector } from "../../expr/selector";
import type { KindName } from "../../kube/kinds";
import type { RuleSet } from "../custom/rule-set";
import type { KindDefinition } from "../definition";
import type { Result } from "../result";
import type { Cause, Fault } from "./cause";

/** Some objects of one kind, which is written as kubectl takes it: `Pod`, `Deployment.apps`. */
export interface Want extends KindName {
  /** None means all. It is ignored for a cluster-scoped kind. */
  namespace?: string;
  /** `owner`: the objects that this UID owns. `about`: the Events about it. */
  query: { name: string } | { selector: LabelSelector } | { owner: string } | { about: string };
  fieldSelector?: string;
  /** Another object merely names these, and anyone can write a name. Status needs the author's right. */
  named?: boolean;
  /** There is no sign that any exist, so a refusal is not worth a word in a wait's message. */
  guess?: boolean;
}

/** The objects, with `apiVersion` and `kind`; why they cannot be read; or undefined until fetched. */
export type Answer = readonly unknown[] | { refused: string } | undefined;

export interface World {
  /** A kind that is not served has no objects. */
  read(want: Want): Answer;
  /** The kinds of its own project that an object of this group may own. See `kindsNear`. */
  kindsNear?(group: string): string[];
  definitionOf?(object: unknown): KindDefinition | undefined;
  userRules?: RuleSet;
  /** Of one owner or inventory. The default suits a wait, which keeps a watch on each. */
  mostParts?: number;
  /** For a stored status, the namespace of its request. Its readers may have no rights elsewhere. */
  home?: string;
}

/** One object that the walk has come to. */
export interface Visit {
  object: unknown;
  result: Result;
  world: World;
  /** Undefined if they have not been read, or may not be. */
  read(want: Want): readonly unknown[] | undefined;
  /** The causes at or below another object. None if it is ready, unless it is known to `block`. */
  down(object: unknown, blocks?: Result): Cause[];
  /** Whether the walk came here by way of that object. */
  cameFrom(object: unknown): boolean;
  /** The walk ends on this object. */
  here(fault: Fault): Cause;
}
