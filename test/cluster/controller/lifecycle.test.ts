import { describe, expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  awaitStatus,
  createRequest,
  deployment,
  eventually,
  recordVersions,
  ref,
  sharedCluster,
  type KubeObject,
  type Observed,
  type Phase,
} from "../../harness";

const cluster = await sharedCluster();
const { api } = cluster;

const gate = (name: string) => ({
  resource: { kind: "ConfigMap", name, for: "jsonpath={.data.open}=yes" },
});
const rollout = (name: string) => ({ resource: { kind: "Deployment", name } });
const states = ({ status }: Observed) => status.targets?.map(({ state }) => state);
const progress = (request: KubeObject, met: string) =>
  awaitStatus(api, request, status => status.progress === met);
const edit = (request: KubeObject, spec: object) => api.patch(request, { spec });

/** A namespace of its own, with ConfigMaps as gates that the test opens and shuts. */
async function scene() {
  const namespace = await cluster.namespace();
  const set = (open: string) => (name: string) =>
    api.apply({ ...ref("v1", "ConfigMap", { namespace, name }), data: { open } });
  const wait = (spec: object = {}) =>
    createRequest(api, namespace, { targets: [gate("a")], interval: "1s", ...spec });
  return {
    namespace,
    wait,
    open: set("yes"),
    shut: set("no"),
    /** Lets the operator's own clock run, for showing that something does not happen. */
    outlast: async (timeout: string) =>
      awaitPhase(api, await wait({ targets: [gate("never")], timeout }), "TimedOut"),
    async stall(name: string) {
      const conditions = [
        { type: "Progressing", status: "False", reason: "ProgressDeadlineExceeded" },
      ];
      await api.patchStatus(await api.create(deployment(namespace, name)), {
        observedGeneration: 1,
        conditions,
      });
    },
  };
}

describe.concurrent("require", () => {
  test("All needs its targets met at the same time", async () => {
    const { wait, open, shut } = await scene();
    await open("a");
    const request = await wait({ targets: [gate("a"), { name: "second", ...gate("b") }] });
    const { status } = await progress(request, "1/2");
    expect(status.targets?.map(({ name }) => name)).toEqual(["ConfigMap/a", "second"]);
    await shut("a");
    await open("b");
    const swapped = await awaitStatus(api, request, ({ targets }) => targets?.[1]?.state === "Met");
    expect([swapped.status.phase, states(swapped)]).toEqual(["Waiting", ["Pending", "Met"]]);
    await open("a");
    expect((await awaitPhase(api, request, "Succeeded")).status.progress).toBe("2/2");
  });

  test.for(["All", "InOrder"])("%s fails when one target fails", async require => {
    const { wait, stall } = await scene();
    await stall("api");
    const request = await wait({ require, targets: [rollout("api"), gate("a")] });
    const failed = await awaitPhase(api, request, "Failed");
    expect(states(failed)).toEqual(["Failed", "Pending"]);
    expect(failed.status.message).toContain("Deployment/api");
  });

  test("Any outlives a failure, succeeds on one target, and fails only when all have", async () => {
    const { wait, open, stall } = await scene();
    await stall("api");
    const lucky = await wait({ require: "Any", targets: [rollout("api"), gate("a")] });
    const doomed = await wait({ require: "Any", targets: [rollout("api"), rollout("web")] });
    for (const request of [lucky, doomed]) {
      const { status } = await awaitStatus(
        api,
        request,
        ({ targets }) => targets?.[0]?.state === "Failed",
      );
      expect(status.phase).toBe("Waiting");
    }
    await Promise.all([open("a"), stall("web")]);
    await awaitPhase(api, lucky, "Succeeded");
    await awaitPhase(api, doomed, "Failed");
  });

  test("InOrder judges a target only after the one before, which then stays met", async () => {
    const { wait, open, shut } = await scene();
    await open("b");
    const request = await wait({ require: "InOrder", targets: ["a", "b", "c"].map(gate) });
    expect((await awaitMessage(api, request, "ConfigMap/a")).status.progress).toBe("0/3");
    await open("a");
    await progress(request, "2/3");
    await shut("a");
    await open("c");
    expect(states(await awaitPhase(api, request, "Succeeded"))).toEqual(["Met", "Met", "Met"]);
  });
});

