import { ref, type Api, type KubeObject, type Metadata } from "./api";
import type { Cluster } from "./cluster";
import { eventually } from "./eventually";

export type Phase = "Waiting" | "Succeeded" | "Failed" | "TimedOut" | "Cancelled";

/** The published contract, written apart from the operator's own types. */
export interface WaitRequest extends KubeObject {
  spec: object;
  status?: {
    phase?: Phase;
    observedGeneration?: number;
    message?: string;
    progress?: string;
    startTime?: string;
    deadline?: string;
    completionTime?: string;
    validUntil?: string;
    release?: string;
    blockedSince?: string;
    unmetSince?: string;
    specHash?: string;
    cacheID?: string;
    conditions?: Record<string, string | number>[];
    targets?: { name: string; state: string; reason: string; message: string }[];
  };
}

export type Observed = WaitRequest & { status: NonNullable<WaitRequest["status"]> };
type Patience = { timeout?: number };

/** Builds a request. Without a name, the API server makes one up. */
export function waitRequest(namespace: string, spec: object, metadata: Metadata = {}): WaitRequest {
  const naming = metadata.name ? {} : { generateName: "wait-" };
  return {
    ...ref("waitrequest.dev/v1alpha1", "WaitRequest", { namespace, ...naming, ...metadata }),
    spec,
  };
}

/** Installs the CRD where no operator does, and waits until requests are served. */
export async function installCrd({ api, kubectl }: Cluster): Promise<void> {
  await kubectl(["apply", "--server-side", "-f", "crds/waitrequests.yaml"]);
  // Not `kubectl wait`, which fails on a CRD that has no conditions yet.
  await eventually(() => api.list(waitRequest("default", {})), { timeout: 60_000 });
}

/** On a busy machine a call by the webhook, or to it, can time out. Nothing is stored then. */
const WEBHOOK_TIMED_OUT =
  /try again: .*(CONNECT_TIMEOUT|did not answer in)|failed calling webhook.*(deadline exceeded|handshake timeout)/;

/** Makes a write once more if admission timed out, as a user would. A refusal is not tried again. */
export function admitted<T>(write: () => Promise<T>): Promise<T> {
  return write().catch(error =>
    WEBHOOK_TIMED_OUT.test(error.message) ? write() : Promise.reject(error),
  );
}

export function createRequest(api: Api, namespace: string, spec: object, metadata?: Metadata) {
  return admitted(() => api.create(waitRequest(namespace, spec, metadata)));
}

/** Marks a request that a local process runs, and gives its status. */
export const LOCAL = Symbol("local");

/** Waits until the status is of the current generation and passes `check`. */
export function awaitStatus(
  api: Api,
  request: KubeObject,
  check: (status: Observed["status"], request: Observed) => boolean,
  { timeout, wanted = check.toString() }: Patience & { wanted?: string } = {},
): Promise<Observed> {
  const look = async () => {
    const local = request[LOCAL] && { ...request, status: request[LOCAL]() };
    const seen = (local ?? (await api.get(request))) as Observed;
    const { name, generation } = seen.metadata;
    if (
      seen.status &&
      (local || seen.status.observedGeneration === generation) &&
      check(seen.status, seen)
    )
      return seen;
    const status = JSON.stringify(seen.status, null, 2);
    throw new Error(`${name} at generation ${generation} never had ${wanted}. Status: ${status}`);
  };
  return eventually(look, { timeout });
}

/** On a busy machine the first status can come before the first look, which tests take for done. */
function hasReadObjects({ spec, status }: Observed): boolean {
  return (status.targets ?? []).every(
    ({ reason }, index) => reason !== "Looking" || !spec?.targets[index]?.resource,
  );
}

/** Waiting counts once each `resource` target has been looked at. */
export function awaitPhase(api: Api, request: KubeObject, phase: Phase, patience?: Patience) {
  const options = { ...patience, wanted: `phase ${phase}` };
  const check = (status, seen) =>
    status.phase === phase && (phase !== "Waiting" || hasReadObjects(seen));
  return awaitStatus(api, request, check, options);
}

export function awaitMessage(
  api: Api,
  request: KubeObject,
  text: string | RegExp,
  patience?: Patience,
) {
  const matches = ({ message = "" }) =>
    typeof text === "string" ? message.includes(text) : text.test(message);
  return awaitStatus(api, request, matches, { ...patience, wanted: `a message with ${text}` });
}

/** Collects every version of an object, which need not exist yet, as a watch reports it. */
export async function recordVersions<T extends KubeObject>(api: Api, object: T) {
  const versions: T[] = [];
  let broken: Error | undefined;
  const watch = await api.watch<T>(object, event => {
    if (event.type !== "DELETED") versions.push(event.object);
  });
  void watch.ended.then(error => (broken = error));
  return {
    /** Throws if the watch broke, since a short record would pass for "nothing was written". */
    get versions(): T[] {
      if (broken) throw new Error(`The record is incomplete: ${broken.message}`);
      return versions;
    },
    stop: watch.stop,
  };
}
