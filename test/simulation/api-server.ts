import jsonPatch, { type Operation } from "fast-json-patch";
import { groupBy } from "ramda";
import type { Call } from "../../capabilities/kube/client";
import { ApiError } from "../../capabilities/kube/errors";
import type { Storage, Stored } from "./storage";

export const KINDS = {
  configmaps: { apiVersion: "v1", kind: "ConfigMap" },
  events: { apiVersion: "v1", kind: "Event" },
  pods: { apiVersion: "v1", kind: "Pod" },
  deployments: { apiVersion: "apps/v1", kind: "Deployment" },
  replicasets: { apiVersion: "apps/v1", kind: "ReplicaSet" },
  jobs: { apiVersion: "batch/v1", kind: "Job" },
  cronjobs: { apiVersion: "batch/v1", kind: "CronJob" },
  customresourcedefinitions: {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
  },
  leases: { apiVersion: "coordination.k8s.io/v1", kind: "Lease" },
  waitrequests: { apiVersion: "waitrequest.dev/v1alpha1", kind: "WaitRequest" },
};
export type Plural = keyof typeof KINDS;

const PATH =
  /^\/(?:api|apis\/[^/]+)\/[^/]+(?:\/namespaces\/([^/]+))?\/([^/]+)(?:\/([^/]+))?(\/status)?$/;
const REASONS = {
  404: "NotFound",
  409: "Conflict",
  410: "Expired",
  422: "Invalid",
  429: "TooManyRequests",
  500: "InternalError",
};

export function refusal(code: keyof typeof REASONS, retryAfter?: number): ApiError {
  return new ApiError(code, { reason: REASONS[code], message: REASONS[code] }, retryAfter);
}

export interface Route {
  /** Undefined for discovery. */
  plural?: Plural;
  namespace?: string;
  name?: string;
}

export function routeOf({ path }: Call): Route {
  const [, namespace, plural, name] = PATH.exec(path) ?? [];
  return { namespace, plural: plural as Plural | undefined, name };
}

/** Which objects a list or a watch covers. Only equality and existence selectors are modelled. */
export function filterOf(call: Call): (object: Stored) => boolean {
  const { namespace } = routeOf(call);
  const terms = (selector?: string): string[][] =>
    selector ? selector.split(",").map(term => term.split("=")) : [];
  const labels = terms(call.query?.labelSelector);
  const fields = terms(call.query?.fieldSelector);
  const field = (object: unknown, path: string): unknown =>
    path.split(".").reduce((at, key) => (at as Record<string, unknown>)?.[key], object);
  return object =>
    (!namespace || object.metadata.namespace === namespace) &&
    labels.every(([key = "", value]) => hasLabel(object, key, value)) &&
    fields.every(([path = "", value]) => field(object, path) === value);
}

function hasLabel({ metadata: { labels = {} } }: Stored, key: string, value?: string): boolean {
  return value === undefined ? key in labels : labels[key] === value;
}

/** Answers the operator's calls at once and correctly. Delays and faults are the network's. */
export class ApiServer {
  readonly #continuations: { items: Stored[]; version: bigint }[] = [];

  constructor(
    readonly storage: Storage,
    /** A server may return fewer objects than the limit. */
    private readonly pageSize: number,
  ) {}

  handle(call: Call): unknown {
    const { plural, namespace, name } = routeOf(call);
    if (!plural) return discovery(call.path);
    if (!(plural in KINDS)) throw refusal(404);
    if (call.method === "POST") return this.#create(plural, call);
    if (!name) return this.#list(plural, call);
    const old = this.storage.get(plural, namespace, name);
    if (call.method === "PUT") return this.#replace(call, old);
    if (!old) throw refusal(404);
    if (call.method === "DELETE") return this.#delete(plural, call, old);
    if (call.method !== "PATCH") return old;
    const patch = plural === "pods" ? removeGate : patchLabels;
    const next = call.path.endsWith("/status") ? patchStatus(call, old) : patch(call, old);
    return call.query?.dryRun ? next : this.storage.put(plural, next);
  }

