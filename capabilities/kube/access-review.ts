import { splitEvery } from "ramda";
import type { Caller } from "./client";
import { qualifiedName } from "./kinds";

const REVIEWS = "/apis/authorization.k8s.io/v1/subjectaccessreviews";
const AT_ONCE = 25;

/** No namespace means cluster-wide, and no names means every object. */
export interface Permission {
  verb: string;
  group: string;
  resource: string;
  subresource?: string;
  namespace?: string;
  names?: string[];
  /** Why it is this wide, where that would surprise. */
  because?: string;
}

export interface User {
  username?: string;
  uid?: string;
  groups?: string[];
  extra?: Record<string, string[]>;
}

export type Question = Omit<Permission, "names" | "because"> & { name?: string };

/** Both are set for a service account. */
export function accountOf({ username = "" }: User): { namespace?: string; name?: string } {
  const [, namespace, name] = /^system:serviceaccount:([^:]+):(.+)$/.exec(username) ?? [];
  return { namespace, name };
}

export async function isAllowed(
  client: Caller,
  { username, uid, groups, extra }: User,
  resourceAttributes: Question,
  timeout?: number,
): Promise<boolean> {
  const spec = { user: username, uid, groups, extra, resourceAttributes };
  const body = { apiVersion: "authorization.k8s.io/v1", kind: "SubjectAccessReview", spec };
  const { status } = await client.call<{ status?: { allowed?: boolean } }>({
    method: "POST",
    path: REVIEWS,
    body,
    timeout,
  });
  return status?.allowed === true;
}

/** Asks the API server. Returns the part of `permission` that the user lacks, if any. */
export async function lacking(
  client: Caller,
  user: User,
  permission: Permission,
): Promise<Permission | undefined> {
  const { names, because, ...attributes } = permission;
  const allowed = (name?: string): Promise<boolean> =>
    isAllowed(client, user, { ...attributes, name });
  if (!names) return (await allowed()) ? undefined : permission;
  // One question about every object saves up to a thousand about each.
  if (names.length > 1 && (await allowed())) return undefined;
  for (const batch of splitEvery(AT_ONCE, names)) {
    const answers = await Promise.all(batch.map(allowed));
    const refused = batch.filter((_, index) => !answers[index]);
    if (refused.length > 0) return { ...permission, names: refused.slice(0, 5) };
  }
  return undefined;
}

/** `"get" on deployments.apps "api" in namespace shop`. */
export function describePermission(permission: Permission): string {
  const { verb, group, resource, subresource, namespace, names, because } = permission;
  return [
    `"${verb}" on ${qualifiedName({ plural: resource, group })}${subresource ? `/${subresource}` : ""}`,
    names?.map(name => `"${name}"`).join(", "),
    namespace ? `in namespace ${namespace}` : "cluster-wide",
    because && `(${because})`,
  ]
    .filter(Boolean)
    .join(" ");
}
