// Who the author is after a write. One webhook records it, and another refuses any other record.
import { isEmpty, pickBy } from "ramda";
import { AUTHOR_ANNOTATION, hasTrackingMarks, recordOf, type Author } from "../api/author";
import type { Spec } from "../api/spec";
import { specHash } from "../api/spec-hash";
import { at } from "../base/json";
import type { User } from "../kube/access-review";
import { isFromArgo } from "./argo-check";

export const NOT_RECORDED = "its author was not recorded";

/** They name one token or pod, not rights, and would keep an account's requests from sharing reviews. */
const OF_THE_TOKEN = "authentication.kubernetes.io/";

export interface Write {
  spec: unknown;
  metadata: unknown;
  oldSpec: unknown;
  oldMetadata: unknown;
}

/** Whoever only cancels, reruns, or edits the TTL or metadata has not chosen what is looked at. */
export function isAuthoring({ spec, oldSpec }: Write): boolean {
  return !oldSpec || specHash(oldSpec as Spec) !== specHash(spec as Spec);
}

export function asAuthor(user: User, metadata: unknown): Author {
  const { username, uid, groups } = user;
  const extra = pickBy<User["extra"], User["extra"]>(
    (_, key: string) => !key.startsWith(OF_THE_TOKEN),
    user.extra ?? {},
  );
  const tracked = hasTrackingMarks(metadata) || isFromArgo(metadata, user) || undefined;
  return { username, uid, groups, extra: isEmpty(extra) ? undefined : extra, tracked };
}

function dueRecord(write: Write, user: User): string | undefined {
  return isAuthoring(write)
    ? JSON.stringify(asAuthor(user, write.metadata))
    : recordOf(write.oldMetadata);
}

/** The JSON Patch that makes the record right. */
export function authorPatch(write: Write, user: User): object[] {
  const value = dueRecord(write, user);
  if (value === recordOf(write.metadata)) return [];
  if (!at(write.metadata, "annotations"))
    return [{ op: "add", path: "/metadata/annotations", value: { [AUTHOR_ANNOTATION]: value } }];
  const path = `/metadata/annotations/${AUTHOR_ANNOTATION.replace("/", "~1")}`;
  return [value === undefined ? { op: "remove", path } : { op: "add", path, value }];
}

/** Without `recording`, nothing writes the record, so a new spec must have none. */
export function recordProblem(write: Write, user: User, recording: boolean): string | undefined {
  const due = recording || !isAuthoring(write) ? dueRecord(write, user) : undefined;
  if (due === recordOf(write.metadata)) return undefined;
  return (
    `metadata.annotations[${AUTHOR_ANNOTATION}]: ${NOT_RECORDED}, or something changed the record; try again. ` +
    "If it lasts, see that the operator's MutatingWebhookConfiguration for authors exists, and that no other webhook edits this annotation"
  );
}
