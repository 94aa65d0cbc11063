import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  bundle,
  eventually,
  job,
  ref,
  run,
  sceneOn,
  sharedCluster,
  statefulSet,
  tool,
  waitRequest,
  type KubeObject,
} from "../harness";
import type { Pod } from "../harness/pod-simulation";

const cluster = await sharedCluster({ controllers: true });
const { api, dir } = cluster;

const HOOK = "examples/gitops/helm-hook";
const POD_GATE = "examples/gitops/helm-pod-gate";
/** An earlier release's recipe. */
const WAIT = "test/gitops/earlier/helm-wait";

async function scene(chart: string, program = "helm") {
  const { namespace, waitFor } = await sceneOn(cluster);
  const env = { HOME: dir, KUBECONFIG: cluster.kubeconfig };
  const helm = (...args: string[]) => run(tool(program), ["-n", namespace, ...args], { env });
  const pods = (labelSelector = "app=web") =>
    api.list(ref("v1", "Pod", { namespace }), { labelSelector }) as Promise<Pod[]>;
  const live = async () => (await pods()).filter(pod => !pod.metadata.deletionTimestamp);
  const database = statefulSet(namespace, "postgres");
  const request = (name: string) => waitRequest(namespace, {}, { name });
  return {
    namespace,
    helm,
    pods,
    request,
    deploy: (...flags: string[]) => helm("upgrade", "--install", "web", chart, ...flags),
    status: async () => JSON.parse((await helm("status", "web", "-o", "json")).stdout).info.status,
    override: async (name: string) => {
      const line = ["override", name, "--for=30m", "--reason=INC-42", "-n", namespace];
      return run(process.execPath, [await bundle(), ...line], { env });
    },
    startDatabase: () => api.create(database),
    stopDatabase: () => api.delete(database),
    /** Lets the operator's own clock run, for showing that something does not happen. */
    outlast: async () =>
      awaitPhase(api, await waitFor({ kind: "cm", name: "never" }, { timeout: "2s" }), "TimedOut"),
    expectPods: (...expected: string[]) =>
      eventually(async () => expect((await live()).map(describePod).sort()).toEqual(expected)),
    deletePods: async () => Promise.all((await live()).map(pod => api.delete(pod))),
  };
}

function describePod({ spec }: Pod) {
  const waiting = spec.schedulingGates?.length ? "gated" : "released";
  return `${spec.containers[0].image} ${spec.nodeName ? "scheduled" : waiting}`;
}

async function succeeds(command: ReturnType<typeof run>) {
  const { code, stderr } = await command;
  expect(code, stderr).toBe(0);
}

describe.concurrent("helm --wait", () => {
  test("holds until the request succeeds, and waits again on an upgrade", async () => {
    const { namespace, deploy, request, status, outlast } = await scene(WAIT);
    for (const pending of ["pending-install", "pending-upgrade"]) {
      const deploying = deploy("--wait");
      await awaitMessage(api, request("web"), "Job/migrate: not found");
      await outlast();
      expect(await status()).toBe(pending);

      const migration = await api.create(job(namespace, "migrate"));
      await succeeds(deploying);
      expect((await api.get(request("web"))).status).toMatchObject({ phase: "Succeeded" });
      await cluster.kubectl(["delete", "job", migration.metadata.name!, "-n", namespace]);
    }
  });

  test.for(["true", "false"])(
    "G6: passes on an override, which an upgrade with --server-side=%s keeps",
    async serverSide => {
      const { deploy, request, override } = await scene(WAIT);
      const deploying = deploy("--wait", `--server-side=${serverSide}`);
      await awaitPhase(api, request("web"), "Waiting");
      await succeeds(override("web"));
      await succeeds(deploying);
      await succeeds(deploy("--wait", `--server-side=${serverSide}`));
      const { metadata } = await awaitMessage(api, request("web"), /^overridden by .*: INC-42$/);
      expect(metadata.generation).toBe(3);
    },
  );

  test("refuses Helm 3, which would not wait", async () => {
    const { deploy, request } = await scene(WAIT, "helm3");
    const stderr = expect.stringContaining("Helm 3 does not wait for a WaitRequest");
    expect(await deploy("--wait")).toMatchObject({ code: 1, stderr });
    expect(await api.find(request("web"))).toBeNull();
  });

  test.for([[], ["--wait=legacy"]])(
    "does not hold with %j instead, as the guide warns",
    async flags => {
      const { deploy, request } = await scene(WAIT);
      await succeeds(deploy(...flags));
      await awaitPhase(api, request("web"), "Waiting");
    },
  );

  test("fails with the request's message, without waiting for its own timeout", async () => {
    const { namespace, deploy, request, status } = await scene(WAIT);
    const deploying = deploy("--wait", "--timeout=1h");
    await awaitPhase(api, request("web"), "Waiting");
    await api.create(job(namespace, "migrate", { behaviour: "exit-1" }));

    const { message } = (await awaitPhase(api, request("web"), "Failed")).status;
    expect(message).toContain("Job/migrate");
    expect(await deploying).toMatchObject({ code: 1, stderr: expect.stringContaining(message!) });
    expect(await status()).toBe("failed");
  });
});

