// The objects of one set of manifests, which are judged together.
import { assocPath } from "ramda";
import { at, textAt } from "../base/json";
import { kindOf, nameOf, namespaceOf } from "./identity";

/** When Helm or Argo CD runs it, like `post-install` or `presync`. Empty if it is no hook. */
export function hookEvents(object: unknown): string[] {
  return ["helm.sh/hook", "argocd.argoproj.io/hook"]
    .flatMap(key => String(at(object, "metadata", "annotations", key) ?? "").split(","))
    .map(event => event.trim().toLowerCase())
    .filter(Boolean);
}

/** Whether it is a hook that Helm or Argo CD deletes as soon as it has failed. */
export function isDeletedOnFailure(object: unknown): boolean {
  return ["helm.sh/hook-delete-policy", "argocd.argoproj.io/hook-delete-policy"].some(key =>
    /hook-?failed/i.test(textAt(object, "metadata", "annotations", key) ?? ""),
  );
}

/** The metadata and spec of its pods, if it has any. */
export function podTemplateOf(object: unknown): unknown {
  const places = [[], ["spec", "template"], ["spec", "jobTemplate", "spec", "template"]];
  return places.map(path => at(object, ...path)).find(each => at(each, "spec", "containers"));
}

const keyOf = (object: unknown): string =>
  [kindOf(object), namespaceOf(object), nameOf(object)].join("/");

export class Release {
  /** When the wait for it began, in epoch milliseconds. */
  readonly since: number;
  readonly #namespace: string;
  readonly #manifests: Map<string, unknown>;
  readonly #all: unknown[];
  readonly #workloads: unknown[];

  /** `namespace` is that of the manifests that name none. */
  constructor(manifests: unknown[], namespace: string, since: number) {
    this.since = since;
    this.#namespace = namespace;
    const placed = manifests.map(each => this.placed(each));
    // As with kubectl apply, the last manifest of an object is the one that counts.
    this.#manifests = new Map(placed.map(each => [keyOf(each), each]));
    this.#all = [...this.#manifests.values()];
    this.#workloads = this.#all.filter(podTemplateOf);
  }

  placed(manifest: unknown): unknown {
    const namespace = namespaceOf(manifest) || this.#namespace;
    return assocPath(["metadata", "namespace"], namespace, manifest);
  }

  /** Undefined for an object that is not of this release. */
  manifestOf(object: unknown): unknown {
    return this.#manifests.get(keyOf(object));
  }

  /** The manifests that make pods in the namespace of `object`. */
  workloadsBeside(object: unknown): unknown[] {
    return this.#workloads.filter(each => namespaceOf(each) === namespaceOf(object));
  }

  /** Whether an autoscaler of the release, such as KEDA's, decides its replicas. */
  isAutoscaled(workload: unknown): boolean {
    return this.#all.some(
      each =>
        textAt(each, "spec", "scaleTargetRef", "name") === nameOf(workload) &&
        namespaceOf(each) === namespaceOf(workload),
    );
  }

  /** The release's ConfigMaps and Secrets whose names stand in the spec of its pods. */
  configsOf(workload: unknown): unknown[] {
    if (!this.manifestOf(workload)) return [];
    const spec = JSON.stringify(at(podTemplateOf(workload), "spec") ?? {});
    return this.#all.filter(
      each =>
        ["ConfigMap", "Secret"].includes(kindOf(each)) &&
        namespaceOf(each) === namespaceOf(workload) &&
        spec.includes(`:${JSON.stringify(nameOf(each))}`),
    );
  }
}
