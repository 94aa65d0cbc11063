// Server-side apply removes a field that a file has dropped only if the applier owns it. Pure.
import { assocPath, dissocPath, isEmpty, mergeDeepRight, partition } from "ramda";
import { at, listAt } from "../../capabilities/base/json";
import type { KubeObject } from "../../capabilities/kube/objects";

const ANNOTATIONS = ["f:metadata", "f:annotations"];
const LAST_APPLIED = [...ANNOTATIONS, "f:kubectl.kubernetes.io/last-applied-configuration"];
/** The managers of `kubectl apply`, without and with --server-side. */
const APPLIERS = ["kubectl-client-side-apply Update", "kubectl Apply"];
/** `kubectl apply` leaves their fields, but a request must not be judged by a line that its file has lost. */
const REQUEST_WRITERS = ["kubectl-create Update", "kubectl-replace Update"];

interface Entry {
  manager: string;
  operation: string;
  apiVersion?: string;
  subresource?: string;
  fieldsV1?: object;
}

/**
 * The object's managed fields once `manager` owns what kubectl applied from earlier versions of the
 * file. Undefined if there is nothing to take over.
 */
export function takenOver(
  object: KubeObject,
  manager: string,
  isRequest: boolean,
): Entry[] | undefined {
  const entries = listAt(object, "metadata", "managedFields") as Entry[];
  const writers = isRequest ? [...APPLIERS, ...REQUEST_WRITERS] : APPLIERS;
  const isOurs = (entry: Entry): boolean =>
    entry.manager === manager && entry.operation === "Apply";
  const wroteTheFile = (entry: Entry): boolean =>
    writers.includes(`${entry.manager} ${entry.operation}`) ||
    (entry.operation === "Update" && ownsLastApplied(entry));
  const [taken, others] = partition(
    entry =>
      !entry.subresource &&
      // Field paths of one version mean nothing in another.
      entry.apiVersion === object.apiVersion &&
      (isOurs(entry) || (wroteTheFile(entry) && !isEmpty(fieldsOf(entry)))),
    entries,
  );
  if (taken.every(isOurs)) return undefined;
  const fieldsV1 = taken.map(fieldsOf).reduce((all, more) => mergeDeepRight(all, more));
  // The annotation stays, since a later `kubectl apply` needs it to remove anything.
  const left = taken
    .filter(ownsLastApplied)
    .map(entry => ({ ...entry, fieldsV1: assocPath(LAST_APPLIED, {}, {}) }));
  return [...others, ...left, { ...taken[0], manager, operation: "Apply", fieldsV1 }];
}

function ownsLastApplied({ fieldsV1 }: Entry): boolean {
  return at(fieldsV1, ...LAST_APPLIED) !== undefined;
}

/** Without kubectl's annotation, and without the maps that held only that. */
function fieldsOf(entry: Entry): object {
  if (!ownsLastApplied(entry)) return entry.fieldsV1 ?? {};
  return [LAST_APPLIED, [...ANNOTATIONS, "."], ANNOTATIONS, ["f:metadata"]].reduce(
    (fields, path) => (isEmpty(at(fields, ...path)) ? dissocPath<object>(path, fields) : fields),
    entry.fieldsV1!,
  );
}
