// What the walk finds, and how a message says it.
import { equals } from "ramda";
import { textAt } from "../../base/json";
import { nameOf, namespaceOf } from "../identity";
import type { Container } from "./container";

export interface ObjectRef {
  apiVersion: string;
  kind: string;
  namespace?: string;
  name: string;
}

/** An object on the way down, and how it stands by itself, like "0 of 1 available". */
export interface Step {
  object: ObjectRef;
  message: string;
}

/** What is at the bottom of an object that is not ready. Its text is not yet safe to print. */
export interface Cause {
  /** The same wherever the walk began, and for as long as the trouble stays the same. */
  id: string;
  object: ObjectRef;
  /** CamelCase. */
  reason: string;
  /** It names neither `object` nor a time. */
  message: string;
  /** RFC 3339, where the cluster says. */
  since?: string;
  /** It may well end with nobody's help, as a slow start does. */
  passing: boolean;
  /** `failOn: [stuck]` holds at once. */
  stuck?: boolean;
  /** See `WEIGHT`. */
  weight: number;
  /** How many pods of one workload have this trouble. `object` or `path` has one of them. */
  count: number;
  /** From where the walk began down to `object`, both included. */
  path: Step[];
  /** The one whose log would say more. */
  container?: Container;
}

/** What an object says against itself. */
export type Fault = Pick<Cause, "reason" | "message" | "passing" | "weight"> &
  Partial<Pick<Cause, "id" | "since" | "stuck" | "container">>;

export function refOf(object: unknown): ObjectRef {
  const [apiVersion = "", kind = ""] = ["apiVersion", "kind"].map(key => textAt(object, key));
  return { apiVersion, kind, namespace: namespaceOf(object), name: nameOf(object) };
}

export function isRequest({ apiVersion, kind }: ObjectRef): boolean {
  return kind === "WaitRequest" && apiVersion.startsWith("waitrequest.dev/");
}

const NOUNS = new Map([
  ["Pod", "pod"],
  ["Node", "node"],
  ["PersistentVolumeClaim", "claim"],
]);

/** The phases in which a request has targets to blame. */
const WAITS = /^(Waiting|Failed|TimedOut)$/;
const MOST_DESCRIBED = 3;

/** The way from `path[from]` down to the cause: `Deployment shop/api: pod api-x: ...`. */
export function describeCause({ path, message }: Cause, from = 1): string {
  const steps = path.slice(from).map(({ object, message: standing }, index) => {
    const [above, below] = [path[from + index - 1]?.object, path[from + index + 1]?.object];
    const { kind, namespace } = object;
    const name =
      namespace && namespace !== above?.namespace ? `${namespace}/${object.name}` : object.name;
    if (isRequest(object))
      return `request ${name} is ${standing}${WAITS.test(standing) ? ", on" : ":"} `;
    const gate = kind === "Pod" && below && isRequest(below) ? `${standing}; ` : "";
    return `${NOUNS.get(kind) ?? kind} ${name}: ${gate}`;
  });
  const way = steps.join("");
  return (/^(is|has) /.test(message) ? way.replace(/: $/, " ") : way) + message;
}

/** For one object's message: its own faults, the worst cause below it, and a few that lie elsewhere. */
export function describeCauses(causes: Cause[]): string[] {
  const own = causes.filter(({ path }) => path.length === 1).slice(0, MOST_DESCRIBED);
  const [worst, ...rest] = causes.filter(({ path }) => path.length > 1);
  const said = own.flatMap(({ message }) => message.split("; "));
  if (!worst) return said;
  const others = rest
    .filter(({ passing }) => !passing)
    // One pod stands for a workload's others.
    .filter(({ path }) => path[1]!.object.kind !== "Pod" || path.some(it => isRequest(it.object)))
    .slice(0, MOST_DESCRIBED - 1)
    .map(cause => {
      // The way that it shares with the worst has been said.
      const fork = cause.path.findIndex((step, at) => !equals(step.object, worst.path[at]?.object));
      return describeCause(cause, fork < 0 ? cause.path.length : fork);
    });
  return [...said, describeCause(worst), ...others];
}
