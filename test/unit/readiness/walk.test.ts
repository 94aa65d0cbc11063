import { range } from "ramda";
import { describe, expect, it } from "vitest";
import { parseGoal } from "../../../capabilities/expr/goal";
import { describeCauses } from "../../../capabilities/readiness/causes/cause";
import { Walk } from "../../../capabilities/readiness/causes/walk";
import { judgeObject } from "../../../capabilities/readiness/object";
import { walkOver } from "./world";

function make(qualified, name, { owner, labels, namespace = "shop", created, ...rest } = {}) {
  const [kind, ...group] = qualified.split(".");
  const ownerReferences = owner && [
    { uid: owner.metadata.uid, kind: owner.kind, name: owner.metadata.name, controller: true },
  ];
  const uid = `${kind}-${name}`;
  const own = { namespace, name, uid, labels, ownerReferences, creationTimestamp: created };
  return {
    apiVersion: group.length ? `${group.join(".")}/v1` : "v1",
    kind,
    ...rest,
    metadata: { ...own, generation: 1, ...rest.metadata },
  };
}

const ready = (status, rest = {}) => ({ conditions: [{ type: "Ready", status, ...rest }] });
const waiting = (reason, restartCount = 0) => ({
  containerStatuses: [{ name: "app", restartCount, state: { waiting: { reason } } }],
});
const CRASH = waiting("CrashLoopBackOff", 3);
const podOf = (owner, name, status = CRASH, spec = { nodeName: "n1" }) =>
  make("Pod", name, { owner, labels: { app: owner.metadata.name }, spec, status });
const workload = (kind, name, rest = {}) =>
  make(kind, name, {
    spec: { replicas: 1, selector: { matchLabels: { app: name } } },
    status: { observedGeneration: 1, replicas: 1, updatedReplicas: 1 },
    ...rest,
  });
const event = (about, type, reason, second, rest = {}) =>
  make("Event", `${reason}-${second}`, {
    involvedObject: { uid: about.metadata.uid },
    lastTimestamp: `2026-01-01T00:00:0${second}Z`,
    ...{ type, reason, message: "said", ...rest },
  });
const widget = (name, rest = {}) =>
  make("Widget.example.com", name, { status: ready("False"), ...rest });
const BLOCKS = { state: "Pending", reason: "NotReady", message: "blocks" };
const causesOf = (start, others, world) =>
  walkOver([start, ...others], world).causesOf(start, BLOCKS);
const said = (...args) => describeCauses(causesOf(...args)).join("; ");

const db = workload("StatefulSet.apps", "db");
const broken = [db, podOf(db, "db-0")];
const CRASHES = "pod db-0: container app: CrashLoopBackOff";

describe("down owner references", () => {
  it("goes through custom kinds to a pod, and makes its like one cause", () => {
    const top = widget("top");
    const middle = make("Part.example.com", "part", { owner: top, status: ready("False") });
    const set = workload("StatefulSet.apps", "db", { owner: middle });
    const pods = range(0, 30).map(at => podOf(set, `db-${at}`));
    const causes = causesOf(top, [middle, set, ...pods], { kindsNear: () => ["Part.example.com"] });
    expect(causes).toMatchObject([
      {
        reason: "CrashLoopBackOff",
        count: 30,
        stuck: true,
        container: { pod: "db-0", name: "app" },
      },
    ]);
    expect(describeCauses(causes)).toEqual([`Part part: StatefulSet db: ${CRASHES}`]);
  });

  it.each([
    ["Failed", 1, 143, "container app: exit code 1"],
    ["Failed", undefined, 143, "being deleted"],
    ["Failed", 1, 0, "being deleted"],
    ["Other", 1, 143, "being deleted"],
  ])(
    "of a deleted pod, with Job condition %s and exits %s then %s, says %s",
    (type, before, last, text) => {
      const job = workload("Job.batch", "hook", {
        status: { conditions: [{ type, status: "True" }] },
      });
      const [lastState, state] = [before, last].map(exitCode => ({ terminated: { exitCode } }));
      const pod = podOf(job, "hook-x", { containerStatuses: [{ name: "app", lastState, state }] });
      pod.metadata.deletionTimestamp = "2026-01-01T00:00:00Z";
      expect(describeCauses(walkOver([job, pod]).causesOf(job))).toEqual([`pod hook-x: ${text}`]);
    },
  );

  it("leaves out a Rollout's earlier ReplicaSet, and a CronJob's earlier failure", () => {
    const rollout = widget("web", { status: { currentPodHash: "new" } });
    const old = workload("ReplicaSet.apps", "web-old", { owner: rollout });
    expect(said(rollout, [old, podOf(old, "a")])).toBe("blocks");
    const cron = make("CronJob.batch", "nightly");
    const run = (name, type) =>
      make("Job.batch", name, {
        owner: cron,
        created: name,
        status: { conditions: [{ type, status: "True" }] },
      });
    expect(said(cron, [run("1", "Failed"), run("2", "Complete")])).toBe("blocks");
    expect(said(cron, [run("1", "Complete"), run("2", "Failed")])).toBe("Job 2: the Job failed");
  });

  it("ends on a loop, and on a chain without end", () => {
    const world = { kindsNear: () => ["Widget.example.com"] };
    const chain = range(0, 100).map(at => widget(`w${at}`, { owner: widget(`w${at - 1}`) }));
    expect(causesOf(chain[0], chain.slice(1), world)[0].path).toHaveLength(16);
    const [a, b] = [widget("a", { owner: widget("b") }), widget("b", { owner: widget("a") })];
    expect(said(a, [b], world)).toBe("Widget b: Ready=False");
  });

  it("says what it wants next, and what it may not read", () => {
    const walk = new Walk({ read: () => undefined });
    walk.causesOf(db);
    expect(walk.wants).toMatchObject([{ kind: "Pod", namespace: "shop" }]);
    const refused = walkOver(broken, { refuse: /Pod/ });
    expect(refused.causesOf(db)).toMatchObject([{ message: "0 of 1 available", passing: true }]);
    expect(refused.unread).toMatchObject([{ refused: "may not list Pod" }]);
  });
});