  #list(plural: Plural, call: Call): unknown {
    const token = call.query?.continue;
    const { items, version } = (token && this.#continuations[Number(token)]) || {
      items: this.storage.list(plural).filter(filterOf(call)),
      version: this.storage.version,
    };
    if (token && !this.storage.since(version)) throw refusal(410);
    const size = Math.min(this.pageSize, Number(call.query?.limit ?? Infinity));
    const rest = items.slice(size);
    const next = rest.length > 0 && this.#continuations.push({ items: rest, version });
    return {
      apiVersion: KINDS[plural].apiVersion,
      kind: `${KINDS[plural].kind}List`,
      metadata: { resourceVersion: String(version), continue: next ? String(next - 1) : undefined },
      items: items.slice(0, size),
    };
  }

  #create(plural: Plural, call: Call): Stored {
    const object = call.body as Stored;
    const { namespace, name } = object.metadata;
    if (this.storage.get(plural, namespace, name))
      throw new ApiError(409, { reason: "AlreadyExists" });
    if (call.query?.dryRun) return object;
    return this.storage.put(plural, { ...KINDS[plural], ...object });
  }

  #replace(call: Call, old: Stored | undefined): Stored {
    const { plural = "leases", namespace } = routeOf(call);
    const object = call.body as Stored;
    const { resourceVersion } = object.metadata;
    if (old && !resourceVersion) throw refusal(422);
    if (resourceVersion !== old?.metadata.resourceVersion) throw refusal(409);
    const next = { ...object, metadata: { ...object.metadata, namespace } };
    return call.query?.dryRun ? next : this.storage.put(plural, next);
  }

  #delete(plural: Plural, call: Call, old: Stored): Stored {
    const { preconditions = {} } = call.body as { preconditions?: object };
    const { metadata } = old;
    for (const [key, value] of Object.entries(preconditions)) {
      if (metadata[key as keyof typeof metadata] !== value) throw refusal(409);
    }
    this.storage.delete(plural, metadata.namespace, metadata.name);
    return old;
  }
}

function patchStatus(call: Call, old: Stored): Stored {
  const copy = JSON.parse(JSON.stringify(old)) as Stored;
  for (const operation of call.body as Operation[]) {
    try {
      const absent = operation.op === "test" && operation.value === null;
      if (!absent) jsonPatch.applyOperation(copy, operation, true);
      else if (jsonPatch.getValueByPointer(copy, operation.path) !== undefined) throw refusal(422);
    } catch {
      throw refusal(422);
    }
  }
  return { ...old, status: copy.status };
}

/** A modelled pod has one gate. */
function removeGate(_: Call, old: Stored): Stored {
  return { ...old, spec: { ...(old.spec as object), schedulingGates: undefined } };
}

function patchLabels(call: Call, old: Stored): Stored {
  const { uid = old.metadata.uid, labels } = (call.body as Stored).metadata;
  if (uid !== old.metadata.uid) throw refusal(422);
  return { ...old, metadata: { ...old.metadata, labels: { ...old.metadata.labels, ...labels } } };
}

function discovery(path: string): unknown {
  const groups = groupBy(([, { apiVersion }]) => apiVersion, Object.entries(KINDS));
  const items = Object.entries(groups).map(([apiVersion, kinds = []]) => {
    const [version, name = ""] = apiVersion.split("/").reverse();
    const resources = kinds.map(([resource, { kind }]) => ({
      resource,
      responseKind: { kind },
      scope: "Namespaced",
      singularResource: kind.toLowerCase(),
      verbs: ["get", "list", "watch"],
      subresources: kind === "ConfigMap" ? [] : [{ subresource: "status" }],
    }));
    return { metadata: { name }, versions: [{ version, resources }] };
  });
  return { items: items.filter(({ metadata }) => (metadata.name === "") === (path === "/api")) };
}
