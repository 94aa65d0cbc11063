import { hash } from "node:crypto";
import { LookError } from "../errors";
import type { KubeObject } from "../objects";
import type { Tenant } from "../tenant";

/** Whatever walks an object by recursion needs this to be well within the call stack. */
const DEEPEST = 1_000;
/** `{}` is two bytes of JSON and 64 of memory, so each value counts as at least this many. */
const VALUE_BYTES = 40;
/** For an object's place in one set, and what the set's reader works out about it. */
const KEY_BYTES = 320;
/** Most sets stay empty, and an empty Map takes 200 bytes. Nothing is ever put in this one. */
const NONE = new Map<never, never>();

/** One version of an object. It never changes. */
export interface Measured {
  object: KubeObject;
  /** Of its content. One version can be served with other content, as after a CRD gains a default. */
  digest: string;
  /** Infinity if it is nested too deeply. */
  bytes: number;
}

/** What one tenant has of one cluster. */
export class Store {
  /** By digest. Overlapping selectors share a copy, and pay for it once. */
  readonly copies = new Map<string, Measured & { holders: number }>();
  /** Its lists: how many have begun or wait for one to end, and when one last brought bytes. */
  readonly lists = { running: 0, waiting: [] as (() => void)[], deliveredAt: -Infinity };

  constructor(readonly tenant: Tenant) {}
}

export function measure(object: KubeObject): Measured {
  let values = 0;
  for (let level: object[] = [object], depth = 0; level.length > 0; depth++) {
    if (depth === DEEPEST) return { object, digest: "", bytes: Infinity };
    const inner = level.flatMap(each => Object.values(each) as unknown[]);
    values += inner.length;
    level = inner.filter(each => typeof each === "object" && each !== null);
  }
  // A list and a watch give the type in different places.
  const json = JSON.stringify({ apiVersion: "", kind: "", ...object });
  const bytes = Math.max(json.length, values * VALUE_BYTES);
  return { object, digest: hash("sha256", json, "base64"), bytes };
}

/** Some of a store's objects by key, within its tenant's cap. */
export class ObjectSet {
  objects: Map<string, KubeObject> = NONE;
  measured: Map<string, Measured> = NONE;
  #bytes = 0;

  constructor(private readonly store: Store) {}

  /** Without an object, it removes the key. If it returns why that does not fit, nothing has changed. */
  set(key: string, found: Measured | undefined): LookError | undefined {
    if (!found) return void this.#delete(key);
    if (found.bytes === Infinity)
      return new LookError("TooLarge", `${key} is nested more than ${DEEPEST} levels deep`);
    const { tenant, copies } = this.store;
    const copy = copies.get(found.digest) ?? { ...found, holders: 0 };
    const cost = KEY_BYTES + (copy.holders > 0 ? 0 : copy.bytes);
    const refusal = tenant.take(cost, "its objects need", this.#bytes + copy.bytes);
    if (refusal) return refusal;
    copy.holders++;
    copies.set(copy.digest, copy);
    this.#release(key);
    this.#bytes += copy.bytes;
    if (this.objects === NONE) [this.objects, this.measured] = [new Map(), new Map()];
    this.measured.set(key, copy);
    this.objects.set(key, copy.object);
    return undefined;
  }

  clear(): void {
    for (const key of this.objects.keys()) this.#delete(key);
  }

  #delete(key: string): void {
    this.#release(key);
    this.measured.delete(key);
    this.objects.delete(key);
  }

  #release(key: string): void {
    const { tenant, copies } = this.store;
    const copy = copies.get(this.measured.get(key)?.digest ?? "");
    if (!copy) return;
    this.#bytes -= copy.bytes;
    if (--copy.holders === 0) copies.delete(copy.digest);
    tenant.add(-KEY_BYTES - (copy.holders > 0 ? 0 : copy.bytes));
  }
}