describe("from what only selects pods", () => {
  const matchLabels = { app: "db" };
  const service = make("Service", "db", { spec: { selector: matchLabels } });
  const budget = make("PodDisruptionBudget.policy", "db", { spec: { selector: { matchLabels } } });
  const scaler = make("HorizontalPodAutoscaler.autoscaling", "db", {
    spec: { scaleTargetRef: { kind: "StatefulSet", name: "db" } },
  });
  const template = { metadata: { labels: matchLabels }, spec: { containers: [] } };
  const empty = {
    ...db,
    spec: { ...db.spec, template, updateStrategy: { type: "OnDelete" } },
    status: { observedGeneration: 1 },
  };
  const message = 'create Pod db-0 in StatefulSet db failed error: pods "db-0" is forbidden: quota';
  const refused = [empty, event(db, "Warning", "FailedCreate", 1, { message })];

  it.for([service, budget, scaler])("a $kind leads to a workload that may make no pod", start => {
    expect(said(start, refused)).toBe("StatefulSet db: FailedCreate: a pod is forbidden: quota");
    const [{ id, path }] = causesOf(start, refused);
    expect(id).toBe(causesOf(empty, refused.slice(1))[0].id);
    expect(path[1].message).toBe("0 of 1 available, 0 of 1 updated");
  });

  it.for([budget, scaler])("a $kind leads to a pod that crashes", start => {
    expect(said(start, broken)).toContain(CRASHES);
  });

  it("blames a selector that fits no workload, or whose workloads may not be read", () => {
    const typo = { ...service, spec: { selector: { app: "bd" } } };
    expect(said(typo, refused)).toBe("its selector matches no pod");
    expect(said(service, refused, { refuse: /apps/ })).toBe("its selector matches no pod");
  });

  it("does not repeat an error that an Event has too", () => {
    const error = "unable to fetch metrics from resource metrics API";
    const warning = event(scaler, "Warning", "FailedGetResourceMetric", 1, { message: error });
    const say = message =>
      walkOver([warning]).causesOf({ ...scaler, status: {} }, { ...BLOCKS, message })[0].message;
    expect(say(`ScalingActive=False (${error})`)).toBe(`ScalingActive=False (${error})`);
    expect(say("blocks")).toBe(`blocks; FailedGetResourceMetric: ${error}`);
  });
});