describe.concurrent("time", () => {
  test("a timeout comes at the deadline, whatever the interval, and keeps the last message", async () => {
    const { wait, shut } = await scene();
    await shut("a");
    const request = await wait({ timeout: "6s", interval: "1h" });
    const waiting = await awaitMessage(api, request, /ConfigMap\/a.*"no"/);
    const { status } = await awaitPhase(api, request, "TimedOut");
    expect(status.message).toContain(waiting.status.message);
    expect(Date.parse(status.deadline!) - Date.parse(status.startTime!)).toBe(6000);
    expect(Date.parse(status.completionTime!)).toBeGreaterThanOrEqual(Date.parse(status.deadline!));
  });

  test("a timeout of 0s looks once", async () => {
    const { wait, open } = await scene();
    await open("a");
    await awaitPhase(api, await wait({ timeout: "0s" }), "Succeeded");
    const { status } = await awaitPhase(
      api,
      await wait({ timeout: "0s", targets: [gate("b")] }),
      "TimedOut",
    );
    expect(status.message).toMatch(/ConfigMap\/b.*not (found|exist)/);
  });

  test("a change to a watched object is seen despite a long interval and initialWait", async () => {
    const { wait, open } = await scene();
    const request = await wait({ interval: "1h", initialWait: "1h" });
    await awaitMessage(api, request, /not (found|exist)/);
    await open("a");
    await awaitPhase(api, request, "Succeeded");
  });

  test.for([
    { successThreshold: 3, interval: "4s" },
    { stableFor: "8s", interval: "1h" },
  ])("a flap between two looks resets %j", async spec => {
    const { wait, open, shut } = await scene();
    await open("a");
    const request = await wait(spec);
    await awaitStatus(api, request, ({ targets }) => targets?.[0]?.reason === "Stabilizing");
    const counting = Date.now();
    await eventually(() => Date.now() > counting + 1_000);
    const flapped = Date.now();
    await shut("a");
    await open("a");
    await awaitPhase(api, request, "Succeeded");
    // A slow machine can only add to this.
    expect(Date.now() - flapped).toBeGreaterThanOrEqual(8000);
  });

  test("the TTL removes a request only once it has finished, and can be set afterwards", async () => {
    const { wait, open, outlast } = await scene();
    const [early, late] = await Promise.all([wait({ ttlSecondsAfterFinished: 2 }), wait()]);
    await outlast("3s");
    await awaitPhase(api, early, "Waiting");
    const opened = Date.now();
    await open("a");
    await eventually(async () => (await api.find(early)) === null);
    expect(Date.now() - opened).toBeGreaterThanOrEqual(2000);
    await awaitPhase(api, late, "Succeeded");
    await edit(late, { ttlSecondsAfterFinished: 0 });
    await eventually(async () => (await api.find(late)) === null);
  });
});

describe.concurrent("runs", () => {
  test.for([{ runId: "2" }, { timeout: "1h" }])(
    "a verdict stands until %j starts a new run",
    async change => {
      const { wait, open, shut, outlast } = await scene();
      await open("a");
      const request = await wait();
      const first = await awaitPhase(api, request, "Succeeded");
      await shut("a");
      await api.patch(request, { metadata: { annotations: { note: "edited" } } });
      await outlast("2s");
      expect((await api.get(request)).status).toEqual(first.status);
      await edit(request, change);
      const { status } = await awaitPhase(api, request, "Waiting");
      expect(Date.parse(status.startTime!)).toBeGreaterThan(Date.parse(first.status.startTime!));
      expect(status.specHash).not.toBe(first.status.specHash);
      expect(status.completionTime).toBeUndefined();
    },
  );

  test("a new runId never passes on what was true just before it", async () => {
    const { wait, open, shut } = await scene();
    // Keeps the operator's cache of the gate warm between the runs.
    await wait({ targets: [gate("a"), gate("never")] });
    const request = await wait();
    for (const runId of ["1", "2", "3", "4", "5"]) {
      await open("a");
      await awaitPhase(api, request, "Succeeded");
      await shut("a");
      await edit(request, { runId });
      expect((await awaitStatus(api, request, () => true)).status.phase).toBe("Waiting");
    }
  });

  test("cancel ends a running wait, and clearing it starts the wait again", async () => {
    const { wait, open } = await scene();
    const request = await wait();
    await awaitPhase(api, request, "Waiting");
    await edit(request, { cancel: true });
    expect((await awaitPhase(api, request, "Cancelled")).status.completionTime).toBeDefined();
    await edit(request, { cancel: false });
    expect((await awaitPhase(api, request, "Waiting")).status.completionTime).toBeUndefined();
    await open("a");
    await awaitPhase(api, request, "Succeeded");
  });

  test("a request that is created cancelled does not pass on a met target", async () => {
    const { wait, open } = await scene();
    await open("a");
    await awaitPhase(api, await wait({ cancel: true }), "Cancelled");
  });

  test("a verdict outlives cancel and a TTL edit, unless the rest of the spec changes too", async () => {
    const { wait, open, shut } = await scene();
    await open("a");
    const request = await wait();
    const { startTime, completionTime, specHash } = (await awaitPhase(api, request, "Succeeded"))
      .status;
    await shut("a");
    for (const change of [{ cancel: true }, { cancel: false }, { ttlSecondsAfterFinished: 3600 }]) {
      await edit(request, change);
      const { status } = await awaitPhase(api, request, "Succeeded");
      expect(status).toMatchObject({ startTime, completionTime, specHash });
    }
    await edit(request, { cancel: true, runId: "2" });
    await awaitPhase(api, request, "Cancelled");
  });
});