describe.concurrent("a chart with a pod gate", () => {
  async function installed() {
    const release = await scene(POD_GATE);
    await release.startDatabase();
    await succeeds(release.deploy("--set=image=v1"));
    await release.expectPods("v1 scheduled");
    return release;
  }

  test("holds an upgrade's pods, while the old revision still replaces its own", async () => {
    const { namespace, deploy, expectPods, deletePods, outlast, ...rest } = await installed();
    await rest.stopDatabase();
    await succeeds(deploy("--set=image=v2"));
    await expectPods("v1 scheduled", "v2 gated");
    await outlast();
    await expectPods("v1 scheduled", "v2 gated");

    await deletePods();
    await expectPods("v1 scheduled", "v2 gated");

    await rest.startDatabase();
    await expectPods("v2 scheduled");
    await cluster.kubectl(["scale", "deploy/web", "--replicas=2", "-n", namespace]);
    await expectPods("v2 scheduled", "v2 scheduled");
  });

  test("waits again on a rollback, unless that skips the hooks", async () => {
    const { helm, deploy, expectPods, outlast, startDatabase, stopDatabase } = await installed();
    await succeeds(deploy("--set=image=v2"));
    await expectPods("v2 scheduled");

    await stopDatabase();
    await succeeds(helm("rollback", "web", "1"));
    await outlast();
    await expectPods("v1 gated", "v2 scheduled");
    await startDatabase();
    await expectPods("v1 scheduled");

    await stopDatabase();
    await succeeds(helm("rollback", "web", "2", "--no-hooks"));
    await expectPods("v2 scheduled");
  });

  test("does not pass a new install on the verdict of an uninstalled one", async () => {
    const { helm, deploy, expectPods, outlast, stopDatabase } = await installed();
    await succeeds(helm("uninstall", "web"));
    await stopDatabase();
    await succeeds(deploy("--set=image=v2"));
    await outlast();
    await expectPods("v2 gated");
  });
});

test.concurrent("a plain Deployment's gate holds, opens and closes again", async () => {
  const { namespace, request, expectPods, deletePods, outlast, ...rest } = await scene("");
  await cluster.kubectl(["apply", "-n", namespace, "-f", "examples/gitops/pod-gate.yaml"]);
  await outlast();
  await expectPods("YOUR_IMAGE gated");
  await rest.startDatabase();
  await expectPods("YOUR_IMAGE scheduled");

  await rest.stopDatabase();
  await awaitPhase(api, request("database"), "Waiting");
  await deletePods();
  await outlast();
  await expectPods("YOUR_IMAGE gated");
});