describe("down an inventory", () => {
  const entry = { group: "apps", kind: "StatefulSet", namespace: "shop", name: "db" };
  const application = (destination, ...resources) =>
    make("Application.argoproj.io", "app", {
      namespace: "argocd",
      spec: { destination },
      status: { resources },
    });
  const HERE = { name: "in-cluster" };
  const flux = (kind, name, spec, status) =>
    make(`${kind}.toolkit.fluxcd.io`, name, {
      spec,
      status: { ...ready("False", { observedGeneration: 1 }), ...status },
    });
  const inventory = { entries: [{ id: "shop_db_apps_StatefulSet" }, { id: "shop_key__Secret" }] };

  it("reads nothing for another cluster, and never a Secret", () => {
    const asked = [];
    causesOf(application({ server: "https://prod.example.com" }, entry), broken, { asked });
    causesOf(flux("Kustomization.kustomize", "k", { kubeConfig: {} }, { inventory }), broken, {
      asked,
    });
    causesOf(application(HERE, { kind: "Secret", name: "key" }), [], { asked });
    expect(asked.filter(({ kind }) => kind !== "Event")).toEqual([]);
  });

  it("is not stuck on what the next sync replaces", () => {
    const stuck = status => causesOf(application(HERE, { ...entry, status }), broken)[0].stuck;
    expect([stuck("Synced"), stuck("OutOfSync")]).toEqual([true, false]);
  });

  it("lets a slow hook run before the sync that mends a workload", () => {
    const syncing = application(HERE, { ...entry, status: "OutOfSync" });
    syncing.status.operationState = { phase: "Running" };
    expect(causesOf(syncing, broken)).toMatchObject([{ passing: true }]);
  });

  it("does not blame an object that gives no sign", () => {
    const monitor = { group: "example.com", kind: "Widget", namespace: "shop", name: "m" };
    expect(said(application(HERE, monitor), [widget("m", { status: undefined })])).toBe("blocks");
  });

  const kustomization = (reason, rest = { observedGeneration: 1 }) =>
    flux(
      "Kustomization.kustomize",
      "k",
      { sourceRef: { kind: "GitRepository", name: "git" } },
      { inventory, ...ready("False", { reason, ...rest }) },
    );
  const git = flux("GitRepository.source", "git", {}, { observedGeneration: 1, ...ready("True") });

  it("blames what fails Flux's health check, whatever has become of the source", () => {
    for (const stamp of [{ observedGeneration: 1 }, {}])
      expect(causesOf(kustomization("HealthCheckFailed", stamp), broken)).toMatchObject([
        { object: { name: "db-0" }, stuck: true },
      ]);
  });

  it("is not stuck on what Flux has not applied, and does not hide why it has not", () => {
    const old = { object: { name: "db-0" }, stuck: false, passing: true };
    const own = passing => ({ object: { name: "k" }, passing });
    const after = reason => causesOf(kustomization(reason), [git, ...broken]);
    expect(after("BuildFailed")).toMatchObject([own(false), old]);
    expect(after("DependencyNotReady")).toMatchObject([old, own(true)]);
    expect(said(kustomization("ArtifactFailed"), broken)).toContain("git does not exist");
  });

  it("does not hide a sync that Argo CD could not apply", () => {
    const refused = application(HERE, entry);
    const resources = [{ kind: "ConfigMap", name: "bad", status: "SyncFailed" }];
    refused.status.operationState = { phase: "Failed", syncResult: { resources } };
    expect(causesOf(refused, broken).map(({ object }) => object.name)).toEqual(["db-0", "app"]);
  });

  it("does not take a part of a role's name for a kind", () => {
    const asked = [];
    const entries = [{ id: "_system__nodes_rbac.authorization.k8s.io_ClusterRole" }];
    causesOf(flux("Kustomization.kustomize", "k", {}, { inventory: { entries } }), [], { asked });
    expect(asked.filter(({ kind }) => kind !== "Event")).toEqual([]);
  });

  it("finds one broken workload among many, and reads a bounded number for a wait", () => {
    const others = range(0, 1_000).map(at => ({ ...entry, name: `other-${at}` }));
    const asked = [];
    const judged = application(HERE, ...others, { ...entry, health: { status: "Degraded" } });
    expect(said(judged, broken, { asked })).toContain(CRASHES);
    expect(asked.length).toBeLessThan(210);
    expect(said(application(HERE, ...others, entry), broken, { mostParts: Infinity })).toContain(
      CRASHES,
    );
  });

  it("leaves out a load balancer that has its address", () => {
    const balancer = make("Service", "lb", {
      spec: { type: "LoadBalancer", selector: { app: "db" } },
      status: { loadBalancer: { ingress: [{ ip: "192.0.2.1" }] } },
    });
    const app = application(HERE, { kind: "Service", namespace: "shop", name: "lb" });
    expect(said(app, [balancer, ...broken])).toBe("blocks");
  });

  it("follows Flux's dependsOn, inventory, source and release labels", () => {
    const base = flux("Kustomization.kustomize", "base", {}, { inventory });
    const apps = flux("Kustomization.kustomize", "apps", { dependsOn: [{ name: "base" }] });
    expect(said(apps, [base, ...broken])).toBe(`Kustomization base: StatefulSet db: ${CRASHES}`);
    const sourced = flux("Kustomization.kustomize", "k", {
      sourceRef: { kind: "GitRepository", name: "git" },
    });
    expect(said(sourced, [])).toBe("GitRepository shop/git does not exist");
    expect(said(sourced, [flux("GitRepository.source", "git", {})])).toMatch(
      /^GitRepository git: Ready=False/,
    );
    const labels = {
      "helm.toolkit.fluxcd.io/name": "r",
      "helm.toolkit.fluxcd.io/namespace": "shop",
    };
    const released = [workload("StatefulSet.apps", "db", { labels }), broken[1]];
    expect(said(flux("HelmRelease.helm", "r", {}), released)).toBe(`StatefulSet db: ${CRASHES}`);
  });
});

