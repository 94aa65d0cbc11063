// Requests that wait on requests, and on each other.
import { describe, expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  awaitStatus,
  createRequest,
  eventually,
  recordVersions,
  ref,
  sceneOn,
  sharedCluster,
} from "../../harness";

const cluster = await sharedCluster();
const { api } = cluster;
const RBAC = "rbac.authorization.k8s.io";
const on = (name: string, rest: object = {}) => ({ resource: { kind: "wr", name, ...rest } });
const FLAG = { resource: { kind: "cm", name: "flag" } };

async function scene() {
  const { namespace, core } = await sceneOn(cluster);
  return {
    namespace,
    request: (name: string, targets: object[], spec: object = {}) =>
      createRequest(api, namespace, { targets, ...spec }, { name, labels: { set: "x" } }),
    raise: () => api.create(core("ConfigMap", "flag")),
  };
}

async function expectCycle(request, path: string) {
  const { status } = await awaitMessage(api, request, new RegExp(`: ${path}($|;)`));
  expect(status).toMatchObject({
    phase: "Waiting",
    targets: [{ state: "Pending", reason: "Cycle" }],
  });
  return status;
}

describe.concurrent("G4", () => {
  test("a request that names itself is refused, and its namesake elsewhere is not", async () => {
    const [{ namespace, request }, other] = [await scene(), await scene()];
    await expect(request("a", [FLAG, on("a")])).rejects.toThrow(
      "spec.targets[1].resource.name: is this request",
    );
    const listed = { resource: { kind: "WaitRequest", namespace, names: ["b", "a"] } };
    await expect(request("a", [listed])).rejects.toThrow("names[1]: is this request");
    await request("a", [on("a", { namespace: other.namespace })]);
  });

  test.for(["ready", "condition=Ready"])(
    "two that wait for %s say so, come to rest, and go on when the cycle is broken",
    async goal => {
      const { request, raise } = await scene();
      const a = await request("a", [on("b", { for: goal })]);
      const b = await request("b", [on("a", { for: goal })]);
      const bystander = await request("c", [on("a")]);
      await expectCycle(a, "a -> b -> a");
      const { message } = await expectCycle(b, "b -> a -> b");
      expect(message).not.toContain("WaitRequest/b");
      const { status } = await awaitMessage(api, bystander, "in turn");
      expect(status.targets[0].reason).toBe("NotReady");
      const record = await recordVersions(api, a);
      // A deadline is the clock: endless writes would come about once a second.
      await awaitPhase(api, await request("clock", [FLAG], { timeout: "4s" }), "TimedOut");
      expect(new Set(record.versions.map(it => it.status.cacheID)).size).toBeLessThan(2);
      record.stop();
      await api.patch(b, { spec: { targets: [FLAG] } });
      const freed = await awaitMessage(api, a, "ConfigMap/flag: not found");
      expect(freed.status.targets[0].reason).not.toBe("Cycle");
      await raise();
      await awaitPhase(api, bystander, "Succeeded");
    },
  );

  test("a cycle of three across namespaces is shown as far as the author may read", async () => {
    const [one, two, three] = [await scene(), await scene(), await scene()];
    for (const { namespace } of [one, two]) {
      const rules = [{ apiGroups: ["waitrequest.dev"], resources: ["*"], verbs: ["*"] }];
      await api.create({ ...ref(`${RBAC}/v1`, "Role", { namespace, name: "wr" }), rules });
      await api.create({
        ...ref(`${RBAC}/v1`, "RoleBinding", { namespace, name: "wr" }),
        roleRef: { apiGroup: RBAC, kind: "Role", name: "wr" },
        subjects: [{ apiGroup: RBAC, kind: "User", name: "alice" }],
      });
    }
    const targets = [on("b", { namespace: two.namespace })];
    const a = await eventually(() =>
      createRequest(api.as("alice"), one.namespace, { targets }, { name: "a" }),
    );
    const b = await two.request("b", [on("c", { namespace: three.namespace })]);
    await three.request("c", [on("a", { namespace: one.namespace })]);
    await expectCycle(b, `b -> ${three.namespace}/c -> ${one.namespace}/a -> b`);
    const { status } = await awaitMessage(api, a, 'user "alice" needs "get"');
    expect(status.message).not.toContain("->");
  });

  test("names, and a selector that matches the request itself", async () => {
    const [listed, selected] = [await scene(), await scene()];
    await listed.request("b", [on("a")]);
    await listed.request("other", [FLAG]);
    const names = { resource: { kind: "wr", names: ["other", "b"] } };
    await expectCycle(await listed.request("a", [names]), "a -> b -> a");
    await selected.request("other", [FLAG]);
    const set = { resource: { kind: "wr", selector: { matchLabels: { set: "x" } } } };
    await expectCycle(await selected.request("a", [set]), "a -> a");
  });

  test.for([
    ["Any", [on("b"), on("other")], { require: "Any" }],
    ["atLeast", [{ resource: { kind: "wr", names: ["b", "other"], atLeast: 1 } }], {}],
  ] as const)("a loop that %s has a way out of is no cycle", async ([, targets, spec]) => {
    const { request, raise } = await scene();
    await awaitPhase(api, await request("other", [FLAG]), "Waiting");
    await awaitPhase(api, await request("a", [...targets], spec), "Waiting");
    const b = await request("b", [on("a")]);
    const { status } = await awaitMessage(api, b, "ConfigMap/flag: not found");
    expect(status.targets[0].reason).toBe("NotReady");
    await raise();
    await awaitPhase(api, b, "Succeeded");
  });

  test("a failure goes up a chain with the cause at the bottom, and no quote of a quote", async () => {
    const { request } = await scene();
    let last = await request("r0", [FLAG], { timeout: "0s" });
    for (const index of [1, 2, 3, 4]) {
      await awaitStatus(api, last, ({ phase }) => phase !== "Waiting");
      last = await request(`r${index}`, [on(`r${index - 1}`)]);
    }
    const { status } = await awaitPhase(api, last, "Failed");
    expect(status.message).toMatch(/^WaitRequest\/r3: Stalled=True \(Failed\); .*flag: not found/);
    expect(status.message).not.toMatch(/r[12]/);
  });
});
