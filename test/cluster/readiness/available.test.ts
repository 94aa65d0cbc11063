// `for: available`, under the real workload and endpoint controllers.
import { expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  deployment,
  eventually,
  recordVersions,
  RUNNERS,
  sceneOn,
  sharedCluster,
} from "../../harness";

const cluster = await sharedCluster({ controllers: true });
const { api } = cluster;
const available = (kind: string) => ({ resource: { kind, name: "web", for: "available" } });

test.concurrent(
  "G3: a gate stays open through a scale-up and a rollout that is overdue",
  async () => {
    const { namespace, core, wait } = await sceneOn(cluster);
    const web = await api.create(deployment(namespace, "web"));
    const spec = { selector: { app: "web" }, ports: [{ port: 80 }] };
    await api.create(core("Service", "web", { spec }));
    const gate = await wait(["Deployment", "Service"].map(available), { mode: "Continuous" });
    await awaitPhase(api, gate, "Succeeded");
    const record = await recordVersions(api, gate);
    const reaches = (text: string) =>
      eventually(async () => expect(JSON.stringify((await api.get(web)).status)).toContain(text));
    await api.patch(web, { spec: { replicas: 2 } });
    await reaches('"availableReplicas":2');
    const broken = { behaviour: "never-ready", spec: { progressDeadlineSeconds: 1 } } as const;
    await api.patch(web, { spec: deployment(namespace, "web", broken).spec });
    await reaches("ProgressDeadlineExceeded");
    await api.patch(web, { spec: { replicas: 0 } });
    await awaitMessage(api, gate, "scaled to zero");
    const statuses = record.versions.map(({ status }) => status);
    const closed = statuses.filter(({ phase }) => phase !== "Succeeded");
    expect(
      closed.filter(({ message }) => !/scaled to zero|no ready endpoint/.test(message)),
    ).toEqual([]);
    expect(statuses.map(({ phase }) => phase).join(" ")).not.toMatch(/Waiting.*Succeeded|Failed/);
    record.stop();
  },
);

test.concurrent.for(RUNNERS)("%s passes with one replica of two", async runner => {
  const { namespace, wait } = await sceneOn(cluster, runner);
  const request = await wait(available("Deployment"));
  await awaitMessage(api, request, "not found");
  const quota = { metadata: { namespace, name: "one" }, spec: { hard: { pods: "1" } } };
  await api.create({ apiVersion: "v1", kind: "ResourceQuota", ...quota });
  await api.create(deployment(namespace, "web", { spec: { replicas: 2 } }));
  await awaitPhase(api, request, "Succeeded");
});
