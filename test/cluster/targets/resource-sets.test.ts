import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  awaitStatus,
  deployment,
  eventually,
  ref,
  RUNNERS,
  sceneOn,
  sharedCluster,
  type KubeObject,
} from "../../harness";

// No controller runs here, so each test writes the status that it needs.
const cluster = await sharedCluster();
const { api } = cluster;

const STATUS = {
  ready: {
    replicas: 1,
    updatedReplicas: 1,
    readyReplicas: 1,
    availableReplicas: 1,
    conditions: [{ type: "Available", status: "True" }],
  },
  pending: { replicas: 1, updatedReplicas: 1 },
  failed: {
    conditions: [{ type: "Progressing", status: "False", reason: "ProgressDeadlineExceeded" }],
  },
};
type State = keyof typeof STATUS;

const become = (object: KubeObject, state: State, observedGeneration = 1) =>
  api.patchStatus(object, { observedGeneration, ...STATUS[state] });

async function scene(runner: string) {
  const { namespace, waitFor } = await sceneOn(cluster, runner);
  const wait = (resource: object, timeout = "5m") =>
    waitFor({ kind: "Deployment", ...resource }, { timeout, interval: "5s" });
  return {
    namespace,
    wait,
    async add(name: string, state: State, metadata: object = {}) {
      const made = deployment(namespace, name);
      return become(
        await api.create({ ...made, metadata: { ...made.metadata, ...metadata } }),
        state,
      );
    },
    /** The verdict of a single look. */
    async look(resource: object) {
      const request = await wait(resource, "0s");
      return (await awaitStatus(api, request, ({ phase }) => phase !== "Waiting")).status;
    },
  };
}

describe.concurrent.each(RUNNERS)("%s: choosing objects", runner => {
  const tier = (operator: string, ...values: string[]) => ({
    selector: { matchExpressions: [{ key: "tier", operator, values }] },
  });

  test.for([
    [{ name: "a" }, "Succeeded"],
    [{ name: "slow" }, "TimedOut"],
    [{ name: "broken" }, "Failed"],
    [{ name: "a", namespace: "no-such-namespace" }, "TimedOut"],
    [{ names: ["a", "b"] }, "Succeeded"],
    [{ names: ["a", "absent"] }, "TimedOut"],
    [{ names: ["a", "absent"], atLeast: 1 }, "Succeeded"],
    [{ names: ["a", "absent"], atLeast: "51%" }, "TimedOut"],
    [{ selector: { matchLabels: { tier: "web" } } }, "Succeeded"],
    [tier("In", "web", "db"), "TimedOut"],
    [tier("DoesNotExist"), "Failed"],
    [tier("In", "nothing"), "TimedOut"],
    [{ ...tier("In", "nothing"), minCount: 0 }, "Succeeded"],
    [{ ...tier("In", "web"), minCount: 2 }, "Succeeded"],
    [{ ...tier("In", "web"), minCount: 3 }, "TimedOut"],
    [{ ...tier("In", "web"), atLeast: 3 }, "TimedOut"],
    [{ all: true }, "Failed"],
    [{ all: true, atLeast: 2 }, "Succeeded"],
    [{ all: true, atLeast: "50%" }, "Succeeded"],
    [{ all: true, atLeast: "51%" }, "TimedOut"],
    [{ all: true, atLeast: 4 }, "Failed"],
    [{ name: "broken", for: "create" }, "Succeeded"],
    [{ names: ["absent", "gone"], for: "delete" }, "Succeeded"],
    [{ name: "a", namespace: "no-such-namespace", for: "delete" }, "Succeeded"],
    [{ ...tier("In", "nothing"), minCount: 2, for: "delete" }, "Succeeded"],
    [{ names: ["absent", "broken"], for: "delete" }, "TimedOut"],
  ] as const)(
    "of two ready, one slow and one broken Deployment, %j ends as %s",
    async ([resource, phase]) => {
      const { add, look } = await scene(runner);
      const web = { labels: { tier: "web" } };
      await Promise.all([
        add("a", "ready", web),
        add("b", "ready", web),
        add("slow", "pending", { labels: { tier: "db" } }),
        add("broken", "failed"),
      ]);
      expect(await look(resource)).toMatchObject({ phase });
    },
  );

  test("a set follows objects that join it and leave it", async () => {
    const { add, wait } = await scene(runner);
    const web = { labels: { tier: "web" } };
    const request = await wait(tier("In", "web"));
    await awaitPhase(api, request, "Waiting");
    const relabelled = await add("relabelled", "pending", web);
    await awaitMessage(api, request, "relabelled");
    const removed = await add("removed", "pending", web);
    await add("good", "ready", web);
    await api.patch(relabelled, { metadata: { labels: { tier: "db" } } });
    const { status } = await awaitMessage(api, request, /^(?!.*relabelled).*removed/);
    expect(status.phase).toBe("Waiting");
    await api.delete(removed);
    await awaitPhase(api, request, "Succeeded");
  });

  test('namespace "*" spans namespaces and names the one that blocks', async () => {
    const [here, there] = await Promise.all([scene(), scene()]);
    const labels = { fleet: here.namespace };
    await here.add("api", "ready", { labels });
    const far = await there.add("api", "pending", { labels });
    const request = await here.wait({ namespace: "*", selector: { matchLabels: labels } });
    expect((await awaitMessage(api, request, there.namespace)).status.phase).toBe("Waiting");
    await become(far, "ready");
    await awaitPhase(api, request, "Succeeded");
    expect(await here.look({ namespace: there.namespace, all: true })).toMatchObject({
      phase: "Succeeded",
    });
  });
});

