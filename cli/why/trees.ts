// From the ways down that the walk found, to each root cause once, with all that it blocks. Pure.
import { groupBy, sum } from "ramda";
import {
  isRequest,
  type Cause,
  type ObjectRef,
  type Step,
} from "../../capabilities/readiness/causes/cause";

export interface Branch extends Step {
  blocks: Branch[];
}

export interface Tree {
  cause: Cause;
  /** How many objects have this trouble, as the replicas of a workload do. */
  count: number;
  blocks: Branch[];
  /** All that is in `blocks`, nearest first. */
  blocked: ObjectRef[];
}

export function labelOf({ kind, namespace, name }: ObjectRef): string {
  if (name === "") return kind;
  return `${kind} ${namespace ? `${namespace}/` : ""}${name}`;
}

const keyOf = (object: ObjectRef): string =>
  `${labelOf(object)} ${object.apiVersion.replace(/\/?v\w+$/, "")}`;
const byText = (a: string, b: string): number => Number(a > b) - Number(a < b);

function grouped(causes: Cause[], shared?: Map<string, string>): Cause[][] {
  return Object.values(groupBy(({ id }) => ` ${shared?.get(id) ?? id}`, causes)) as Cause[][];
}

/** Widest first. Causes with the same `shared` key make one tree. */
export function treesOf(causes: Cause[], shared?: Map<string, string>): Tree[] {
  return grouped(causes, shared)
    .map(treeOf)
    .sort(
      (a, b) =>
        b.blocked.length - a.blocked.length ||
        b.cause.weight - a.cause.weight ||
        b.count - a.count ||
        byText(keyOf(a.cause.object), keyOf(b.cause.object)),
    );
}

/**
 * Makes one cause of more than `most` requests that say the same, as when they wait for one endpoint
 * or one absent object. A success that has expired is one cause, however many targets it has.
 */
export function joinAlike(causes: Cause[], most: number): Cause[] {
  const isExpired = ({ reason }: Cause): boolean => reason === "Unconfirmed";
  const requests = causes.filter(({ object }) => isRequest(object));
  const alike = groupBy(cause => (isExpired(cause) ? "" : ` ${cause.message}`), requests);
  const joined = Object.entries(alike).flatMap(([id, same = []]) =>
    new Set(same.map(({ object }) => keyOf(object))).size > most
      ? same.map(cause => ({ ...cause, id }))
      : same.map(cause => (isExpired(cause) ? { ...cause, id: keyOf(cause.object) } : cause)),
  );
  return [...causes.filter(({ object }) => !isRequest(object)), ...joined];
}

/**
 * A claim of the manifests that waits for its first pod blocks only if a workload there mounts it. The
 * cause is then what keeps that workload's pod from a node, such as a quota.
 */
export function withoutWaitingClaims(causes: Cause[]): Cause[] {
  const rest = causes.filter(it => it.reason !== "WaitForFirstConsumer" || it.path.length > 1);
  return rest.length > 0 ? rest : causes;
}

/** An object that is reached in two ways stands at the end of the shorter one. */
function treeOf(same: Cause[]): Tree {
  const roots = new Set(same.map(({ object }) => keyOf(object)));
  const [first] = [...roots].sort(byText);
  const cause = same.find(({ object }) => keyOf(object) === first)!;
  const above = new Map<string, Map<string, Step>>();
  for (const { path } of same) {
    const keys = path.map(({ object }) => keyOf(object)).map(key => (roots.has(key) ? "" : key));
    for (const [at, key] of keys.slice(1).entries())
      above.set(key, (above.get(key) ?? new Map<string, Step>()).set(keys[at]!, path[at]!));
  }
  const branches = new Map<string, Branch>([["", { ...cause.path.at(-1)!, blocks: [] }]]);
  for (const [key, { blocks }] of branches) {
    for (const [next, step] of [...(above.get(key) ?? [])].sort(([a], [b]) => byText(a, b))) {
      if (branches.has(next)) continue;
      branches.set(next, { ...step, blocks: [] });
      blocks.push(branches.get(next)!);
    }
  }
  const [root, ...rest] = branches.values();
  const count = sum(grouped(same).map(countOf));
  return { cause, count, blocks: root!.blocks, blocked: rest.map(({ object }) => object) };
}

/** Of the causes with one id. */
function countOf(same: Cause[]): number {
  const objects = new Set(same.map(({ object }) => keyOf(object))).size;
  return same.reduce((most, each) => Math.max(most, replicasOf(each)), objects);
}

/** A cause counts the first pod on its path, which may be one that it only holds. */
function replicasOf({ path, count }: Cause): number {
  return path.findIndex(({ object }) => object.kind === "Pod") === path.length - 1 ? count : 1;
}
