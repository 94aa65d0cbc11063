// Gates that are Succeeded while their targets are not met: `closeAfter`, and overrides.
import { describe, expect, it } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  awaitStatus,
  bundle,
  createRequest,
  eventually,
  pod,
  privateCluster,
  recordVersions,
  ref,
  run,
  startOperator,
  waitRequest,
} from "../../harness";
import { faultScene } from "../../harness/faults";
import { metric } from "../../harness/telemetry";

const cluster = await privateCluster();
const { api } = cluster;
const start = (...args: string[]) =>
  startOperator(cluster, { args: ["--pod-gates", "--metrics-address=127.0.0.1:0", ...args] });
let operator = await start();

const BY = "waitrequest.dev/overriddenBy";
const RBAC = "rbac.authorization.k8s.io";
const CONTINUOUS = { mode: "Continuous" };
const FLAG = { for: "jsonpath={.data.state}=up", failOn: ["jsonpath={.data.state}=broken"] };
const lasting = (seconds: number, reason = "INC-42") => ({
  until: new Date(Date.now() + seconds * 1000).toISOString(),
  reason,
});
const overridden = request =>
  awaitStatus(api, request, it => it.conditions![0].reason === "Overridden");
const past = (time: string) => eventually(() => Date.now() > Date.parse(time));

/** A request `gate`, whose one target is up, down or broken. */
async function scene(state: string, spec: object) {
  const { namespace, core, submit, outlast } = await faultScene(cluster);
  const set = (state: string) => api.apply(core("ConfigMap", "gate", { data: { state } }));
  await Promise.all([set(state), api.create(core("ServiceAccount", "default"))]);
  const gate = await submit("gate", spec, FLAG);
  const env = { HOME: cluster.dir, KUBECONFIG: cluster.kubeconfig };
  return {
    ...{ namespace, set, gate, outlast },
    override: (override: object | null) => api.patch(gate, { spec: { override } }),
    follower: (name: string, rest = {}) =>
      submit(name, { targets: [{ resource: { kind: "wr", name: "gate" } }], ...rest }),
    async gatedPod(name: string) {
      const podSpec = { schedulingGates: [{ name: "waitrequest.dev/gate" }] };
      const created = await api.create(pod(namespace, name, { podSpec }));
      return async () => !(await api.get(created)).spec.schedulingGates?.length;
    },
    async command(args: string[], input?: string) {
      const line = [await bundle(), ...args, "-n", namespace];
      const { code, stdout, stderr } = await run(process.execPath, line, { env, input });
      return { code, text: stdout + stderr };
    },
    async events() {
      const fieldSelector = `involvedObject.uid=${gate.metadata.uid}`;
      const events = await api.list(ref("v1", "Event", { namespace }), { fieldSelector });
      return events.filter(({ type }) => type === "Warning");
    },
  };
}

describe.concurrent("closeAfter", () => {
  it("G3: rides out unmet targets and says so, as do pods and requests behind it", async () => {
    const { gate, set, follower, gatedPod, command, events } = await scene("up", {
      ...CONTINUOUS,
      closeAfter: "5m",
    });
    const { status: before } = await awaitPhase(api, gate, "Succeeded");
    const { versions } = await recordVersions(api, gate);
    await set("down");
    const { status } = await awaitMessage(
      api,
      gate,
      /stays open for 5m .*ConfigMap\/gate: .*"down"/,
    );
    expect(status).toMatchObject({ progress: "0/1", targets: [{ state: "Pending" }] });
    await eventually(await gatedPod("late"));
    await awaitPhase(api, await follower("late"), "Succeeded");
    expect(await command(["wait", "gate"])).toMatchObject({
      code: 0,
      text: expect.stringContaining("stays open for 5m"),
    });
    await set("up");
    const { status: after } = await awaitStatus(api, gate, it => !it.unmetSince);
    expect(after).toMatchObject({ message: before.message, startTime: before.startTime });
    expect(new Set(versions.map(each => each.status!.phase))).toEqual(new Set(["Succeeded"]));
    expect(await events()).toEqual([]);
  });

  it("closes after that long, with a new deadline", async () => {
    const { gate, set } = await scene("up", { ...CONTINUOUS, closeAfter: "8s" });
    await awaitPhase(api, gate, "Succeeded");
    const record = await recordVersions(api, gate);
    await set("down");
    const { status } = await awaitPhase(api, gate, "Waiting");
    const { unmetSince, validUntil } = record.versions.find(it => it.status!.unmetSince)!.status!;
    expect(Date.parse(validUntil!) - Date.parse(unmetSince!)).toBe(8_000);
    expect(Date.parse(status.startTime!) - Date.parse(unmetSince!)).toBeGreaterThan(7_990);
    expect(status.unmetSince).toBeUndefined();
  });

  it.for([2, 3, 4])("does not let %i gates keep each other open in turns", async size => {
    const { gate, follower } = await scene("up", CONTINUOUS);
    const on = (name: string) => ({ targets: [{ resource: { kind: "wr", name } }] });
    const lasts = { ...CONTINUOUS, closeAfter: "3s" };
    let last = gate;
    for (let index = 1; index < size; index++)
      last = await follower(`next-${index}`, { ...lasts, ...on(last.metadata.name) });
    await awaitPhase(api, last, "Succeeded");
    await api.patch(gate, { spec: { ...lasts, ...on(last.metadata.name) } });
    for (const request of [gate, last]) {
      const { status } = await awaitStatus(
        api,
        request,
        it => it.phase === "Waiting" && it.message!.includes("these wait on each other"),
      );
      expect(status.targets![0].reason).toBe("Cycle");
    }
  });

  it("does not hold a target that fails", async () => {
    const { gate, set } = await scene("up", { ...CONTINUOUS, closeAfter: "1h" });
    await awaitPhase(api, gate, "Succeeded");
    await set("down");
    await awaitMessage(api, gate, "stays open");
    await set("broken");
    await awaitPhase(api, gate, "Failed");
  });

  it("is only for Continuous, and its default is neither stored nor hashed", async () => {
    await expect(scene("up", { closeAfter: "1m" })).rejects.toThrow("needs mode: Continuous");
    await expect(scene("up", { ...CONTINUOUS, closeAfter: 30 })).rejects.toThrow("write 30s");
    const { gate } = await scene("up", CONTINUOUS);
    const { spec, status } = await awaitPhase(api, gate, "Succeeded");
    expect(spec).not.toHaveProperty("closeAfter");
    await api.patch(gate, { spec: { closeAfter: "0s" } });
    const { specHash, startTime } = status;
    expect((await awaitPhase(api, gate, "Succeeded")).status).toMatchObject({
      specHash,
      startTime,
    });
  });
});

