// Fills the bench's own etcd directly, which is many times quicker than the API server.
// A copy is the original's stored bytes with some text replaced by other text of the same length,
// so it is valid in protobuf as in JSON, and costs the API server what the original does.
import { randomUUID } from "node:crypto";
import { ref, type KubeObject, type Metadata } from "../harness/api";
import type { ControlPlane } from "../harness/control-plane";
import { forEach } from "./measure";

/** etcd takes 128 operations and 1.5 MiB in one transaction. */
const MOST_PUTS = 128;
const MOST_BYTES = 2 ** 20;

/** `value` has one character for each byte. */
export type Stored = { key: string; value: string };
export type Swap = [from: string, to: string];

const encode = (bytes: string) => Buffer.from(bytes, "latin1").toString("base64");

async function call({ etcdUrl }: ControlPlane, method: string, body: object) {
  const options = { method: "POST", body: JSON.stringify(body) };
  const reply = await fetch(`${etcdUrl}/v3/kv/${method}`, options);
  if (!reply.ok) throw new Error(`etcd answered ${reply.status}: ${await reply.text()}`);
  return reply.json();
}

/** For custom kinds, Deployments and core kinds whose plural only adds an s. */
export function keyOf({ apiVersion, kind, metadata }: KubeObject): string {
  const group = apiVersion.includes(".") ? `${apiVersion.split("/")[0]}/` : "";
  return `/registry/${group}${kind.toLowerCase()}s/${metadata.namespace}/${metadata.name}`;
}

export async function readStored(plane: ControlPlane, object: KubeObject): Promise<Stored> {
  const key = keyOf(object);
  const { kvs } = await call(plane, "range", { key: encode(key) });
  if (!kvs) throw new Error(`etcd has no ${key}`);
  return { key, value: Buffer.from(kvs[0].value, "base64").toString("latin1") };
}

export function replaced(original: Stored, swaps: Swap[]): Stored {
  let { key, value } = original;
  for (const [from, to] of swaps) {
    if (from.length !== to.length) throw new Error(`"${to}" is not as long as "${from}"`);
    [key, value] = [key.replaceAll(from, to), value.replaceAll(from, to)];
  }
  return { key, value };
}

/** Stores `make(0)` to `make(count - 1)`, which are all about `size` bytes long. */
export async function store(
  plane: ControlPlane,
  { count, size }: { count: number; size: number },
  make: (index: number) => Stored,
) {
  const batch = Math.max(1, Math.min(MOST_PUTS, Math.floor(MOST_BYTES / size)));
  const transact = (number: number) => {
    const length = Math.min(batch, count - number * batch);
    const success = Array.from({ length }, (_, offset) => {
      const { key, value } = make(number * batch + offset);
      return { requestPut: { key: encode(key), value: encode(value) } };
    });
    return call(plane, "txn", { success });
  };
  await forEach(Math.ceil(count / batch), transact, 3);
}

/** A request's `cacheID` starts with the first 8 characters of its UID. */
export const uidSwaps = (from: string, to: string): Swap[] => [
  [from, to],
  [`${from.slice(0, 8)}.`, `${to.slice(0, 8)}.`],
];

/** Stores `count` copies of an existing object, each where `place` says, and returns references. */
export async function copies(
  plane: ControlPlane,
  original: KubeObject,
  count: number,
  place: (index: number) => Metadata & { swaps?: Swap[] },
): Promise<KubeObject[]> {
  const { apiVersion, kind, metadata } = original;
  const stored = await readStored(plane, original);
  const made: KubeObject[] = [];
  await store(plane, { count, size: stored.value.length }, index => {
    const { namespace, name, swaps = [] } = place(index);
    const uid = randomUUID();
    made[index] = ref(apiVersion, kind, { namespace, name, uid });
    return replaced(stored, [
      [metadata.namespace, namespace],
      [metadata.name, name],
      ...uidSwaps(metadata.uid, uid),
      ...swaps,
    ]);
  });
  return made;
}

/** Deletes the objects, in order. An event carries the whole object, so transactions stay small. */
export async function erase(plane: ControlPlane, objects: KubeObject[]) {
  for (let at = 0; at < objects.length; at += 32) {
    const keys = objects.slice(at, at + 32).map(object => encode(keyOf(object)));
    await call(plane, "txn", { success: keys.map(key => ({ requestDeleteRange: { key } })) });
  }
}
