import { describe, expect, it } from "vitest";
import { parseGoal } from "../../../capabilities/expr/goal";
import { byEvents, picksJobPods } from "../../../capabilities/readiness/ended-jobs";
import { judgeObject } from "../../../capabilities/readiness/object";
import { Release } from "../../../capabilities/readiness/release";
import { pending } from "../../../capabilities/readiness/result";
import { judgeMember } from "../../../capabilities/targets/resource/member";
import { releaseLookups } from "../../../capabilities/targets/resource/release-lookups";
import { idleTests } from "../../../cli/for/idle-tests";

const READY = { goal: parseGoal("ready"), named: true, ignoreGeneration: false };
const object = (apiVersion, kind, spec = {}, metadata = {}, status = undefined) => ({
  ...{ apiVersion, kind, spec, status },
  metadata: { name: "web", namespace: "shop", uid: kind, ...metadata },
});
const template = (container = {}) => ({
  metadata: { labels: { app: "web" } },
  spec: {
    containers: [container],
    volumes: [{ persistentVolumeClaim: { claimName: "web" } }],
    resourceClaims: [{ name: "gpu", resourceClaimName: "web" }],
  },
});
const deployment = (replicas?: number, metadata = {}) =>
  object("apps/v1", "Deployment", { replicas, template: template() }, metadata, {
    observedGeneration: 1,
  });
const job = (spec = {}, status = undefined) =>
  object("batch/v1", "Job", { template: template(), ...spec }, {}, status);
const rollout = replicas =>
  object("argoproj.io/v1alpha1", "Rollout", { replicas, template: template() });
const service = (spec = {}) => object("v1", "Service", { selector: { app: "web" }, ...spec });
const claim = (metadata = {}) =>
  object("v1", "PersistentVolumeClaim", {}, metadata, { phase: "Pending" });
const devices = (metadata = {}) => object("resource.k8s.io/v1", "ResourceClaim", {}, metadata);
const webhook = {
  ...object("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration"),
  webhooks: [{ clientConfig: { service: { namespace: "shop", name: "web" } } }],
};
const scaler = object("keda.sh/v1alpha1", "ScaledObject", { scaleTargetRef: { name: "web" } });

describe("what is idle", () => {
  const atZero = {
    ...{ endpointSlices: [], pods: [], workloads: [deployment(0)] },
    storageClasses: [{ volumeBindingMode: "WaitForFirstConsumer" }],
  };
  const picked = { annotations: { "volume.kubernetes.io/selected-node": "a" } };

  // prettier-ignore
  it.each([
    ["replicas that the manifest leaves open", service(), [deployment()], {}, "Met"],
    ["replicas under an autoscaler", service(), [deployment(2), scaler], {}, "Met"],
    ["a custom kind at zero", service(), [rollout(0)], {}, "Met"],
    ["a Job that listens", service(), [job({ template: template({ ports: [{}] }) })], {}, "Met"],
    ["a migration beside a workload at zero", service(), [job(), deployment(0)], {}, "Met"],
    ["a migration alone", service(), [job()], {}, "Pending"],
    ["one workload of two", service(), [deployment(0), rollout(1)], {}, "Pending"],
    ["a workload in another namespace", service(), [deployment(0, { namespace: "b" })], {}, "Pending"],
    ["a workload that was scaled up", service(), [deployment(0)], { workloads: [deployment(1)] }, "Pending"],
    ["a workload that is absent", service(), [deployment(0)], { workloads: [] }, "Pending"],
    ["pods that may not be read", service(), [deployment(0)], { pods: undefined }, "Pending"],
    ["a load balancer with no address", service({ type: "LoadBalancer" }), [deployment(0)], {}, "Pending"],
    ["a Service with no selector", service({ selector: {} }), [deployment(0)], {}, "Pending"],
    ["a claim that a Job mounts", claim(), [job()], {}, "Pending"],
    ["a claim whose node is picked", claim(picked), [], {}, "Pending"],
    ["a claim that binds at once", claim(), [], { storageClasses: [{ volumeBindingMode: "Immediate" }] }, "Pending"],
    ["devices that nothing claims", devices({ name: "spare" }), [deployment(1)], { pods: undefined }, "Met"],
    ["devices of a workload at zero", devices(), [deployment(0)], { pods: undefined }, "Met"],
    ["devices of a workload with replicas", devices(), [deployment(1)], {}, "Pending"],
    ["devices of a workload that was scaled up", devices(), [deployment(0)], { workloads: [deployment(1)] }, "Pending"],
    ["devices that are being deleted", devices({ deletionTimestamp: "2026-01-01T00:00:00Z" }), [], {}, "Pending"],
    ["a webhook behind an idle Service", webhook, [service(), deployment(0)], { services: [service()] }, "Pending"],
  ])("%s", (_, subject, others, live, state) => {
    const release = new Release([subject, ...others], "shop", 0);
    const tests = { ...READY, related: { ...atZero, ...live } };
    expect(judgeObject(subject, { ...tests, release }).state).toBe(state);
    expect(judgeObject(subject, { ...tests, release: new Release(others, "shop", 0) }).state).toBe("Pending");
  });

  it("reads only the workloads that claim devices", () => {
    const release = new Release([devices(), deployment(0)], "shop", 0);
    expect(releaseLookups(devices(), { ...READY, release }, {})).toMatchObject([
      { role: "workloads" },
    ]);
  });

  it("is not available", () => {
    const release = new Release([service(), deployment(0)], "shop", 0);
    const tests = { ...READY, goal: parseGoal("available"), related: atZero, release };
    expect(judgeObject(service(), tests).state).toBe("Pending");
  });

  it.each([
    [service({ type: "LoadBalancer" }), deployment(0), "jsonpath={.status.loadBalancer.ingress}"],
    [service(), deployment(), undefined],
    [claim({ namespace: undefined }), deployment(1), undefined],
    [claim({ namespace: undefined }), deployment(0), "create"],
    [devices(), deployment(0), "create"],
  ])("in a printed request, case %#", (subject, user, test) => {
    const manifests = [subject, user].map(body => ({ body, namespace: body.metadata.namespace }));
    expect(idleTests(manifests, undefined).get(manifests[0])).toBe(test);
  });
});

