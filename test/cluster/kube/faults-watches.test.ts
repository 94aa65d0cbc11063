import { describe, expect, it } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  awaitStatus,
  eventually,
  metric,
  operatorRules,
  privateCluster,
  ref,
  restrictedAccount,
  type ProxiedCall,
} from "../../harness";
import { expectOneVerdict, faultScene, troubledOperators } from "../../harness/faults";

const cluster = await privateCluster();
const { api } = cluster;
const { main, shard } = await troubledOperators(cluster, ["broken", "silent", "rights"]);
type Rig = typeof main;

/** The longest that a change may go unnoticed. */
const NOTICE = 60_000;

const waiting = ({ operator }: Rig, name: string) =>
  metric(operator, `waitrequest_requests{phase="Waiting",shard="${name}"}`);

/** Begins two waits, and returns once the operator has a watch open on their targets. */
async function watched(rig: Rig, name: string) {
  const [met, deleted] = await Promise.all([rig.begin(name), rig.begin(`${name}-deleted`)]);
  const path = `${rig.namespace}/configmaps`;
  await eventually(() => rig.proxy.calls({ path, watch: true }).at(-1)?.status === 200);
  return { met, deleted };
}

describe.concurrent("watches that go wrong", () => {
  it("what changed is caught up with after a cut, a 410, and a 410 inside a 200", async () => {
    const rig = await shard("broken");
    const { proxy } = rig;
    type Stale = (call: ProxiedCall) => boolean;
    const faults = {
      cut: () => void proxy.cutWatches(),
      gone(stale: Stale) {
        const rule = proxy.answer(stale, 410);
        proxy.cutWatches();
        return rule;
      },
      expired: (stale: Stale) => proxy.expireWatches(stale),
    };
    // Keeps the one watch on ConfigMaps open from round to round.
    await rig.begin("bystander");
    for (const [name, fault] of Object.entries(faults)) {
      const { met, deleted } = await watched(rig, name);
      const silence = proxy.silenceWatches();
      await rig.meet(name);
      await api.delete(deleted.request);
      const fresh = await rig.submit(`${name}-new`);
      silence.release();
      // As after a compaction: only a new list gives a version that can be watched from.
      const floor = Number(fresh.metadata.resourceVersion);
      const rule = fault(call => call.watch && Number(call.query.get("resourceVersion")) < floor);
      await expectOneVerdict(cluster, met, "Succeeded");
      await awaitPhase(api, fresh, "Waiting");
      await rig.meet(`${name}-new`);
      await awaitPhase(api, fresh, "Succeeded");
      await eventually(async () => expect(await waiting(rig, "broken")).toBe(1));
      rule?.release();
    }
  });

  it("changes are noticed within 60 s though every watch, old or new, is silent", async () => {
    const rig = await shard("silent");
    const { met, deleted } = await watched(rig, "first");
    const later = await rig.begin("later");
    rig.proxy.silenceWatches();
    await Promise.all([rig.meet("first"), api.delete(deleted.request)]);
    const [fresh] = await Promise.all([
      rig.begin("new", {}, {}, NOTICE),
      expectOneVerdict(cluster, met, "Succeeded", NOTICE),
    ]);
    await eventually(async () => expect(await waiting(rig, "silent")).toBe(2));

    // By now, the watches that were opened in their place are the silent ones.
    await Promise.all([rig.meet("later"), rig.meet("new")]);
    await Promise.all([
      rig.begin("newer", {}, {}, NOTICE),
      expectOneVerdict(cluster, later, "Succeeded", NOTICE),
      expectOneVerdict(cluster, fresh, "Succeeded", NOTICE),
    ]);
  }, 240_000);

  it("a look that is asked for between two failed lists fails too, and sees no deletion", async () => {
    const scene = await faultScene(cluster);
    const names = ["first", "second", "third"];
    await Promise.all(names.map(scene.meet));
    const lists = { method: "GET", path: `${scene.namespace}/configmaps` };
    const rule = main.proxy.answer(lists, 429, { retryAfter: 4 });
    const waits = [];
    for (const name of names) waits.push(await scene.begin(name, {}, { for: "delete" }));
    for (const { request } of waits) await awaitMessage(api, request, "429");
    rule.release();
    for (const { request } of waits) await awaitMessage(api, request, "still exists");
    await Promise.all(names.map(name => api.delete(scene.configMap(name))));
    await Promise.all(waits.map(wait => expectOneVerdict(cluster, wait, "Succeeded")));
  });

  it("a list that hangs for ever does not keep the wait from ending", async () => {
    const scene = await faultScene(cluster);
    main.proxy.hold({ path: `${scene.namespace}/configmaps` });
    const wait = await scene.begin("absent", { timeout: "13s" }, { for: "delete" });
    // On a busy machine a slow dry run counts as an outage, and each outage earns one more look.
    const { message } = await expectOneVerdict(cluster, wait, "TimedOut", 75_000);
    expect(message).toBe("ConfigMap/absent: no answer from the API server");
  });
});

