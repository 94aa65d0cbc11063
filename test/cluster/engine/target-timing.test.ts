import { describe, expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  awaitStatus,
  eventually,
  ref,
  RUNNERS,
  sceneOn,
  sharedCluster,
} from "../../harness";

const cluster = await sharedCluster();
const { api } = cluster;
const flag = (name: string, rest = {}) => ({ resource: { kind: "ConfigMap", name }, ...rest });

describe.concurrent.each(RUNNERS)("%s: a target", runner => {
  test("may set its own stableFor and successThreshold", async () => {
    const { core, wait } = await sceneOn(cluster, runner);
    for (const name of "abc") await api.create(core("ConfigMap", name));
    const targets = [
      flag("a", { stableFor: "0s" }),
      flag("b"),
      flag("c", { stableFor: "0s", successThreshold: 500 }),
    ];
    const { status } = await awaitMessage(
      api,
      await wait(targets, { stableFor: "9m" }),
      /9m.*500 checks in a row/,
    );
    expect(status.targets.map(({ state }) => state)).toEqual(["Met", "Pending", "Pending"]);
  });

  test("says since when it has had its state, whatever its message does", async () => {
    const { core, wait } = await sceneOn(cluster, runner);
    const unmet = { resource: { kind: "ConfigMap", name: "b", for: "jsonpath={.data.x}" } };
    const request = await wait([flag("a"), unmet]);
    const { startTime } = (await awaitMessage(api, request, "not found")).status;
    const before = Date.now();
    for (const name of "ab") await api.create(core("ConfigMap", name));
    const { status } = await awaitStatus(
      api,
      request,
      ({ progress, message }) => progress === "1/2" && message.includes("is not set"),
    );
    expect(Date.parse(status.targets[0].since)).toBeGreaterThanOrEqual(before);
    expect(status.targets[1].since).toBe(startTime);
  });

  test("can be a time, which needs no interval to be noticed", async () => {
    const { wait } = await sceneOn(cluster, runner);
    const after = new Date(Date.now() + 4_000).toISOString();
    const { status } = await awaitPhase(
      api,
      await wait({ time: { after } }, { interval: "1h" }),
      "Succeeded",
    );
    expect(status.targets[0].since >= after).toBe(true);
  });
});

test.concurrent("a Continuous gate that closes gets an Event, but an edit gets none", async () => {
  const { namespace, core, wait } = await sceneOn(cluster);
  const open = await api.create(core("ConfigMap", "open"));
  const request = await wait(flag("open"), { mode: "Continuous" });
  await awaitPhase(api, request, "Succeeded");
  await api.patch(request, { spec: { targets: [flag("open"), flag("other")] } });
  await awaitPhase(api, request, "Waiting");
  await api.create(core("ConfigMap", "other"));
  await awaitPhase(api, request, "Succeeded");
  await api.delete(open);
  await eventually(async () =>
    expect(
      await api.list(ref("v1", "Event", { namespace }), { fieldSelector: "reason=NoLongerMet" }),
    ).toMatchObject([
      {
        type: "Warning",
        message: expect.stringMatching(/^ConfigMap\/open: not found in namespace \S+$/),
      },
    ]),
  );
});