describe.concurrent("an override", () => {
  it("G6: opens a closed gate for all who wait on it, until --end", async () => {
    const { gate, command, follower, gatedPod, events, outlast } = await scene(
      "broken",
      CONTINUOUS,
    );
    const { status: before } = await awaitPhase(api, gate, "Failed");
    const [early, released] = [await follower("early", CONTINUOUS), await gatedPod("early")];
    const opened = await command([
      "override",
      "gate",
      "--for",
      "24h",
      "--reason",
      "INC-42\u001b[2J\nfix",
    ]);
    const { status, spec, metadata } = await overridden(gate);
    const message = `overridden by ${metadata.annotations![BY]} until ${spec.override.until}: INC-42 [2J fix`;
    expect(opened).toEqual({ code: 0, text: `gate is Succeeded: ${message}\n` });
    expect(status).toMatchObject({ phase: "Succeeded", message, specHash: before.specHash });
    expect(status).toMatchObject({ progress: "0/1", targets: [{ state: "Failed" }] });
    expect(status.conditions!.map(({ reason }) => reason)).toEqual(Array(3).fill("Overridden"));
    expect(Date.parse(status.validUntil!)).toBe(Date.parse(spec.override.until));
    await eventually(released);
    await awaitPhase(api, early, "Succeeded");
    for (const line of [
      ["wait", "gate"],
      ["for", "wr/gate"],
    ])
      expect(await command(line)).toMatchObject({
        code: 0,
        text: expect.stringContaining("overridden by"),
      });

    expect(await command(["override", "gate", "--end"])).toMatchObject({
      code: 0,
      text: expect.stringMatching(/^gate is (Failed|Waiting)/),
    });
    expect((await awaitPhase(api, gate, "Failed")).metadata.annotations).not.toHaveProperty([BY]);
    await awaitPhase(api, early, "Waiting");
    const late = await gatedPod("late");
    await outlast();
    expect(await late()).toBe(false);
    await eventually(async () =>
      expect((await events()).filter(it => it.reason === "Overridden")).toMatchObject([
        { message, count: 1 },
      ]),
    );
    expect(await command(["override", "gate", "--end"])).toEqual({
      code: 0,
      text: "gate has no override\n",
    });
  });

  it.for([
    ["Continuous", "down", CONTINUOUS, "Waiting"],
    ["Once and waiting", "down", {}, "Waiting"],
    ["Once and failed", "broken", {}, "Failed"],
    ["Once and timed out", "down", { timeout: "0s", ttlSecondsAfterFinished: 3600 }, "TimedOut"],
  ])("of a request that is %s ends at until, and it waits anew", async ([, state, spec, phase]) => {
    const { gate, override, set } = await scene(state, spec);
    await awaitPhase(api, gate, phase);
    const record = await recordVersions(api, gate);
    const { until } = (await override(lasting(10))).spec.override;
    await eventually(() => record.versions.some(it => it.status!.phase === "Succeeded"));
    const { status } = await awaitPhase(api, gate, phase);
    expect(Date.parse(status.startTime!) - Date.parse(until)).toBeGreaterThan(-10);
    expect(status.validUntil).toBeUndefined();

    await override(lasting(600));
    await overridden(gate);
    await set("up");
    expect((await awaitStatus(api, gate, it => it.progress === "1/1")).status.message).toContain(
      "overridden",
    );
    await override(null);
    expect((await awaitPhase(api, gate, "Succeeded")).status.conditions![0].reason).toBe(
      "Succeeded",
    );
  });

  it("outlives an edit and kubectl apply, holds off the TTL, and yields to cancel", async () => {
    const { gate, namespace, override, outlast, events } = await scene("down", {});
    const targets = [{ resource: { kind: "ConfigMap", name: "never" } }];
    const file = waitRequest(namespace, { targets, ttlSecondsAfterFinished: 1 }, { name: "gate" });
    await override(lasting(600));
    const { status } = await overridden(gate);
    for (const flags of [[], ["--server-side", "--force-conflicts"]])
      await cluster.kubectl(["apply", "-f", "-", ...flags], { input: JSON.stringify(file) });
    await outlast();
    const edited = await overridden(gate);
    expect(edited.status).toMatchObject({
      message: status.message,
      targets: [{ name: "ConfigMap/never" }],
    });
    expect(await events()).toMatchObject([{ reason: "Overridden", count: 1 }]);
    await api.patch(gate, { spec: { cancel: true, ttlSecondsAfterFinished: null } });
    await awaitPhase(api, gate, "Cancelled");
    await expect(override(lasting(60))).rejects.toThrow("while spec.cancel is set");
  });

  it.for(["Once", "Continuous"])(
    "under %s, outlives a change of release, which status follows",
    async mode => {
      const from = { kind: "ConfigMap", name: "source", path: "{.data.version}" };
      const { gate, namespace, override, set, events } = await scene("broken", {
        mode,
        release: { from },
      });
      const source = ref("v1", "ConfigMap", { namespace, name: "source" });
      const ship = (version: string) => api.apply({ ...source, data: { version } });
      const open = (release?: string) =>
        awaitStatus(
          api,
          gate,
          it => it.release === release && it.conditions![0].reason === "Overridden",
        );
      await ship("1");
      await awaitPhase(api, gate, "Failed");
      await override(lasting(600));
      await open("1");
      await set("down");
      await awaitStatus(api, gate, it => it.targets![0].message.includes('"down"'));
      const record = await recordVersions(api, gate);
      await api.delete(source);
      await open(undefined);
      await ship("2");
      await open("2");
      expect(record.versions.filter(it => it.status!.phase !== "Succeeded")).toEqual([]);
      await eventually(async () =>
        expect((await events()).filter(it => it.reason === "Overridden")).toMatchObject([
          { count: 1 },
        ]),
      );
      await override(null);
      expect((await awaitPhase(api, gate, "Waiting")).status.release).toBe("2");
      await set("up");
      await awaitPhase(api, gate, "Succeeded");
    },
  );

  it("is not dropped in silence by kubectl replace", async () => {
    const { gate, namespace, override } = await scene("down", {});
    await override(lasting(600));
    const input = JSON.stringify(waitRequest(namespace, gate.spec, { name: "gate" }));
    const replace = () => cluster.tryKubectl(["replace", "-f", "-"], { input });
    const { stderr } = await eventually(() => replace().then(it => it.code === 0 && it));
    expect(stderr).toContain("Warning: this ends the override");
  });

  it("names who set it, needs a right to the targets only to run a Job again, and leaves the author alone", async () => {
    const { gate, namespace } = await scene("down", CONTINUOUS);
    const rules = [
      { apiGroups: ["waitrequest.dev"], resources: ["waitrequests"], verbs: ["get", "patch"] },
    ];
    await api.create({ ...ref(`${RBAC}/v1`, "Role", { namespace, name: "on-call" }), rules });
    await api.create({
      ...ref(`${RBAC}/v1`, "RoleBinding", { namespace, name: "on-call" }),
      roleRef: { apiGroup: RBAC, kind: "Role", name: "on-call" },
      subjects: [{ apiGroup: RBAC, kind: "User", name: "carol" }],
    });
    const carol = api.as("carol");
    await eventually(() => carol.get(gate));
    const claim = (name: string | null) => ({ metadata: { annotations: { [BY]: name } } });
    const override = lasting(600);
    await expect(carol.patch(gate, { spec: { override, runId: "2" } })).rejects.toThrow(
      'needs "get"',
    );
    await carol.patch(gate, { spec: { override }, ...claim("dave") });
    await awaitMessage(api, gate, /^overridden by carol until/);
    const both = { ...gate.metadata.annotations, [BY]: "carol" };
    for (const patch of [claim("dave"), claim(null), { metadata: { annotations: null } }])
      expect((await api.patch(gate, patch)).metadata.annotations).toMatchObject(both);
    const ended = await carol.patch(gate, { spec: { override: null } });
    expect(ended.metadata.annotations).toMatchObject(gate.metadata.annotations!);
    const smoke = await createRequest(api, namespace, { targets: [{ job: { cronJob: "smoke" } }] });
    await expect(carol.patch(smoke, { spec: { override } })).rejects.toThrow('"create" on jobs');
  });

  it("is refused past its limits, and by for -f", async () => {
    const { gate, namespace, override, command } = await scene("down", {});
    await expect(override(lasting(86_460))).rejects.toThrow("over the limit of 24h");
    const spec = { ...gate.spec, override: lasting(86_460) };
    await expect(createRequest(api, namespace, spec)).rejects.toThrow("over the limit of 24h");
    await expect(override(lasting(60, " \n"))).rejects.toThrow("reason: is blank");
    await expect(override(lasting(60, "x".repeat(257)))).rejects.toThrow("256");
    await expect(override({ until: "soon", reason: "a" })).rejects.toThrow("date-time");
    for (const [line, said] of [
      ["gate --for 25h --reason a", "--for is over the limit of 24h"],
      ["gate --for 30 --reason a", "write 30s"],
      ["gate --for 30m", "give --reason"],
      ["gate --end --for 1m", "--end takes neither"],
      ["absent --end", 'no WaitRequest "absent"'],
    ])
      expect(await command(["override", ...line.split(" ")])).toMatchObject({
        code: 3,
        text: expect.stringContaining(said),
      });
    const file = JSON.stringify(waitRequest(namespace, spec, { name: "gate" }));
    expect(await command(["for", "-f", "-"], file)).toMatchObject({
      code: 3,
      text: expect.stringContaining("spec.override: is only for"),
    });
  });
});