describe.concurrent.each(RUNNERS)("%s: delete", runner => {
  test.for([{ names: ["first", "held"] }, { all: true }])(
    "%j waits for the last object and names its finalizer",
    async picker => {
      const { add, wait } = await scene(runner);
      const first = await add("first", "ready");
      const held = await add("held", "ready", { finalizers: ["example.com/hold"] });
      const request = await wait({ ...picker, for: "delete" });
      await awaitMessage(api, request, "first");
      await Promise.all([api.delete(first), api.delete(held)]);
      expect((await awaitMessage(api, request, "example.com/hold")).status.phase).toBe("Waiting");
      await api.patch(held, { metadata: { finalizers: null } });
      await awaitPhase(api, request, "Succeeded");
    },
  );

  test("a replaced object counts as deleted by name, but still blocks a set", async () => {
    const { add, wait } = await scene(runner);
    const [replaced, last] = await Promise.all([add("replaced", "ready"), add("last", "ready")]);
    const named = await wait({ names: ["replaced", "last"], for: "delete" });
    const set = await wait({ all: true, for: "delete" });
    await Promise.all([named, set].map(request => awaitMessage(api, request, "replaced")));
    await api.delete(replaced);
    await add("replaced", "ready");
    await api.delete(last);
    await awaitPhase(api, named, "Succeeded");
    expect((await awaitMessage(api, set, /^(?!.*last).*replaced/)).status.phase).toBe("Waiting");
  });
});

describe.concurrent.each(RUNNERS)("%s: status older than the generation", runner => {
  test.for([
    ["ready", {}, "TimedOut"],
    ["failed", {}, "TimedOut"],
    ["ready", { for: "condition=Available" }, "TimedOut"],
    ["ready", { for: "jsonpath={.status.readyReplicas}=1" }, "TimedOut"],
    ["ready", { for: "create" }, "Succeeded"],
    ["ready", { ignoreGeneration: true }, "Succeeded"],
    ["ready", { for: "condition=Available", ignoreGeneration: true }, "Succeeded"],
    ["failed", { ignoreGeneration: true }, "Failed"],
  ] as const)("a stale %s status under %j ends as %s", async ([state, resource, phase]) => {
    const { add, look } = await scene(runner);
    await api.patch(await add("api", state), { spec: { minReadySeconds: 1 } });
    expect(await look({ name: "api", ...resource })).toMatchObject({ phase });
  });

  test("the wait says so, and passes once the controller catches up", async () => {
    const { add, wait } = await scene(runner);
    const edited = await api.patch(await add("api", "ready"), { spec: { minReadySeconds: 1 } });
    const request = await wait({ name: "api" });
    expect((await awaitMessage(api, request, /generation/i)).status.phase).toBe("Waiting");
    await become(edited, "ready", 2);
    await awaitPhase(api, request, "Succeeded");
  });
});

describe.concurrent("a Secret", () => {
  test.for([
    ["jsonpath={.data.password}", "Succeeded"],
    ["jsonpath={.data.password}=other", "TimedOut"],
    ["jsonpath={.data}=other", "TimedOut"],
    ["jsonpath={.data.*}=other", "TimedOut"],
    ["jsonpath={.data.password[0]}=other", "TimedOut"],
    ["jsonpath={.data.password[?(@.a==1)]}", "TimedOut"],
    ["jsonpath={.metadata.annotations.copy}=other", "TimedOut"],
  ] as const)("keeps its value out of status, Events and logs under %s", async ([goal, phase]) => {
    const { namespace, look } = await scene(RUNNERS[0]);
    const plain = "correct-horse-battery";
    const password = Buffer.from(plain).toString("base64");
    // kubectl apply leaves such a copy in an annotation.
    await api.create({
      ...ref("v1", "Secret", { namespace, name: "db", annotations: { copy: plain } }),
      data: { password, again: password },
    });
    const status = await look({ kind: "Secret", name: "db", for: goal });
    expect(status.phase).toBe(phase);
    const events = await eventually(async () => {
      const found = await api.list(ref("v1", "Event", { namespace }));
      return found.length > 0 && found;
    });
    const shown = JSON.stringify([status, events]) + readFileSync(cluster.operator.logFile, "utf8");
    expect([plain, password].filter(value => shown.includes(value))).toEqual([]);
  });
});