describe("below a pod", () => {
  const starting = podOf(db, "db-0", waiting("ContainerCreating"));
  const mount = event(starting, "Warning", "FailedMount", 1);
  const running = { containerStatuses: [{ name: "app", state: { running: {} } }] };

  it.for([
    ["a slow start", [starting], true],
    [
      "a failing probe",
      [podOf(db, "db-0", running), event(starting, "Warning", "Unhealthy", 1)],
      true,
    ],
    ["a mount that fails", [starting, mount], false],
    ["a pull after that", [starting, mount, event(starting, "Normal", "Pulling", 2)], true],
    ["a missing Secret", [podOf(db, "db-0", waiting("CreateContainerConfigError"))], false],
  ])("knows whether %s passes by itself", ([, objects, passing]) => {
    expect(causesOf(db, objects)).toMatchObject([{ passing }]);
  });

  it("keeps one cause while the kubelet's Warnings take turns", () => {
    const [attach, dns] = ["FailedAttachVolume", "DNSConfigForming"].map((reason, at) =>
      event(starting, "Warning", reason, at + 2),
    );
    const [first] = causesOf(db, [starting, mount]);
    expect(causesOf(db, [starting, mount, attach, dns])).toMatchObject([
      { id: first.id, passing: false },
    ]);
  });

  it("forgets a failed mount once the container runs", () => {
    expect(causesOf(db, [podOf(db, "db-0", running), mount])).toMatchObject([{ passing: true }]);
  });

  it("finds a node that was lost while the pod started, but not one that the pod is to make Ready", () => {
    const node = status =>
      make("Node", "n1", { status: ready(status), metadata: { namespace: undefined } });
    for (const pod of [starting, podOf(db, "db-0", running)]) {
      expect(said(db, [pod, node("Unknown")])).toBe("pod db-0: node n1 has stopped reporting");
      expect(said(db, [pod, node("False")])).not.toContain("node n1");
    }
  });

  it("does not expect a claim to bind while nothing works on it", () => {
    const claim = make("PersistentVolumeClaim", "data", {
      spec: { storageClassName: "" },
      status: { phase: "Pending" },
    });
    expect(causesOf(claim, [])).toMatchObject([{ reason: "Unbound", passing: false }]);
  });

  it("names the volume that a claim asks for, of which no Event tells", () => {
    const claim = make("PersistentVolumeClaim", "data", {
      spec: { storageClassName: "", volumeName: "nfs-1" },
      status: { phase: "Pending" },
    });
    expect(causesOf(claim, [])).toMatchObject([
      { reason: "Unbound", message: "it names volume nfs-1, and is not bound to it" },
    ]);
  });

  it("gives the log of a Job's latest attempt", () => {
    const job = workload("Job.batch", "seed", { status: { active: 1 } });
    const attempt = (name, created, exitCode) => {
      const containerStatuses = [{ name: "app", state: { terminated: { exitCode } } }];
      const pod = podOf(job, name, { phase: "Failed", containerStatuses });
      return { ...pod, metadata: { ...pod.metadata, creationTimestamp: created } };
    };
    const attempts = [attempt("z", "1", 1), attempt("m", "3", 2), attempt("a", "2", 1)];
    expect(causesOf(job, attempts)).toMatchObject([{ container: { pod: "m", run: "current" } }]);
  });

  it("does not fail a Service on the pod that a mended Deployment is replacing", () => {
    const service = make("Service", "api", { spec: { selector: { app: "api" } } });
    const of = (hash, created, status) =>
      make("Pod", `api-${hash}-x`, {
        owner: make("ReplicaSet.apps", `api-${hash}`),
        labels: { app: "api", "pod-template-hash": hash },
        ...{ created, status },
      });
    const tests = { goal: parseGoal("ready"), failOn: [{ type: "stuck" }] };
    const state = pods =>
      judgeObject(service, { ...tests, related: { pods, endpointSlices: [] } }).state;
    const mended = [of("a", "1", CRASH), of("b", "2", running)];
    expect([state(mended), state([of("a", "2", CRASH), of("b", "1", running)])]).toEqual([
      "Pending",
      "Failed",
    ]);
    expect(causesOf(service, mended)).toMatchObject([{ passing: true }]);
  });

  it("finds the lost node of a pod that cannot be deleted, and keeps its words out of status", () => {
    const pod = podOf(db, "db-0", running);
    pod.metadata.deletionTimestamp = "2026-01-01T00:00:00Z";
    const status = ready("False", { reason: "KubeletNotReady", message: "private" });
    const node = make("Node", "n1", { status, metadata: { namespace: undefined } });
    expect(said(db, [pod, node])).toBe("pod db-0: node n1 is not Ready (KubeletNotReady: private)");
    expect(said(db, [pod, node], { home: "shop" })).toBe(
      "pod db-0: node n1 is not Ready (KubeletNotReady)",
    );
  });

  it("does not blame a claim that waits for the pod", () => {
    const volumes = [{ persistentVolumeClaim: { claimName: "data" } }];
    const conditions = [{ type: "PodScheduled", status: "False", message: "no cpu" }];
    const claim = make("PersistentVolumeClaim", "data", {
      spec: { storageClassName: "late" },
      status: { phase: "Pending" },
    });
    const late = make("StorageClass.storage.k8s.io", "late", {
      volumeBindingMode: "WaitForFirstConsumer",
    });
    expect(said(db, [podOf(db, "db-0", { conditions }, { volumes }), claim, late])).toBe(
      "pod db-0: no cpu",
    );
  });
});

