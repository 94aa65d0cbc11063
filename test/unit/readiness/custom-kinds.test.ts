import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { customRule } from "../../../capabilities/readiness/custom";
import { keysOf } from "../../../capabilities/readiness/custom/kind-keys";
import { projects } from "../../../capabilities/readiness/custom/projects";
import { applyRule, firstObjection } from "../../../capabilities/readiness/custom/apply";

function judge(kind: string, object: unknown) {
  const rule = customRule(kind)!;
  return (firstObjection(rule.stamps, object) ?? applyRule(rule, object)).result;
}

/** Each condition is written `Type=Status` or `Type=Status:Reason`. */
const having = (...texts: string[]) => ({
  conditions: texts
    .map(text => text.split(/[=:]/))
    .map(([type, status, reason]) => ({ type, status, reason })),
});

const KINDS = projects()
  .flatMap(({ rules }) => rules)
  .flatMap(rule => keysOf(rule).map(key => ({ kind: key.replace(/\*+/g, "any") })));

const APP = "Application.argoproj.io";
const synced = { health: { status: "Healthy" }, sync: { status: "Synced" } };
const ready = having("Ready=True");
const branches = (proposed: string) => ({
  active: { dry: { sha: "a" } },
  proposed: { dry: { sha: proposed } },
});

// Kind, a status that passes, what to change in it, and what the verdict then says.
const HELD: [string, object, object, string][] = [
  [APP, synced, { sync: { status: "OutOfSync" } }, "OutOfSync"],
  [APP, synced, { health: { status: "Degraded", message: "no pods" } }, "Degraded (no pods)"],
  [APP, synced, { operationState: { phase: "Running" } }, "Running"],
  [APP, synced, { conditions: [{ type: "ComparisonError", message: "no repo" }] }, "no repo"],
  ["Rollout.argoproj.io", { phase: "Healthy" }, { phase: "Degraded" }, "Degraded"],
  [
    "PromotionStrategy.promoter.argoproj.io",
    { ...ready, environments: [branches("a")] },
    { environments: [branches("b")] },
    "proposed.dry.sha is b",
  ],
  [
    "HelmRelease.helm.toolkit.fluxcd.io",
    ready,
    having("Ready=True", "Reconciling=True"),
    "Reconciling",
  ],
  ["Certificate.cert-manager.io", ready, having("Ready=True", "Issuing=True"), "Issuing"],
  [
    "Gateway.gateway.networking.k8s.io",
    having("Programmed=True"),
    { listeners: [having("ResolvedRefs=False:NoSecret")] },
    "NoSecret",
  ],
  [
    "HTTPRoute.gateway.networking.k8s.io",
    { parents: [having("Accepted=True")] },
    { parents: [having("Accepted=True"), having("Accepted=False")] },
    "parents[1]",
  ],
  [
    "Upstream.gloo.solo.io",
    { statuses: { a: { state: 1 } } },
    { statuses: { a: { state: "Rejected", reason: "no host" } } },
    "no host",
  ],
  [
    "ExternalSecret.external-secrets.io",
    having("Ready=True:SecretSynced"),
    having("Ready=False:SecretSyncedError"),
    "SecretSyncedError",
  ],
  ["Bucket.s3.aws.upbound.io", ready, having("Ready=True", "Synced=False"), "Synced=False"],
  [
    "Provider.pkg.crossplane.io",
    having("Installed=True", "Healthy=True"),
    having("Installed=True"),
    "no Healthy",
  ],
  [
    "Cluster.postgresql.cnpg.io",
    { phase: "Cluster in healthy state", readyInstances: 1 },
    { readyInstances: 0 },
    "wanted 1",
  ],
  ["Kafka.kafka.strimzi.io", ready, having("ReconciliationPaused=True"), "Paused"],
  [
    "Cluster.cluster.x-k8s.io",
    { ...ready, phase: "Provisioned" },
    { phase: "Provisioning" },
    "Provisioning",
  ],
  [
    "Service.serving.knative.dev",
    ready,
    { latestCreatedRevisionName: "b", latestReadyRevisionName: "a" },
    "is b",
  ],
  ["ScaledObject.keda.sh", ready, having("Ready=True", "Fallback=True"), "Fallback"],
  [
    "Prometheus.monitoring.coreos.com",
    having("Available=True"),
    having("Available=Degraded"),
    "Available",
  ],
  [
    "ClusterServiceVersion.operators.coreos.com",
    { phase: "Succeeded" },
    { phase: "Failed" },
    "Failed",
  ],
  [
    "VolumeSnapshot.snapshot.storage.k8s.io",
    { readyToUse: true },
    { readyToUse: false, error: { message: "no space" } },
    "no space",
  ],
  [
    "OpenTelemetryCollector.opentelemetry.io",
    { scale: { statusReplicas: "2/2" } },
    { scale: { statusReplicas: "1/2" } },
    "1/2",
  ],
];