describe("an operator", () => {
  it("counts and announces each override once", async () => {
    const { gate, override, events, set } = await scene("down", CONTINUOUS);
    const before = await metric(operator, "waitrequest_overrides_total");
    for (const reason of ["first", "second"]) {
      await override(lasting(600, reason));
      await awaitMessage(api, gate, reason);
    }
    await set("up");
    await awaitStatus(api, gate, it => it.progress === "1/1");
    await eventually(async () =>
      expect(await events()).toMatchObject([{ count: 1 }, { count: 1 }]),
    );
    expect(await metric(operator, "waitrequest_overrides_total")).toBe(before + 2);
  });

  it("that is gone extends neither, and the next goes on from status", async () => {
    const [brief, long, riding] = await Promise.all([
      scene("down", {}),
      scene("down", {}),
      scene("up", { ...CONTINUOUS, closeAfter: "10m" }),
    ]);
    await awaitPhase(api, riding.gate, "Succeeded");
    await Promise.all([riding.set("down"), long.override(lasting(600))]);
    const { unmetSince } = (await awaitMessage(api, riding.gate, "stays open")).status;
    const { status } = await overridden(long.gate);
    await brief.override(lasting(10));
    const { validUntil } = (await overridden(brief.gate)).status;
    await operator.stop();
    await past(validUntil!);
    expect((await api.get(brief.gate)).status!.phase).toBe("Succeeded");
    for (const line of [
      ["wait", "gate"],
      ["for", "wr/gate"],
    ])
      expect(await brief.command([...line, "--timeout=1s"])).toMatchObject({ code: 2 });
    expect(await long.command(["wait", "gate"])).toMatchObject({ code: 0 });

    operator = await start();
    await awaitPhase(api, brief.gate, "Waiting");
    await eventually(await riding.gatedPod("after"));
    expect((await api.get(riding.gate)).status).toMatchObject({ phase: "Succeeded", unmetSince });
    expect((await api.get(long.gate)).status).toEqual(status);
    await eventually(async () => expect(await long.events()).toMatchObject([{ count: 1 }]));
  });

  it("with no webhook believes no name, and ignores an override of over 24 hours", async () => {
    await operator.stop();
    for (const kind of ["validating", "mutating"])
      await cluster.kubectl(["delete", `${kind}webhookconfigurations`, "--all"]);
    operator = await start("--trust-all-authors");
    const { gate, override } = await eventually(() => scene("down", CONTINUOUS));
    await override(lasting(90_000));
    const { status } = await awaitMessage(api, gate, "spec.override is ignored");
    expect(status.phase).toBe("Waiting");
    await api.patch(gate, {
      metadata: { annotations: { [BY]: "dave" } },
      spec: { override: lasting(600) },
    });
    await awaitMessage(api, gate, /^overridden by someone who is not known/);
  });
});
