// Some clusters have 19-digit resourceVersions, where neighbouring ones are the same JavaScript number.
import { afterAll, expect, test } from "vitest";
import {
  ApiProxy,
  awaitPhase,
  bundle,
  eventually,
  privateCluster,
  ref,
  run,
  startOperator,
} from "../../harness";
import { expectOneVerdict, faultScene } from "../../harness/faults";

const cluster = await privateCluster({ revision: 1_700_000_000_000_000_000n });
const { api } = cluster;
const proxy = await ApiProxy.start(cluster);
afterAll(() => proxy.stop());
const operator = await startOperator(cluster, { kubeconfig: proxy.kubeconfig });

test("E1: a wait begins, hears of its target by watch, and ends", async () => {
  const scene = await faultScene(cluster);
  const wait = await scene.begin("flag", { interval: "1h" });
  expect(wait.request.metadata.resourceVersion).toMatch(/^17\d{17}$/);
  await scene.meet("flag");
  await expectOneVerdict(cluster, wait, "Succeeded");
});

test("E1: the command follows a request to its verdict", async () => {
  const scene = await faultScene(cluster);
  await scene.begin("flag");
  const path = `/${scene.namespace}/waitrequests`;
  const args = [await bundle(), "wait", "flag", "-n", scene.namespace];
  const command = run(process.execPath, args, { env: { KUBECONFIG: proxy.kubeconfig } });
  await eventually(() => proxy.calls({ path, watch: true }).length > 0);
  await scene.meet("flag");
  expect(await command).toMatchObject({ code: 0 });
});

test("E1: an edit is noticed though it falls between two watches", async () => {
  const scene = await faultScene(cluster);
  const { request } = await scene.begin("flag");
  const silence = proxy.silenceWatches({ path: "/waitrequests" });
  await api.patch(request, { spec: { cancel: true } });
  silence.release();
  proxy.cutWatches({ path: "/waitrequests" });
  await awaitPhase(api, request, "Cancelled");
});

test("E1: the Lease passes to a standby", async () => {
  const standby = await startOperator(cluster, { wait: false });
  await standby.until(() => standby.logs().some(({ msg }) => msg === "standing by"));
  await operator.stop();
  await standby.ready();
  const lease = { namespace: "pepr-system", name: "waitrequest" };
  const { spec } = await api.get(ref("coordination.k8s.io/v1", "Lease", lease));
  expect(spec.holderIdentity).toMatch(new RegExp(`_${standby.pid}$`));
});
