import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { generic as find } from "../../../capabilities/readiness/generic";

const generic = (object: unknown) => find(object).result;

/** Each condition is written `Type=Status` or `Type=Status:Reason`. */
function widget(conditions: string[], status = {}, spec = {}) {
  const parsed = conditions
    .map(text => text.split(/[=:]/))
    .map(([type, status, reason]) => ({ type, status, reason }));
  return { metadata: { generation: 2 }, spec, status: { conditions: parsed, ...status } };
}

const accepted = (status: string, observedGeneration = 2) => ({
  conditions: [{ type: "Accepted", status, observedGeneration }],
});

describe("the rule for unknown kinds", () => {
  it.each([
    ["Ready=True", widget(["Ready=True"])],
    ["Ready beside NoErrors=True", widget(["Ready=True", "NoErrors=True", "Degraded=False"])],
    ["a finished rollout", widget(["Ready=True", "Progressing=True:NewReplicaSetAvailable"])],
    ["a part that is turned off", widget(["Ready=True", "BackupReady=False:Disabled"])],
    ["Succeeded=True", widget(["Succeeded=True"])],
    ["a settled operator", widget(["Available=True", "Progressing=False", "Degraded=False"])],
    ["a phase of Completed", widget([], { phase: "Completed" })],
    ["a failure in the past", widget(["Ready=True"], { history: [{ phase: "Failed" }] })],
    ["a mode that was never reported on", widget(["Ready=True", "Paused=Unknown"])],
    ["a good state", widget(["Ready=True"], { state: "ACTIVE", phase: "ReconcileSuccess" })],
    ["a good sentence", widget(["Ready=True"], { phase: "Cluster in healthy state" })],
    ["an accepted policy", widget([], { ancestors: [accepted("True")] })],
  ])("passes %s", (_, object) => expect(generic(object).state).toBe("Met"));

  it.each([
    [{}, "no conditions yet; try for: create"],
    [widget(["Initialized=True"]), "Initialized=True; try for: condition=Initialized"],
    [widget(["Synced=True"]), "try for: condition=Synced"],
    [widget(["Progressing=True", "Available=True"]), "try for: condition=Available"],
    [widget([], { phase: "Running" }), "try for: jsonpath={.status.phase}=VALUE"],
    [widget(["Joined=False:NoQuorum"], { phase: "Completed" }), "Joined=False (NoQuorum)"],
    [widget([], { phase: "Ready" }), "status.phase=Ready"],
    [widget([], { phase: "Completed", health: "red" }), "status.health is red"],
    [
      widget(["Ready=True"], { shards: [{ phase: "Pending" }] }),
      "status.shards[0].phase is Pending",
    ],
    [widget(["Ready=False:NoDisk"]), "Ready=False (NoDisk)"],
    [widget(["Ready=True", "Ready=Unknown"]), "Ready=Unknown"],
    [widget(["Ready=True", "Degraded=Unknown"]), "Degraded=Unknown"],
    [widget(["Ready=True"], { phase: "CrashLooping" }), "status.phase is CrashLooping"],
    [widget(["Ready=True"], { phase: "WarmingUp" }), "status.phase is WarmingUp"],
    [widget(["Ready=True"], { state: "SyncUnknown" }), "status.state is SyncUnknown"],
    [widget(["Ready=True"], { state: "OutOfSync" }), "status.state is OutOfSync"],
    [widget(["Ready=True"], { health: "PARTIALLY_READY" }), "status.health is PARTIALLY_READY"],
    [widget(["Ready=True", "Synced=False"]), "Synced=False"],
    [widget(["Ready=True", "DiskUpdating=True"]), "DiskUpdating=True"],
    [widget(["Ready=True"], { phase: "Provisioning" }), "status.phase is Provisioning"],
    [widget(["Ready=True"], { ready: false }), "status.ready is false"],
    [widget(["Ready=True"], {}, { suspend: true }), "paused"],
    [widget([], { ancestors: [accepted("True"), accepted("False")] }), "[1]: Accepted=False"],
    [widget([], { ancestors: [accepted("True", 1)] }), "out of date"],
  ])("holds case %#, and says why", (object, message) => {
    expect(generic(object)).toMatchObject({
      state: "Pending",
      message: expect.stringContaining(message),
    });
  });

  it.each([
    ["Ready", "Met"],
    ["Succeeded", "Met"],
    ["Stalled", "Failed"],
  ])("believes %s=True only for the current generation", (type, state) => {
    const stamped = (observedGeneration: number) =>
      generic(widget([], { conditions: [{ type, status: "True", observedGeneration }] }));
    expect(stamped(2).state).toBe(state);
    expect(stamped(1)).toMatchObject({ state: "Pending", reason: "StaleStatus" });
  });

  it("never passes Ready=False, whatever else the status holds", () => {
    const key = fc.constantFrom("phase", "state", "health", "ready", "ancestors");
    const rest = fc.dictionary(key, fc.oneof(fc.jsonValue(), fc.constant("Ready")));
    fc.assert(
      fc.property(rest, status => {
        expect(generic(widget(["Succeeded=True", "Ready=False"], status)).state).toBe("Pending");
      }),
      { seed: 1 },
    );
  });
});

describe("the common vetoes", () => {
  const judge = (status: object, spec = {}) =>
    generic({ ...widget(["Ready=True"], status), metadata: { generation: 3 }, spec });

  it.each([
    [{ reconciledGeneration: 2 }, {}, "reconciledGeneration 2"],
    [{ readyReplicas: 1 }, { replicas: 2 }, "readyReplicas is 1"],
    [{ unavailableReplicas: 1 }, {}, "unavailableReplicas"],
    [{ version: "1.9.4" }, { version: "v1.10" }, "status.version is 1.9.4"],
    [{ currentVersion: "2.0", desiredVersion: "2.1" }, {}, "currentVersion"],
    [{ errorMessage: "no quota" }, {}, "no quota"],
  ])("hold %j", (status, spec, why) => {
    expect(judge(status, spec)).toMatchObject({
      state: "Pending",
      message: expect.stringContaining(why),
    });
  });

  it.each([
    [{ deploymentGeneration: 1, lastAppliedGeneration: 3 }, {}],
    [{ readyReplicas: 3 }, { replicas: 2 }],
    [{ version: "1.10.2-gke.4" }, { version: "v1.10" }],
    [{ version: "1.9.4" }, { version: ">=1.2" }],
    [{ lastError: "timeout", error: "" }, {}],
  ])("pass %j", (status, spec) => expect(judge(status, spec).state).toBe("Met"));
});

it.each(["UP", "Up to date", "InService", "INSYNC", "Standby", "Passing"])(
  "takes the phase %s beside Ready=True",
  phase => expect(generic(widget(["Ready=True"], { phase })).state).toBe("Met"),
);
