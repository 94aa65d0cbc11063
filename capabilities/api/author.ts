// Whose rights a request runs on. Admission records it; see webhook/author.ts.
import * as z from "zod";
import { textAt } from "../base/json";
import { WeakCache } from "../base/weak-cache";
import { accountOf, type User } from "../kube/access-review";

export const AUTHOR_ANNOTATION = "waitrequest.dev/author";
export const ARGO_TRACKING_ID = "argocd.argoproj.io/tracking-id";

const TRACKING_LABELS = [
  "argocd.argoproj.io/instance",
  "kustomize.toolkit.fluxcd.io/name",
  "helm.toolkit.fluxcd.io/name",
];

export interface Author extends User {
  /** The request has a GitOps controller's marks, or had them when it was written. */
  tracked?: boolean;
}

const authorSchema = z.object({
  username: z.string(),
  uid: z.string().optional(),
  groups: z.array(z.string()).optional(),
  extra: z.record(z.string(), z.array(z.string())).optional(),
  tracked: z.boolean().optional(),
});

const authors = new WeakCache<{ author?: Author }>();

export function recordOf(metadata: unknown): string | undefined {
  return textAt(metadata, "annotations", AUTHOR_ANNOTATION);
}

/** Requests with the same record share the result. Marks that came later count while they stay. */
export function authorOf(metadata: unknown): { author?: Author } | undefined {
  const record = recordOf(metadata);
  if (record === undefined) return undefined;
  const tracked = hasTrackingMarks(metadata);
  return authors.obtain(`${tracked} ${record}`, () => {
    try {
      const author = authorSchema.parse(JSON.parse(record));
      return { author: tracked ? { ...author, tracked } : author };
    } catch {
      // Earlier releases let anyone write this annotation.
      return {};
    }
  });
}

export function hasTrackingMarks(metadata: unknown): boolean {
  return (
    textAt(metadata, "annotations", ARGO_TRACKING_ID) !== undefined ||
    TRACKING_LABELS.some(label => textAt(metadata, "labels", label) !== undefined)
  );
}

/** Why this author may be applying someone else's file, if it may. */
export function whyNarrowed(
  author: Author,
  namespace: string,
  trustedAuthors: readonly string[],
): string | undefined {
  if (trustedAuthors.includes(author.username ?? "")) return undefined;
  if (author.tracked) return "Argo CD or Flux applies this request";
  const home = accountOf(author).namespace ?? namespace;
  return home === namespace ? undefined : `its author is a service account of namespace ${home}`;
}
