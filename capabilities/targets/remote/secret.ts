import { textAt } from "../../base/json";
import { errorText } from "../../base/text";
import { LookError } from "../../kube/errors";
import type { Subscription } from "../../kube/informer/subscription";
import type { KubeObject } from "../../kube/objects";
import { isTooLarge } from "../../kube/tenant";
import type { Scope } from "../target";
import { readInlineKubeconfig, type InlineKubeconfig } from "./kubeconfig";
import type { ClusterSpec } from "./schema";

const SECRETS = { group: "", version: "v1", plural: "secrets" };
/** Cluster API writes the first, and Flux also reads the second. */
const DEFAULT_KEYS = ["value", "value.yaml"];

export interface StoredKubeconfig extends InlineKubeconfig {
  /** The Secret and its key. */
  source: string;
  /** Of the Secret. */
  version: string;
}

/** The informers hold each version of a Secret once, so all its targets share one reading. */
const readings = new WeakMap<KubeObject, Map<string, StoredKubeconfig | LookError>>();

/** Follows the kubeconfig in one Secret of the request's namespace. */
export class KubeconfigSecret {
  #subscription?: Subscription;

  constructor(
    private readonly spec: ClusterSpec,
    private readonly scope: Scope,
    private readonly changed: () => void,
  ) {}

  get hasSynced(): boolean {
    return this.#subscription?.hasSynced ?? false;
  }

  /** As of the last read or event: the kubeconfig, or why there is none. */
  get current(): StoredKubeconfig | LookError {
    const { secret: name, key } = this.spec;
    const secret = this.#subscription?.objects.get(name);
    if (!secret) {
      const message = `Secret ${name} not found in namespace ${this.scope.namespace}`;
      return new LookError("SecretNotFound", message);
    }
    const keys = key ? [key] : DEFAULT_KEYS;
    const found = keys.find(each => textAt(secret, "data", each));
    if (!found) {
      const message = `Secret ${name} has no key ${keys.join(" or ")}; set cluster.key to the one that holds the kubeconfig`;
      return new LookError("BadSecret", message);
    }
    if (!readings.has(secret)) readings.set(secret, new Map());
    const byKey = readings.get(secret)!;
    if (!byKey.has(found)) byKey.set(found, readKey(secret, found));
    return byKey.get(found)!;
  }

  /** Always a live read: a silent watch would keep a target on a cluster that is no longer meant. */
  async read(signal: AbortSignal): Promise<void> {
    const { cluster, namespace } = this.scope;
    this.#subscription ??= cluster.informers.subscribe(
      { resource: SECRETS, namespace },
      { name: this.spec.secret },
      this.changed,
    );
    try {
      await this.#subscription.read(signal);
    } catch (error) {
      if (isTooLarge(error)) this.close();
      if (!(error instanceof LookError)) throw error;
      const message = `cannot read Secret ${this.spec.secret}: ${error.message}`;
      throw new LookError(error.reason, message, error.retryAfter);
    }
  }

  close(): void {
    this.#subscription?.close();
    this.#subscription = undefined;
  }
}

function readKey(secret: KubeObject, key: string): StoredKubeconfig | LookError {
  const { name, uid, resourceVersion } = secret.metadata;
  try {
    const config = readInlineKubeconfig(Buffer.from(textAt(secret, "data", key)!, "base64"));
    return { ...config, source: `${name}/${key}`, version: `${uid} ${resourceVersion}` };
  } catch (error) {
    return new LookError("BadSecret", `Secret ${name}, key ${key}: ${errorText(error)}`);
  }
}
