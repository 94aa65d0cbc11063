// The rights that a request rests on, for admission and for the reviews that follow it.
import { describePermission, type Permission, type User } from "../kube/access-review";
import { qualifiedName } from "../kube/kinds";
import type { AccessScope, FieldError } from "../targets/target";
import type { PlannedTarget } from "./plan";

export interface Need {
  /** Relative to the target's type. Empty for the target as a whole. */
  field: string;
  user: User;
  permission: Permission;
  /** Words for the part of `permission` that is missing. */
  refusal(missing: Permission): string;
}

export interface NeedScope extends AccessScope {
  author: User;
  /** What `whyNarrowed` said. */
  narrowed?: string;
}

export async function targetNeeds(
  { type, spec }: PlannedTarget,
  scope: NeedScope,
): Promise<Need[]> {
  const reveals = scope.narrowed ? type.reveals?.(spec) : undefined;
  return needsOf(await type.access(spec, scope), reveals, scope);
}

/** `reveals` is the field, if any, that shows more of the objects than how they stand. */
export function needsOf(
  permissions: Permission[],
  reveals: FieldError | undefined,
  { author, narrowed, namespace }: NeedScope,
): Need[] {
  const own = permissions.map(
    (permission): Need => ({
      field: "",
      user: author,
      permission,
      refusal: missing => `user "${author.username}" needs ${describePermission(missing)}`,
    }),
  );
  if (!narrowed || !reveals) return own;
  const group = `system:serviceaccounts:${namespace}`;
  const lent = permissions
    .filter(permission => permission.namespace !== namespace)
    .map(
      (permission): Need => ({
        field: reveals.field,
        user: { groups: [group, "system:serviceaccounts", "system:authenticated"] },
        permission,
        refusal: missing =>
          `${reveals.message} outside namespace ${namespace}, and ${narrowed}, so group "${group}" needs ${describePermission(missing)}. ` +
          // A grant on every resource could give the whole namespace every Secret.
          (permission.resource === "*"
            ? "Apply the request once the kind is served, such as in a later sync wave than its CRD"
            : `The owner can grant that with ${grant(permission, namespace, group)}`),
      }),
    );
  return [...own, ...lent];
}

function grant(permission: Permission, tenant: string, to: string): string {
  const { verb, group, resource, subresource, namespace, names = [] } = permission;
  const what = qualifiedName({ plural: resource, group }) + (subresource ? `/${subresource}` : "");
  const only = names.length === 1 && /^[\w.:-]+$/.test(names[0]!) ? names : [];
  const name = ["waitrequest", tenant, verb, subresource ?? resource, ...only].join("-");
  const [binding, role, create] = namespace
    ? ["RoleBinding", "role", `kubectl -n ${namespace} create`]
    : ["ClusterRoleBinding", "clusterrole", "kubectl create"];
  const rule = [
    `--verb=${verb}`,
    `--resource='${what}'`,
    ...only.map(it => `--resource-name=${it}`),
  ];
  return `a ${binding}: ${create} ${role} ${name} ${rule.join(" ")} && ${create} ${role}binding ${name} --${role}=${name} --group=${to}`;
}