describe("the rules for well-known custom kinds", () => {
  it.each(HELD)("passes a sound %s and holds a changed one (%#)", (kind, status, change, why) => {
    expect(judge(kind, { status })?.state).toBe("Met");
    expect(judge(kind, { status: { ...status, ...change } })).toMatchObject({
      state: "Pending",
      message: expect.stringContaining(why),
    });
    expect(judge(kind, { status, spec: { paused: true } })?.reason).toBe("Paused");
  });

  it.each([
    ["Workflow.argoproj.io", { phase: "Error" }],
    ["Kustomization.kustomize.toolkit.fluxcd.io", having("Stalled=True")],
    ["CertificateRequest.cert-manager.io", having("Ready=False:Failed")],
    ["PipelineRun.tekton.dev", having("Succeeded=False")],
    ["Backup.velero.io", { phase: "PartiallyFailed" }],
  ])("fails a %s that has ended badly", (kind, status) => {
    expect(judge(kind, { status })?.state).toBe("Failed");
  });

  it.each([
    [
      "Certificate.cert-manager.io",
      {
        metadata: { generation: 2 },
        status: { conditions: [{ type: "Ready", status: "True", observedGeneration: 1 }] },
      },
    ],
    [
      "ConfigurationPolicy.policy.open-cluster-management.io",
      {
        metadata: { generation: 2 },
        status: { compliant: "Compliant", lastEvaluatedGeneration: 1 },
      },
    ],
    [
      APP,
      {
        spec: { source: { repoURL: "r", targetRevision: "v2" } },
        status: {
          ...synced,
          sync: {
            status: "Synced",
            comparedTo: { source: { repoURL: "r", targetRevision: "v1" } },
          },
        },
      },
    ],
  ])("holds a %s whose status describes an earlier spec", (kind, object) => {
    expect(judge(kind, object)?.state).toBe("Pending");
  });

  it("fails no object that its controller has not seen", () => {
    expect(KINDS.filter(({ kind }) => judge(kind, {}).state === "Failed")).toEqual([]);
  });

  it.each(HELD.map(([kind]) => kind))("holds a %s with no status", kind => {
    expect(judge(kind, {}).state).toBe("Pending");
  });

  it("lists no kind twice", () => {
    expect(new Set(KINDS.map(({ kind }) => kind)).size).toBe(KINDS.length);
  });

  it.each(["Pod", "constructor", "Application.example.com", "Bucket.notupbound.io"])(
    "has no rule for %s",
    kind => {
      expect(customRule(kind)).toBeUndefined();
    },
  );

  it("gives a verdict with a message on JSON of any shape", () => {
    const key = fc.constantFrom("conditions", "phase", "state", "parents", "statuses", "nodeSets");
    const part = fc.oneof(fc.jsonValue(), fc.dictionary(key, fc.jsonValue()));
    fc.assert(
      fc.property(fc.oneof(part, fc.record({ metadata: part, spec: part, status: part })), object =>
        KINDS.every(({ kind }) => Boolean(judge(kind, object)?.message)),
      ),
      { seed: 1 },
    );
  });
});
