import { ref } from "./api";
import type { Cluster } from "./cluster";

const RBAC = "rbac.authorization.k8s.io";

/** A real identity with only these rights. `grant` replaces them. */
export async function restrictedAccount(cluster: Cluster, rules: object[]) {
  const { api } = cluster;
  const name = await cluster.namespace("account");
  const grant = (granted: object[]) =>
    api.apply({ ...ref(`${RBAC}/v1`, "ClusterRole", { name }), rules: granted });
  await api.create(ref("v1", "ServiceAccount", { namespace: name, name }));
  await grant(rules);
  await api.create({
    ...ref(`${RBAC}/v1`, "ClusterRoleBinding", { name }),
    roleRef: { apiGroup: RBAC, kind: "ClusterRole", name },
    subjects: [{ kind: "ServiceAccount", namespace: name, name }],
  });
  const token = (await cluster.kubectl(["create", "token", name, "-n", name])).trim();
  return { token, grant };
}

/** What `waitrequest operator` needs for itself, and full rights on `resources`. */
export function operatorRules(...resources: string[]): object[] {
  const own = ["waitrequest.dev", "pepr.dev", "authorization.k8s.io", "coordination.k8s.io"];
  const shared = [
    "namespaces",
    "events",
    "customresourcedefinitions",
    "validatingwebhookconfigurations",
  ];
  return [
    { apiGroups: own, resources: ["*"], verbs: ["*"] },
    { apiGroups: ["*"], resources: [...shared, ...resources], verbs: ["*"] },
  ];
}