describe("a Job that has ended", () => {
  const NOW = Date.parse("2026-01-01T12:00:00Z");
  const event = (reason, minutesAgo, uid = "a") => ({
    ...{ reason, involvedObject: { name: "web", uid } },
    lastTimestamp: new Date(NOW - minutesAgo * 60_000).toISOString(),
  });

  it.each([
    ["just now", 0, [event("Completed", 1)], "Met"],
    ["and outlived its TTL just now", 1800, [event("Completed", 31)], "Met"],
    ["long ago", 0, [event("Completed", 11)], "Pending"],
    ["with no TTL", undefined, [event("Completed", 1)], "Pending"],
    [
      "before one that did not",
      0,
      [event("SuccessfulCreate", 1, "b"), event("Completed", 2)],
      "Pending",
    ],
    ["after one that failed", 0, [event("Completed", 1, "b"), event("DeadlineExceeded", 2)], "Met"],
  ])("%s", (_, ttlSecondsAfterFinished, events, state) => {
    const manifest = job({ ttlSecondsAfterFinished });
    const tests = { ...READY, release: new Release([manifest], "shop", NOW), related: { events } };
    const absent = { job: manifest, result: pending("NotFound", "not found"), wall: NOW };
    expect(byEvents(absent, tests).state).toBe(state);
  });

  it.each([
    ["helm.sh", "hook-succeeded,hook-failed", [event("BackoffLimitExceeded", 1)], "Failed"],
    ["argocd.argoproj.io", "HookFailed", [event("DeadlineExceeded", 1)], "Failed"],
    ["helm.sh", "hook-failed", [event("BackoffLimitExceeded", 50)], "Failed"],
    ["helm.sh", "hook-failed", [event("Completed", 1)], "Pending"],
    [
      "helm.sh",
      "hook-failed",
      [event("Completed", 1, "b"), event("DeadlineExceeded", 2)],
      "Pending",
    ],
    ["helm.sh", "before-hook-creation", [event("BackoffLimitExceeded", 1)], "Pending"],
  ])("a hook of %s with the delete policy %s, case %#", (tool, policy, events, state) => {
    const annotations = { [`${tool}/hook`]: "Sync", [`${tool}/hook-delete-policy`]: policy };
    const manifest = object("batch/v1", "Job", {}, { annotations });
    const tests = { ...READY, release: new Release([manifest], "shop", NOW), related: { events } };
    const absent = { job: manifest, result: pending("NotFound", "not found"), wall: NOW };
    expect(byEvents(absent, tests).state).toBe(state);
  });

  it.each([
    [{ "helm.sh/hook": "pre-install" }, "Failed"],
    [{}, "Pending"],
  ])("with the annotations %j, a failure that its TTL removed long ago", (annotations, state) => {
    const spec = { ttlSecondsAfterFinished: 0 };
    const manifest = object("batch/v1", "Job", spec, { annotations });
    const related = { events: [event("BackoffLimitExceeded", 50)] };
    const tests = { ...READY, release: new Release([manifest], "shop", NOW), related };
    const absent = { job: manifest, result: pending("NotFound", "not found"), wall: NOW };
    expect(byEvents(absent, tests).state).toBe(state);
  });

  it.each([
    ["Succeeded", "Complete", true, "Met"],
    ["Succeeded", "Complete", false, undefined],
    ["Succeeded", "Suspended", true, undefined],
    ["Failed", "Complete", true, undefined],
  ])("a pod that has %s, of a Job that is %s, picked by Job: %s", (phase, type, ofJob, state) => {
    const pod = object(
      "v1",
      "Pod",
      {},
      { ownerReferences: [{ kind: "Job", uid: "Job" }] },
      { phase },
    );
    const related = { jobs: [job({}, { conditions: [{ type, status: "True" }] })] };
    const { result } = judgeMember(pod, undefined, { ...READY, named: false, ofJob, related });
    expect(result?.state).toBe(state);
  });

  it("does not take a pod that an earlier Job left behind for the Job that is there now", () => {
    const orphan = object(
      "v1",
      "Pod",
      {},
      { labels: { "job-name": "web" } },
      { phase: "Succeeded" },
    );
    const tests = jobs => ({ ...READY, named: false, ofJob: true, related: { jobs } });
    expect(judgeMember(orphan, undefined, tests([])).result.state).toBe("Met");
    expect(judgeMember(orphan, undefined, tests([job()])).result).toBeUndefined();
    expect(releaseLookups(orphan, tests([]), {})).toMatchObject([{ query: { name: "web" } }]);
  });

  it("does not let one Job's pods speak for another's", () => {
    const among = (...values) => ({
      matchExpressions: [{ key: "job-name", operator: "In", values }],
    });
    expect([among("a"), among("a", "b")].map(picksJobPods)).toEqual([true, false]);
  });
});