describe("G4: below a request", () => {
  const KIND = "WaitRequest.waitrequest.dev";
  const request = (name, kind, target) =>
    make(KIND, name, {
      spec: { targets: [{ resource: { kind, name: target } }] },
      status: {
        phase: "Waiting",
        targets: [{ name: target, state: "Pending", reason: "NotReady", message: "own; QUOTE" }],
      },
    });

  it("names the request and the cause, and quotes no message", () => {
    const chain = [request("b", "StatefulSet.apps", "db"), ...broken];
    expect(said(request("a", KIND, "b"), chain)).toBe(
      `request b is Waiting, on StatefulSet db: ${CRASHES}`,
    );
  });

  it("looks for the objects of its release", () => {
    const following = request("a", "StatefulSet.apps", "$(release)");
    following.status.release = "db";
    expect(said(following, broken)).toBe(`StatefulSet db: ${CRASHES}`);
  });

  it("goes to every object of a kind", () => {
    const all = request("a", "Pod");
    all.spec.targets[0].resource.all = true;
    expect(said(all, broken)).toBe(CRASHES);
  });

  it("goes by the spec of a request that no operator has seen", () => {
    const unseen = { ...request("a", "StatefulSet.apps", "db"), status: undefined };
    expect(describeCauses(walkOver(broken).causesOf(unseen))).toEqual([
      `StatefulSet db: ${CRASHES}`,
    ]);
    expect(walkOver([]).causesOf(unseen)).toMatchObject([
      { object: { name: "a" }, message: expect.stringContaining("status") },
    ]);
  });

  it("finds a cycle", () => {
    expect(causesOf(request("a", KIND, "b"), [request("b", KIND, "a")])).toMatchObject([
      { reason: "Cycle", message: "a: waits for this request in turn" },
    ]);
  });

  it("keeps a gate's request in another namespace out of status", () => {
    const pod = podOf(db, "db-0", {}, { schedulingGates: [{ name: "waitrequest.dev/a" }] });
    const others = [pod, request("a", "ConfigMap", "x")];
    expect(said(db, others, { home: "shop" })).toContain("request a is Waiting, on x: own");
    expect(said(db, others, { home: "other" })).not.toContain("request a");
  });
});
