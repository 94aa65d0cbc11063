import type { State, Result } from "../../readiness/result";
import type { Member } from "./member";

export interface NamedResult extends Result {
  key: string;
  weight?: number;
}

export interface Summary {
  counts: Record<State, number>;
  /** Pods that match, but are left out. */
  ignored: number;
  /** The first few of each state: worst first, then by name, so that a restart changes no message. */
  first: Record<State, NamedResult[]>;
  /** What keeps the set from being met even if its members are. */
  hold?: Result;
  /** Every member that has failed is a pod that its workload is about to replace. */
  failuresSuperseded?: boolean;
}

interface Index {
  results: Map<string, NamedResult>;
  sorted: Record<State, NamedResult[]>;
}

/** Counts results as they change. One change costs no pass over the other members. */
export class Tally {
  /** Most targets only ever have one member, which needs no index. At most one of the two is set. */
  #only?: NamedResult;
  #index?: Index;
  #ignored?: Set<string>;

  keys(): string[] {
    return this.#only ? [this.#only.key] : [...(this.#index?.results.keys() ?? [])];
  }

  stateOf(key: string): State | undefined {
    return this.#resultOf(key)?.state;
  }

  /** Returns whether anything changed. */
  set(key: string, { result, weight, ignored }: Member): boolean {
    const before = this.#ignored?.size ?? 0;
    if (ignored) (this.#ignored ??= new Set()).add(key);
    else this.#ignored?.delete(key);
    const old = this.#resultOf(key);
    if (isSame(old, result)) return (this.#ignored?.size ?? 0) !== before;
    if (old) this.#remove(old);
    if (!result) return true;
    const { state, reason, message, alarm } = result;
    this.#add({ state, reason, message, key, weight, alarm });
    return true;
  }

  summary(most: number): Summary {
    const { Met, Pending, Failed } = this.#index?.sorted ?? alone(this.#only);
    return {
      counts: { Met: Met.length, Pending: Pending.length, Failed: Failed.length },
      ignored: this.#ignored?.size ?? 0,
      first: {
        Met: Met.slice(0, 1),
        Pending: Pending.slice(0, most),
        Failed: Failed.slice(0, most),
      },
    };
  }

  #resultOf(key: string): NamedResult | undefined {
    return this.#only?.key === key ? this.#only : this.#index?.results.get(key);
  }

  #add(result: NamedResult): void {
    const only = this.#only;
    if (only) this.#index = { results: new Map([[only.key, only]]), sorted: alone(only) };
    this.#only = this.#index ? undefined : result;
    const sorted = this.#index?.sorted[result.state];
    sorted?.splice(position(sorted, result), 0, result);
    this.#index?.results.set(result.key, result);
  }

  #remove(result: NamedResult): void {
    this.#only = undefined;
    const sorted = this.#index?.sorted[result.state];
    sorted?.splice(position(sorted, result), 1);
    this.#index?.results.delete(result.key);
  }
}

function isSame(a: Result | undefined, b: Result | undefined): boolean {
  return (["state", "message", "reason", "alarm"] as const).every(key => a?.[key] === b?.[key]);
}

function alone(result: NamedResult | undefined): Index["sorted"] {
  const sorted: Index["sorted"] = { Met: [], Pending: [], Failed: [] };
  if (result) sorted[result.state].push(result);
  return sorted;
}

export function worstFirst(a: NamedResult, b: NamedResult): number {
  return (b.weight ?? 0) - (a.weight ?? 0) || (a.key < b.key ? -1 : Number(a.key > b.key));
}

function position(sorted: NamedResult[], member: NamedResult): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (worstFirst(sorted[middle]!, member) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
