import { describe, expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  eventually,
  privateCluster,
  ref,
  sceneOn,
  startOperator,
} from "../../harness";

const cluster = await privateCluster();
const { api } = cluster;
const operator = await startOperator(cluster);

const flag = (name: string) => ({
  resource: {
    kind: "cm",
    name,
    for: "jsonpath={.data.state}=up",
    failOn: ["jsonpath={.data.state}=broken"],
  },
});

async function scene() {
  const { namespace, core, wait } = await sceneOn(cluster);
  return {
    namespace,
    set: (name: string, state: string) => api.apply(core("ConfigMap", name, { data: { state } })),
    follow: (names: string[], spec: object = {}) =>
      wait(names.map(flag), { mode: "Continuous", ...spec }),
  };
}

describe("a Continuous request", () => {
  test.concurrent(
    "goes back to Waiting with a new deadline, and records each verdict",
    async () => {
      const { namespace, set, follow } = await scene();
      await set("a", "up");
      const request = await follow(["a"]);
      const first = await awaitPhase(api, request, "Succeeded");
      await set("a", "down");
      const { status } = await awaitPhase(api, request, "Waiting");
      expect(Date.parse(status.deadline)).toBeGreaterThan(Date.parse(first.status.deadline));
      expect(status.completionTime).toBeUndefined();
      for (const [state, phase] of [
        ["broken", "Failed"],
        ["down", "Waiting"],
        ["broken", "Failed"],
        ["up", "Succeeded"],
      ]) {
        await set("a", state);
        await awaitPhase(api, request, phase);
      }
      await eventually(async () => {
        const events = await api.list(ref("v1", "Event", { namespace }));
        expect(events.map(({ reason, count }) => [reason, count]).sort()).toEqual([
          ["Failed", 2],
          ["NoLongerMet", 1],
          ["Succeeded", 2],
        ]);
      });
      await api.patch(request, { spec: { cancel: true } });
      await awaitPhase(api, request, "Cancelled");
    },
  );

  test.concurrent("stays TimedOut until its targets are met", async () => {
    const { set, follow } = await scene();
    const request = await follow(["a"], { timeout: "0s" });
    await awaitPhase(api, request, "TimedOut");
    await set("a", "down");
    expect((await awaitMessage(api, request, '"down"')).status.phase).toBe("TimedOut");
    await set("a", "up");
    await awaitPhase(api, request, "Succeeded");
  });

  test.concurrent("restarts InOrder on a relapse", async () => {
    const { set, follow } = await scene();
    await Promise.all([set("a", "up"), set("b", "up")]);
    const request = await follow(["a", "b"], { require: "InOrder" });
    await awaitPhase(api, request, "Succeeded");
    await set("a", "down");
    expect((await awaitPhase(api, request, "Waiting")).status.progress).toBe("0/2");
    await set("a", "up");
    await awaitPhase(api, request, "Succeeded");
  });

  test.concurrent.for([
    [{ ttlSecondsAfterFinished: 5 }, "ttlSecondsAfterFinished"],
    [{ targets: [{ file: { pod: "a", path: "/a", copyFrom: { secret: "s" } } }] }, "copyFrom"],
  ])("is refused with %j", async ([spec, field]) => {
    await expect((await scene()).follow(["a"], spec)).rejects.toThrow(
      `${field}: does not go with mode`,
    );
  });

  test("is not rewritten by a restart, unless a target changed meanwhile", async () => {
    const { set, follow } = await scene();
    await Promise.all(["a", "b", "c"].map(name => set(name, "up")));
    const steady = await follow(["a", "b"], { require: "InOrder", successThreshold: 2 });
    const changing = await follow(["c"]);
    const [before] = await Promise.all(
      [steady, changing].map(each => awaitPhase(api, each, "Succeeded")),
    );
    await operator.stop();
    await set("c", "down");
    await startOperator(cluster);
    await awaitPhase(api, changing, "Waiting");
    await awaitPhase(api, await follow(["never"], { timeout: "4s" }), "TimedOut");
    expect((await api.get(steady)).status).toEqual(before.status);
  });
});
