import { ref } from "../harness/api";
import { createRequest } from "../harness/requests";
import { fixed, forEach, idleCalls, type Row } from "./measure";
import { appName, NAMESPACES, teamOf, type Stage } from "./stage";

const RBAC = "rbac.authorization.k8s.io";
const PERIOD_SECONDS = 600;

/**
 * One author for each namespace, and a name of its own in each request. Reviews come every `seconds`
 * instead of every 10 minutes, so their count over two periods is spread over 20 minutes.
 */
export async function authors(stage: Stage, count: number, seconds: number): Promise<Row[]> {
  const { api } = stage;
  await forEach(NAMESPACES, async index => {
    const metadata = { namespace: teamOf(index), name: "author" };
    const resources = ["waitrequests", "deployments"];
    const rules = [{ apiGroups: ["*"], resources, verbs: ["get", "create"] }];
    await api.create({ ...ref(`${RBAC}/v1`, "Role", metadata), rules });
    await api.create({
      ...ref(`${RBAC}/v1`, "RoleBinding", metadata),
      roleRef: { apiGroup: RBAC, kind: "Role", name: "author" },
      subjects: [{ apiGroup: RBAC, kind: "User", name: teamOf(index) }],
    });
  });
  await stage.startOperator(["--rights-interval", `${seconds}s`]);
  await stage.watch();
  const users = Array.from({ length: NAMESPACES }, (_, index) => api.as(teamOf(index)));
  await forEach(count, index => {
    const targets = [{ resource: { kind: "Deployment", name: appName(index) } }];
    return createRequest(users[index % NAMESPACES], teamOf(index), { timeout: "3h", targets });
  });
  await stage.settle();

  const before = await reviewCount(stage);
  const calls = await idleCalls(api, 2 * seconds);
  const asked = (await reviewCount(stage)) - before;
  const rate = asked / (2 * PERIOD_SECONDS);
  const others = Math.max(0, calls - asked / (2 * seconds));
  return [
    {
      measure: `Reviews of ${count} open requests of ${Math.min(count, NAMESPACES)} authors`,
      figure: `${fixed(rate, 2)} a second (${asked} in two periods); all other calls to the API server: ${fixed(others, 2)} a second`,
      target: "under 1, each author reviewed",
      met: rate < 1 && asked >= Math.min(count, NAMESPACES),
    },
  ];
}

async function reviewCount({ plane }: Stage): Promise<number> {
  const metrics = await plane.kubectl(["get", "--raw", "/metrics"]);
  const lines = metrics.matchAll(/^apiserver_request_total{.*"subjectaccessreviews".* (\S+)$/gm);
  return [...lines].reduce((sum, [, value]) => sum + Number(value), 0);
}
