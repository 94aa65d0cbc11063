import { randomUUID } from "node:crypto";
import { ref } from "./api";
import type { Cluster } from "./cluster";
import { eventually } from "./eventually";

const RBAC = "rbac.authorization.k8s.io";

/** A real identity with only these rights. `grant` replaces them, and waits until that is in force. */
export async function restrictedAccount(cluster: Cluster, rules: object[]) {
  const { api } = cluster;
  const name = await cluster.namespace("account");
  async function grant(granted: object[]): Promise<void> {
    // The authorizer learns of a role late. A right that only this version has shows when it has.
    const path = `/granted/${randomUUID()}`;
    const marked = [...granted, { nonResourceURLs: [path], verbs: ["get"] }];
    await api.apply({ ...ref(`${RBAC}/v1`, "ClusterRole", { name }), rules: marked });
    const review = {
      ...ref("authorization.k8s.io/v1", "SubjectAccessReview"),
      spec: {
        user: `system:serviceaccount:${name}:${name}`,
        nonResourceAttributes: { path, verb: "get" },
      },
      status: { allowed: false },
    };
    await eventually(async () => (await api.create(review)).status.allowed === true);
  }
  await api.create(ref("v1", "ServiceAccount", { namespace: name, name }));
  await api.create({
    ...ref(`${RBAC}/v1`, "ClusterRoleBinding", { name }),
    roleRef: { apiGroup: RBAC, kind: "ClusterRole", name },
    subjects: [{ kind: "ServiceAccount", namespace: name, name }],
  });
  await grant(rules);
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