describe.concurrent("what a request shows", () => {
  test.for<Phase>(["Succeeded", "Failed", "TimedOut", "Cancelled"])(
    "ending as %s gives its conditions, one Event and one log line",
    async phase => {
      const { namespace, wait, open, stall, outlast } = await scene();
      const timeout = phase === "TimedOut" ? "10s" : "5m";
      const request = await wait({
        timeout,
        targets: [phase === "Failed" ? rollout("a") : gate("a")],
      });
      expect(request.status?.observedGeneration).toBe(-1);
      const record = await recordVersions(api, request);
      const before = await awaitPhase(api, request, "Waiting");
      await outlast("2s");
      if (phase === "Succeeded") await open("a");
      if (phase === "Failed") await stall("a");
      if (phase === "Cancelled") await edit(request, { cancel: true });
      const after = await awaitPhase(api, request, phase);

      const table = {
        Waiting: "Reconciling",
        Succeeded: "Ready",
        Failed: "Stalled",
        TimedOut: "Stalled",
        Cancelled: "Stalled",
      };
      await eventually(() => record.versions.some(({ status }) => status?.phase === phase));
      for (const { status } of record.versions.filter(({ status }) => status?.phase)) {
        const { conditions = [], observedGeneration } = status!;
        expect(conditions.map(({ type }) => type).sort()).toEqual([
          "Ready",
          "Reconciling",
          "Stalled",
        ]);
        for (const each of conditions) {
          expect(each).toMatchObject({
            observedGeneration,
            status: each.type === table[status!.phase!] ? "True" : "False",
          });
        }
      }
      record.stop();
      for (const was of before.status.conditions!) {
        const now = after.status.conditions!.find(({ type }) => type === was.type)!;
        expect(now.lastTransitionTime === was.lastTransitionTime).toBe(now.status === was.status);
      }

      // A new generation that keeps the verdict must not announce it again.
      await edit(request, { ttlSecondsAfterFinished: 3600 });
      await outlast("2s");
      const fieldSelector = `involvedObject.uid=${request.metadata.uid}`;
      await eventually(async () => {
        const events = await api.list(ref("v1", "Event", { namespace }), { fieldSelector });
        expect(events.map(({ reason, type, count = 1 }) => [reason, type, count])).toEqual([
          [phase, expect.stringMatching(phase === "Succeeded" ? /Normal/ : /Normal|Warning/), 1],
        ]);
        const { metadata, status } = await api.get(request);
        expect(metadata.labels).toEqual({ "waitrequest.dev/cacheID": status?.cacheID });
      });
      const lines = cluster.operator
        .logs()
        .filter(line => JSON.stringify(line).includes(request.metadata.name!));
      expect(lines.map(line => line.phase)).toEqual(["Waiting", phase]);
    },
  );

  test("kubectl get shows the columns, and selects by phase", async () => {
    const { namespace, wait, open } = await scene();
    await open("a");
    await awaitPhase(api, await wait(), "Succeeded");
    const { metadata, status } = await progress(
      await wait({ targets: [gate("a"), gate("b")] }),
      "1/2",
    );
    const get = async (...args: string[]) => {
      const text = await cluster.kubectl([
        "get",
        "wr",
        "-n",
        namespace,
        "--field-selector",
        "status.phase=Waiting",
        ...args,
      ]);
      return text
        .trim()
        .split("\n")
        .map(line => line.split(/ {2,}/));
    };
    const head = ["NAME", "PHASE", "MET", "AGE", "BLOCKED", "MESSAGE"];
    const row = [
      metadata.name,
      "Waiting",
      "1/2",
      expect.stringMatching(/^\d+[sm]/),
      expect.stringMatching(/^\d+[sm]/),
      expect.stringContaining("ConfigMap/b"),
    ];
    expect(await get()).toEqual([head, row]);
    expect(await get("-o", "wide")).toEqual([
      [...head, "DEADLINE", "RELEASE"],
      [...row, status.deadline],
    ]);
  });

  test.for([
    ["spec", /successThreshold[^]*Consecutive/],
    ["spec.targets.resource.for", /jsonpath=/],
    ["status", /observedGeneration/],
  ] as const)("kubectl explain describes %s", async ([path, text]) => {
    const explained = await eventually(() => cluster.kubectl(["explain", `wr.${path}`]));
    expect(explained).toMatch(text);
    expect(explained).not.toMatch(/<no description>|<empty>/);
  });
});
