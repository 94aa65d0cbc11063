import { hasCode } from "../../kube/errors";
import type { InformerFactory } from "../../kube/informer/factory";
import type { Subscription } from "../../kube/informer/subscription";
import { TRIMMED } from "../../kube/informer/transform";
import { isBuiltIn, qualifiedName, type APIResource } from "../../kube/kinds";
import { definitionOf, type KindDefinition } from "../../readiness/definition";

export const CRDS = {
  group: "apiextensions.k8s.io",
  version: "v1",
  plural: "customresourcedefinitions",
};
const SOURCE = { resource: CRDS, transform: TRIMMED };

/** Follows what the cluster says `ready` means for one kind. */
export class KindWatcher {
  readonly #resource: APIResource;
  /** Undefined for a built-in kind, and where the CRD may not be read. */
  #crd?: Subscription;
  #note?: string;

  constructor(informers: InformerFactory, resource: APIResource, changed: () => void) {
    this.#resource = resource;
    if (isBuiltIn(resource.group)) return;
    this.#crd = informers.subscribeByName(SOURCE, qualifiedName(resource), changed);
  }

  get hasSynced(): boolean {
    return this.#crd?.hasSynced ?? true;
  }

  /** For the target's message. */
  get note(): string | undefined {
    return this.#note;
  }

  get definition(): KindDefinition {
    const { group, version, hasStatusSubresource } = this.#resource;
    const crd = this.#crd?.hasRead && this.#crd.objects.get(qualifiedName(this.#resource));
    if (crd) return definitionOf(crd, version);
    return { statusless: isBuiltIn(group) && !hasStatusSubresource };
  }

  /** A CRD can be a megabyte, so it is read again only when its watch is not synced. */
  async read(signal: AbortSignal): Promise<void> {
    if (this.hasSynced) return;
    try {
      await this.#crd?.read(signal);
    } catch (error) {
      if (!hasCode(error, 403)) throw error;
      this.close();
      this.#note = `any rule on its CRD is not applied: that needs "list" on ${qualifiedName(CRDS)}`;
    }
  }

  close(): void {
    this.#crd?.close();
    this.#crd = undefined;
  }
}
