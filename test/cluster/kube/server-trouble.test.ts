// What a wait says when the API server is the one in trouble, and what it costs that server.
import { range, splitEvery } from "ramda";
import { describe, expect, test } from "vitest";
import { systemClock } from "../../../capabilities/base/clock";
import { ApiClient } from "../../../capabilities/kube/client";
import { connect } from "../../../capabilities/kube/cluster";
import { loadKubeconfig } from "../../../capabilities/kube/kubeconfig";
import { ApiProxy, bundle, ref, run, sharedCluster } from "../../harness";

const cluster = await sharedCluster();
const command = await bundle();
const LISTS = { path: "/configmaps", watch: false };

/** The output of a wait on one ConfigMap that exists, through a proxy with that fault. */
async function waitBehind(fault: (proxy: ApiProxy) => unknown, ...args: string[]) {
  const [proxy, namespace] = await Promise.all([ApiProxy.start(cluster), cluster.namespace()]);
  await cluster.api.apply(ref("v1", "ConfigMap", { namespace, name: "a" }));
  fault(proxy);
  const env = { HOME: cluster.dir, KUBECONFIG: proxy.kubeconfig, PATH: process.env.PATH };
  const words = [command, "for", "configmaps", "--all", "-n", namespace, "--timeout=10s", ...args];
  const { code, stdout, stderr } = await run(process.execPath, words, { env });
  await proxy.stop();
  expect(code).not.toBe(0);
  return (stdout + stderr).split("TimedOut").at(-1);
}

describe.concurrent("S11: a timeout names the API server", () => {
  test("that hangs", async () => {
    expect(await waitBehind(proxy => proxy.hold(LISTS))).toMatch(/API server/);
  });

  test("that answers 429 for ever", async () => {
    const said = await waitBehind(proxy => proxy.answer(LISTS, 429, { retryAfter: 1 }));
    expect(said).toContain("the API server keeps answering HTTP 429");
  });

  test("that fails every watch under --stable-for", async () => {
    const said = await waitBehind(proxy => proxy.answer({ watch: true }, 500), "--stable-for=2s");
    expect(said).toContain("watching it fails");
  });
});

test("S6: reads objects in many namespaces by a bounded number of lists and watches", async () => {
  // It counts calls, and a busy machine is slow to open this many connections.
  const real = new ApiClient(loadKubeconfig({ kubeconfig: cluster.kubeconfig }), {
    timeout: 90_000,
  });
  const namespaces: string[] = [];
  const make = async () => {
    const namespace = await cluster.namespace();
    await cluster.api.apply(ref("v1", "ConfigMap", { namespace, name: "a" }));
    namespaces.push(namespace);
  };
  for (const batch of splitEvery(20, range(0, 160))) await Promise.all(batch.map(make));
  const seen = { lists: 0, mostLists: 0, watches: 0 };
  const client = {
    endpoint: () => real.endpoint(),
    stream: (call, signal) => (seen.watches++, real.stream(call, signal)),
    call(call) {
      seen.mostLists = Math.max(seen.mostLists, ++seen.lists);
      return real.call(call).finally(() => seen.lists--);
    },
  };
  const { informers } = connect(client, systemClock, { mayGet: true });
  const resource = { group: "", version: "v1", plural: "configmaps" };
  const all = namespaces.map(namespace =>
    informers.subscribe({ resource, namespace }, { name: "a" }, () => undefined),
  );
  await Promise.all(all.map(each => each.read()));
  expect(all.filter(each => each.objects.has("a"))).toHaveLength(160);
  expect(seen).toMatchObject({ mostLists: 32, watches: 128 });

  // One that is polled shows no history once its object has gone, so it is watched after all.
  const last = all.at(-1);
  expect(last.hasSynced).toBe(false);
  await cluster.api.delete(ref("v1", "ConfigMap", { namespace: namespaces.at(-1), name: "a" }));
  await last.read();
  expect([last.objects.size, last.hasSynced]).toEqual([0, true]);
  informers.close();
  await real.close();
});
