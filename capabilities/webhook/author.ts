// Who the author is after a write, and who set its override. One webhook records that, and
// another refuses any other record.
import { isEmpty, pickBy } from "ramda";
import { AUTHOR_ANNOTATION, hasTrackingMarks, type Author } from "../api/author";
import { OVERRIDER_ANNOTATION } from "../api/override";
import type { Spec } from "../api/spec";
import { specHash } from "../api/spec-hash";
import { at, textAt } from "../base/json";
import type { User } from "../kube/access-review";
import { isFromArgo } from "./argo-check";
import { changesOverride } from "./override";

export const NOT_RECORDED = "its author was not recorded";

/** They name one token or pod, not rights, and would keep an account's requests from sharing reviews. */
const OF_THE_TOKEN = "authentication.kubernetes.io/";

export interface Write {
  spec: unknown;
  metadata: unknown;
  oldSpec: unknown;
  oldMetadata: unknown;
}

/** Whoever only cancels, reruns, overrides, or edits the TTL or metadata has not chosen what is looked at. */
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

/** Each annotation that is not as it is due. Without `recording`, nothing writes a new record. */
function wrongRecords(write: Write, user: User, recording: boolean): [key: string, due?: string][] {
  const due = (key: string, changed: boolean, value: string | undefined): [string, string?] => {
    if (!changed) return [key, textAt(write.oldMetadata, "annotations", key)];
    return [key, recording ? value : undefined];
  };
  const overrider = at(write.spec, "override") ? user.username : undefined;
  return [
    due(AUTHOR_ANNOTATION, isAuthoring(write), JSON.stringify(asAuthor(user, write.metadata))),
    due(OVERRIDER_ANNOTATION, !write.oldSpec || changesOverride(write), overrider),
  ].filter(([key, value]) => value !== textAt(write.metadata, "annotations", key));
}

/** The JSON Patch that makes the records right. */
export function authorPatch(write: Write, user: User): object[] {
  const wrong = wrongRecords(write, user, true);
  if (wrong.length > 0 && !at(write.metadata, "annotations"))
    return [
      { op: "add", path: "/metadata/annotations", value: Object.fromEntries(wrong) as object },
    ];
  return wrong.map(([key, value]) => {
    const path = `/metadata/annotations/${key.replace("/", "~1")}`;
    return value === undefined ? { op: "remove", path } : { op: "add", path, value };
  });
}

export function recordProblem(write: Write, user: User, recording: boolean): string | undefined {
  const [key] = wrongRecords(write, user, recording)[0] ?? [];
  if (!key) return undefined;
  return (
    `metadata.annotations[${key}]: ${NOT_RECORDED}, or something changed the record; try again. ` +
    "If it lasts, see that the operator's MutatingWebhookConfiguration for authors exists, and that no other webhook edits this annotation"
  );
}