describe.concurrent("a cluster that changes under the operator", () => {
  it("revoked rights are named, never read as deletion, and used again once restored", async () => {
    const account = await restrictedAccount(cluster, operatorRules("configmaps"));
    const rig = await shard("rights", account.token);
    await rig.meet("kept");
    const [kept, created] = await Promise.all([
      rig.begin("kept", {}, { for: "delete" }),
      rig.begin("created"),
    ]);
    // The API server checks a watch only when it opens.
    const forbidden = (path: string) =>
      eventually(() => {
        rig.proxy.cutWatches({ path });
        return rig.proxy.calls({ path }).some(call => call.status === 403);
      });
    await account.grant(operatorRules());
    await forbidden("/configmaps");
    for (const { request } of [kept, created]) await awaitMessage(api, request, "forbidden");
    await rig.meet("created");

    await account.grant([]);
    await forbidden("/waitrequests");
    await eventually(() => rig.operator.logs().some(line => line.msg === "not acting on requests"));
    const fresh = await rig.submit("new");

    await account.grant(operatorRules("configmaps"));
    await expectOneVerdict(cluster, created, "Succeeded", NOTICE);
    await awaitPhase(api, fresh, "Waiting");
    await awaitMessage(api, kept.request, "still exists");
    await api.delete(rig.configMap("kept"));
    await expectOneVerdict(cluster, kept, "Succeeded");
  });

  it("a wait outlasts the removal of its target's CRD, and sees the one that follows", async () => {
    const scene = await faultScene(cluster);
    const { crd, one, target } = await scene.custom("Widget");
    const ready = await scene.begin("ready", {}, { ...target, for: "condition=Ready" });
    const gone = await scene.begin("gone", {}, { ...target, for: "delete" });
    await api.delete(crd);
    await expectOneVerdict(cluster, gone, "Succeeded");
    await awaitMessage(api, ready.request, /serve/);
    await eventually(async () => (await api.find(crd)) === null);
    await scene.custom("Widget");
    await api.patchStatus(one, { conditions: [{ type: "Ready", status: "True" }] });
    await expectOneVerdict(cluster, ready, "Succeeded");
  });

  it("an aggregated API that is unavailable holds back only its own kinds", async () => {
    const scene = await faultScene(cluster);
    const group = "absent.example.com";
    const service = await api.create({
      ...ref("apiregistration.k8s.io/v1", "APIService", { name: `v1.${group}` }),
      spec: {
        group,
        version: "v1",
        groupPriorityMinimum: 100,
        versionPriority: 100,
        service: { namespace: scene.namespace, name: "missing" },
      },
    });
    const kind = `Gadget.${group}`;
    const patient = await scene.begin("patient", {}, { kind, for: "delete" });
    await awaitMessage(api, patient.request, /unavailable|not answer/);
    const own = await scene.begin("own", { timeout: "4s" }, { kind, for: "delete" });
    const { target } = await scene.custom("Widget");
    const others = await Promise.all([scene.submit("custom", {}, target), scene.submit("core")]);
    await scene.meet("core");
    for (const request of others) await awaitPhase(api, request, "Succeeded");
    await expect(scene.submit("bad", {}, { for: "cel=(" })).rejects.toThrow(/denied the request/);
    const { message } = await expectOneVerdict(cluster, own, "TimedOut");
    expect(message).toMatch(/unavailable|not answer/);

    await api.delete(service);
    await awaitStatus(api, patient.request, status => status.message !== message);
    expect(patient.history().at(-1)?.status?.phase).toBe("Waiting");
  });
});