test.concurrent.for([
  ["helm3", "--wait"],
  ["helm", "--wait=legacy"],
])(
  "G2, G6: a restricted hook Job holds the whole chart for its own migration, and leaves nothing: %s %s",
  async ([program, flag]) => {
    const { namespace, deploy, pods, request, expectPods, ...rest } = await scene(HOOK, program);
    await cluster.kubectl([
      "label",
      "ns",
      namespace,
      "pod-security.kubernetes.io/enforce=restricted",
    ]);
    function restricted(workload: KubeObject, image: string) {
      const { spec } = workload.spec.template;
      spec.securityContext = { runAsNonRoot: true, seccompProfile: { type: "RuntimeDefault" } };
      Object.assign(spec.containers[0], {
        image,
        securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] } },
      });
      return workload;
    }
    const migration = restricted(job(namespace, "migrate"), "v1");
    migration.spec.template.metadata.annotations = { "simulated/behaviour": "exit-0" };
    /** The simulated kubelet runs nothing, so the pod's command runs here, under its account. */
    async function runHook(meanwhile: () => Promise<unknown>) {
      const hook = await eventually(async () => {
        const found = await pods("job-name=web-wait");
        return found.find(({ status }) => status.phase === "Running") ?? false;
      });
      const { serviceAccountName, containers } = hook.spec;
      const token = await cluster.kubectl([
        "create",
        "token",
        serviceAccountName!,
        "-n",
        namespace,
      ]);
      const env = { HOME: dir, KUBECONFIG: cluster.kubeconfigWith({ token: token.trim() }) };
      const waiting = run(process.execPath, [await bundle(), ...containers[0].args!], { env });
      await awaitPhase(api, request("web-wait"), "Waiting");
      await meanwhile();
      const { code, stdout, stderr } = await waiting;
      const annotations = { "simulated/behaviour": code === 0 ? "exit-0" : "exit-1" };
      await api.patch(hook, { metadata: { annotations } });
      return { code, output: stdout + stderr };
    }

    const installing = deploy("--set=image=v1", flag);
    const first = await runHook(async () => {
      expect(await api.list(ref("apps/v1", "Deployment", { namespace }))).toEqual([]);
      await api.create(restricted(statefulSet(namespace, "postgres"), "postgres"));
      await api.create(migration);
    });
    expect(first.code, first.output).toBe(0);
    await succeeds(installing);
    await expectPods("v1 scheduled");
    expect(await api.find(request("web-wait"))).toBeNull();

    const upgrading = deploy("--set=image=v2", flag);
    const second = await runHook(async () => {
      await awaitMessage(api, request("web-wait"), /Job\/migrate: .*"v1".*v2/);
      await api.patch(request("web-wait"), { spec: { cancel: true } });
    });
    expect(second).toEqual({ code: 1, output: expect.stringContaining("Cancelled") });
    expect((await upgrading).stderr).toContain("pre-upgrade hooks failed");
    await expectPods("v1 scheduled");

    const events = ["events", "--for=waitrequest/web-wait", "-n", namespace];
    await eventually(async () => expect(await cluster.kubectl(events)).toContain("Cancelled"));

    const insisting = deploy("--set=image=v2", flag);
    const third = await runHook(() => succeeds(rest.override("web-wait")));
    expect(third).toEqual({ code: 0, output: expect.stringContaining("overridden") });
    await succeeds(insisting);
    await expectPods("v2 scheduled");

    await succeeds(rest.helm("uninstall", "web"));
    const listAll = ["get", "wr,job,pod,sa,role,rolebinding", "-n", namespace, "-o", "name"];
    await eventually(async () => expect(await cluster.kubectl(listAll)).not.toContain("/web"));
  },
  240_000,
);

test.concurrent.for(["true", "false"])(
  "a release, closeAfter and blockedSince are no drift with --server-side=%s",
  async serverSide => {
    const chart = mkdtempSync(join(dir, "chart-"));
    const { namespace, deploy, helm, request } = await scene(chart);
    const release = { from: { kind: "ConfigMap", name: "release", path: "{.data.version}" } };
    const targets = [{ resource: { kind: "ConfigMap", name: "built-$(release)" } }];
    const spec = { release, mode: "Continuous", closeAfter: "1m", targets };
    mkdirSync(join(chart, "templates"));
    writeFileSync(join(chart, "Chart.yaml"), "{ apiVersion: v2, name: web, version: 1.0.0 }");
    writeFileSync(join(chart, "templates/gate.yaml"), JSON.stringify({ ...request("web"), spec }));
    for (const version of ["1", "2"]) {
      const source = ref("v1", "ConfigMap", { namespace, name: "release" });
      await api.apply({ ...source, data: { version } });
      await succeeds(deploy(`--server-side=${serverSide}`));
      expect(await awaitMessage(api, request("web"), `built-${version}: not found`)).toMatchObject({
        metadata: { generation: 1 },
        spec: JSON.parse((await helm("get", "manifest", "web")).stdout.replace(/^[^{]*/, "")).spec,
        status: { release: version, blockedSince: expect.any(String) },
      });
    }
  },
);

test("upgrades keep the recorded author", async () => {
  const { deploy, request } = await scene(WAIT);
  const versions = [];
  for (let release = 0; release < 3; release++) {
    await succeeds(deploy());
    const { uid, annotations } = (await api.get(request("web"))).metadata;
    versions.push([uid, JSON.parse(annotations["waitrequest.dev/author"])]);
  }
  expect(versions[0][1].username).toBeTruthy();
  for (const version of versions) expect(version).toEqual(versions[0]);
});
