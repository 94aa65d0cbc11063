import { at, isRecord } from "../../base/json";
import { LookError } from "../../kube/errors";
import type { InformerFactory } from "../../kube/informer/factory";
import type { Subscription } from "../../kube/informer/subscription";
import { isTooLarge } from "../../kube/tenant";

export type ReferenceKind = "Secret" | "ConfigMap";

/** Where each kind keeps its data, and in what encoding. */
const FIELDS: Record<ReferenceKind, Record<string, BufferEncoding>> = {
  Secret: { data: "base64" },
  ConfigMap: { data: "utf8", binaryData: "base64" },
};

export interface References {
  /** Its data, by key, from the request's own namespace. Throws if it does not exist. */
  read(kind: ReferenceKind, name: string): Promise<Map<string, Buffer>>;
}

/** Rejects if this version of the Secret may not be used. */
export type SecretCheck = (name: string, version: string) => Promise<void>;

/** The Secrets and ConfigMaps that one target names. Each is watched, so a rotation is seen. */
export class ReferenceCache {
  readonly #informers: InformerFactory;
  readonly #namespace: string;
  readonly #check?: SecretCheck;
  readonly #subscriptions = new Map<string, Subscription>();

  constructor(informers: InformerFactory, namespace: string, check?: SecretCheck) {
    this.#check = check;
    this.#informers = informers;
    this.#namespace = namespace;
  }

  async read(kind: ReferenceKind, name: string, signal: AbortSignal): Promise<Map<string, Buffer>> {
    // A look can outlive its run, and must then take no subscription that nobody will close.
    signal.throwIfAborted();
    const resource = { group: "", version: "v1", plural: `${kind.toLowerCase()}s` };
    const subscription =
      this.#subscriptions.get(`${kind}/${name}`) ??
      this.#informers.subscribe(
        { resource, namespace: this.#namespace },
        { name },
        () => undefined,
      );
    this.#subscriptions.set(`${kind}/${name}`, subscription);
    try {
      if (!subscription.hasSynced) await subscription.read(signal);
    } catch (error) {
      if (isTooLarge(error) && this.#subscriptions.delete(`${kind}/${name}`)) subscription.close();
      throw error;
    }
    const object = subscription.objects.get(name);
    if (!object)
      throw new LookError(
        `${kind}NotFound`,
        `${kind} ${name} not found in namespace ${this.#namespace}`,
      );
    const { uid, resourceVersion } = object.metadata;
    if (kind === "Secret") await this.#check?.(name, `${uid} ${resourceVersion}`);
    return dataOf(kind, object);
  }

  close(): void {
    for (const subscription of this.#subscriptions.values()) subscription.close();
  }
}

function dataOf(kind: ReferenceKind, object: unknown): Map<string, Buffer> {
  const data = new Map<string, Buffer>();
  for (const [field, encoding] of Object.entries(FIELDS[kind])) {
    const values = at(object, field);
    for (const [key, value] of Object.entries(isRecord(values) ? values : {})) {
      data.set(key, Buffer.from(String(value), encoding));
    }
  }
  return data;
}
