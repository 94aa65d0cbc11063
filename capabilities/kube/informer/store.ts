import { isDeepStrictEqual } from "node:util";
import { LookError } from "../errors";
import type { KubeObject } from "../objects";
import { tooLarge, type Tenant } from "../tenant";
import { WHOLE, type Transform } from "./transform";

/** Whatever walks an object by recursion needs this to be well within the call stack. */
const DEEPEST = 1_000;
/** `{}` is two bytes of JSON and 64 of memory, so each value counts as at least this many. */
const VALUE_BYTES = 40;
/** For an object's place in one set. */
const KEY_BYTES = 128;

/** One version of an object. It never changes. */
export interface Stored {
  id: string;
  object: KubeObject;
  /** Infinity if it is nested too deeply. */
  bytes: number;
  /** How many of each tenant's sets hold it. */
  holders: Map<Tenant, number>;
}

/** The objects of all informers. Each version is held once, and charged once to each tenant. */
export class Store {
  readonly #held = new Map<string, Stored>();

  /** Takes an object that has just been parsed. It stays only while some set holds it. */
  add(object: KubeObject, transform: Transform = WHOLE): Stored {
    transform.apply(object);
    const id = [transform.id, object.metadata.uid, object.metadata.resourceVersion].join(" ");
    const held = this.#held.get(id);
    // One version can be served with other content, after a CRD gains a default or etcd is restored.
    if (held && isDeepStrictEqual(held.object, object)) return held;
    return { id, object, bytes: bytesOf(object), holders: new Map() };
  }

  /** Returns why not, if it does not fit. `beside` is what the same set has already. */
  hold(stored: Stored, tenant: Tenant, beside: number): LookError | undefined {
    const { id, object, bytes, holders } = stored;
    if (bytes === Infinity) {
      const message = `${object.metadata.name} is nested more than ${DEEPEST} levels deep`;
      return new LookError("TooLarge", message);
    }
    const count = holders.get(tenant) ?? 0;
    const shortage = tenant.bytes.take(KEY_BYTES + (count > 0 ? 0 : bytes));
    if (shortage) return tooLarge("its objects need", beside + bytes, shortage);
    holders.set(tenant, count + 1);
    this.#held.set(id, stored);
    return undefined;
  }

  release(stored: Stored, tenant: Tenant): void {
    const { id, bytes, holders } = stored;
    const count = holders.get(tenant)! - 1;
    tenant.bytes.release(KEY_BYTES + (count > 0 ? 0 : bytes));
    if (count > 0) holders.set(tenant, count);
    else holders.delete(tenant);
    if (holders.size === 0 && this.#held.get(id) === stored) this.#held.delete(id);
  }
}

const NO_OBJECTS: ReadonlyMap<string, KubeObject> = new Map();

/** Some of the store's objects by key, within one tenant's cap. */
export class ObjectSet {
  /** Many sets stay empty. */
  #objects?: Map<string, KubeObject>;
  #stored?: Map<string, Stored>;
  #bytes = 0;

  constructor(
    private readonly store: Store,
    private readonly tenant: Tenant,
  ) {}

  get objects(): ReadonlyMap<string, KubeObject> {
    return this.#objects ?? NO_OBJECTS;
  }

  get(key: string): Stored | undefined {
    return this.#stored?.get(key);
  }

  /** Without an object, it removes the key. If it returns why that does not fit, nothing has changed. */
  set(key: string, stored: Stored | undefined): LookError | undefined {
    const refusal = stored && this.store.hold(stored, this.tenant, this.#bytes);
    if (refusal) return refusal;
    const old = this.get(key);
    if (old) this.store.release(old, this.tenant);
    this.#bytes += (stored?.bytes ?? 0) - (old?.bytes ?? 0);
    this.#put(key, stored);
    return undefined;
  }

  clear(): void {
    for (const key of this.objects.keys()) this.set(key, undefined);
  }

  #put(key: string, stored: Stored | undefined): void {
    if (stored) {
      (this.#stored ??= new Map()).set(key, stored);
      (this.#objects ??= new Map()).set(key, stored.object);
    } else {
      this.#stored?.delete(key);
      this.#objects?.delete(key);
    }
  }
}

function bytesOf(object: KubeObject): number {
  let values = 0;
  for (let level: object[] = [object], depth = 0; level.length > 0; depth++) {
    if (depth === DEEPEST) return Infinity;
    const inner = level.flatMap(each => Object.values(each) as unknown[]);
    values += inner.length;
    level = inner.filter(each => typeof each === "object" && each !== null);
  }
  return Math.max(JSON.stringify(object).length, values * VALUE_BYTES);
}
