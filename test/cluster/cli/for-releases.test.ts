// Whole releases, piped to `waitrequest for -f -`, with real controllers and Helm.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import {
  awaitPhase,
  bundle,
  daemonSet,
  deployment,
  eventually,
  job,
  pod,
  ref,
  restrictedAccount,
  run,
  sceneOn,
  sharedCluster,
  statefulSet,
  tool,
} from "../../harness";

const cluster = await sharedCluster({ controllers: true });
const { api } = cluster;
const command = await bundle();
const env = { HOME: cluster.dir, KUBECONFIG: cluster.kubeconfig, PATH: process.env.PATH };

function start(args: string[], input: string | object[] = "", KUBECONFIG = cluster.kubeconfig) {
  const files = input ? ["-f", "-"] : [];
  const child = spawn(process.execPath, [command, "for", ...files, "--timeout=50s", ...args], {
    env: { ...env, KUBECONFIG },
  });
  const printed = { stdout: "", output: "" };
  child.stdout.on("data", text => (printed.stdout += text));
  for (const each of [child.stdout, child.stderr])
    each.on("data", text => (printed.output += text));
  child.stdin.on("error", () => {}).end(typeof input === "string" ? input : JSON.stringify(input));
  return {
    ended: once(child, "close").then(() => ({ code: child.exitCode, ...printed })),
    shows: (text: string) => eventually(() => expect(printed.output).toContain(text)),
  };
}

async function ends(code: number, wait, text = "") {
  const { output, ...ended } = await wait.ended;
  expect(ended.code, output).toBe(code);
  expect(output).toContain(text);
  return ended;
}

async function helm(...args: string[]) {
  const { code, stdout, stderr } = await run(tool("helm"), args, { env });
  expect(code, stderr).toBe(0);
  return stdout;
}

const applyAll = async objects => {
  for (const each of objects) await api.apply(each);
  return objects;
};

async function scene() {
  const { namespace, core } = await sceneOn(cluster);
  const lateClass = {
    ...ref("storage.k8s.io/v1", "StorageClass", { name: namespace }),
    provisioner: "example.com/none",
    volumeBindingMode: "WaitForFirstConsumer",
  };
  return {
    ...{ namespace, core, lateClass },
    service: (name: string, selector: object = { app: name }) =>
      core("Service", name, { spec: { clusterIP: "None", selector, ports: [{ port: 80 }] } }),
    claim: (name: string, storageClassName = namespace) =>
      core("PersistentVolumeClaim", name, {
        spec: {
          storageClassName,
          accessModes: ["ReadWriteOnce"],
          resources: { requests: { storage: "1Mi" } },
        },
      }),
    cronJob: (name: string, options = {}) => ({
      ...ref("batch/v1", "CronJob", { namespace, name }),
      spec: {
        schedule: "0 0 1 1 *",
        suspend: true,
        jobTemplate: { spec: job(namespace, name, options).spec },
      },
    }),
    budget: (name: string) => ({
      ...ref("policy/v1", "PodDisruptionBudget", { namespace, name }),
      spec: { minAvailable: 1, selector: { matchLabels: { app: name } } },
    }),
  };
}

const NONE = { spec: { replicas: 0 } };
const mounting = (claimName: string) => ({
  podSpec: { volumes: [{ name: "data", persistentVolumeClaim: { claimName } }] },
});
const asHook = object => ({
  ...object,
  metadata: { ...object.metadata, annotations: { "helm.sh/hook": "pre-upgrade" } },
});

describe.concurrent("a release", () => {
  test("W6, W8: passes with no replicas, as Helm prints it, and so does its request", async () => {
    const { namespace } = await scene();
    const chart = join(cluster.dir, namespace);
    await helm("create", chart);
    await helm("install", "shop", chart, "-n", namespace, "--set=replicaCount=0");
    const manifest = await helm("get", "manifest", "shop", "-n", namespace);
    const pulled = `Pulled: registry.example/shop:0.1.0\nDigest: sha256:${"0f".repeat(32)}\n`;
    await ends(0, start(["-n", namespace], pulled + manifest));
    const { stdout } = await ends(
      0,
      start(["-n", namespace, "--print-request"], manifest),
      "gets for: create",
    );
    await cluster.kubectl(["create", "-f", "-"], { input: stdout });
    await awaitPhase(api, parse(stdout), "Succeeded");
    const report = await helm("get", "all", "shop", "-n", namespace);
    await ends(3, start(["-n", namespace], report), "use the output of helm get manifest");
  });

  test("W6: is not held up by what nothing in it uses yet", async () => {
    const { namespace, lateClass, service, claim, cronJob, budget } = await scene();
    const scaleTargetRef = { apiVersion: "apps/v1", kind: "Deployment", name: "off" };
    const objects = await applyAll([
      lateClass,
      ...[
        deployment(namespace, "off", { ...NONE, ...mounting("off") }),
        service("off"),
        budget("off"),
      ],
      {
        ...ref("autoscaling/v2", "HorizontalPodAutoscaler", { namespace, name: "off" }),
        spec: { scaleTargetRef, maxReplicas: 3 },
      },
      statefulSet(namespace, "db", NONE),
      service("db-0", { "statefulset.kubernetes.io/pod-name": "db-0" }),
      ...[
        daemonSet(namespace, "gpu", { podSpec: { nodeSelector: { gpu: "yes" } } }),
        service("gpu"),
      ],
      ...[cronJob("backup", mounting("backup")), service("backup")],
      ...[job(namespace, "later", { spec: { suspend: true } }), service("later")],
      ...[job(namespace, "once"), service("once")],
      ...["off", "backup", "hook", "spare"].map(name => claim(name)),
    ]);
    await ends(0, start([], [...objects, asHook(job(namespace, "hook", mounting("hook")))]));
  });

  test("W6: is held up by what should be in use, or can never be", async () => {
    const { namespace, lateClass, service, claim, budget } = await scene();
    await applyAll([
      lateClass,
      pod(namespace, "other", { behaviour: "never-ready", labels: { app: "shared" } }),
    ]);
    await api.apply(deployment(namespace, "behind", NONE));
    const objects = await applyAll([
      ...[service("typo"), service("hooked"), budget("typo")],
      ...[deployment(namespace, "shared", NONE), service("shared"), service("behind")],
      ...[deployment(namespace, "sick", { behaviour: "never-ready" }), service("sick")],
      ...[claim("classless", "absent"), claim("wanted")],
      job(namespace, "queued", { spec: { suspend: true, managedBy: "example.com/queue" } }),
    ]);
    const unapplied = [
      asHook(job(namespace, "hooked")),
      deployment(namespace, "behind", { spec: { replicas: 2 }, ...mounting("wanted") }),
    ];
    // Any one that is met would end the wait.
    const line = ["--require=Any", "--skip=deploy", "--timeout=12s"];
    await ends(2, start(line, [...objects, ...unapplied]), "no ready endpoint");
  });

  test("W6: knows an unused claim by its Events, where the class may not be read", async () => {
    const { lateClass, claim } = await scene();
    const [, spare] = await applyAll([lateClass, claim("spare")]);
    const { token } = await restrictedAccount(cluster, [
      {
        apiGroups: [""],
        resources: ["persistentvolumeclaims", "events"],
        verbs: ["get", "list", "watch"],
      },
    ]);
    await ends(0, start([], [spare], cluster.kubeconfigWith({ token })));
  });

  test("W7: may reach into another namespace than -n, and have a kind skipped that is not served", async () => {
    const [here, there] = [await scene(), await scene()];
    const [, far] = await applyAll([
      here.core("ConfigMap", "near"),
      there.core("ConfigMap", "far"),
    ]);
    const objects = [ref("v1", "ConfigMap", { name: "near" }), far];
    await ends(0, start(["-n", here.namespace], objects));
    const monitor = ref("monitoring.example.com/v1", "ServiceMonitor", { name: "shop" });
    const line = ["-n", here.namespace, "--skip", "servicemonitors"];
    await ends(0, start(line, [...objects, monitor]), "ServiceMonitor/shop is skipped");
    const { stdout } = await ends(0, start([...line, "--print-request"], [...objects, monitor]));
    expect(parse(stdout).spec.targets.map(({ resource }) => resource.name)).toEqual([
      "near",
      "far",
    ]);
    await ends(3, start(line, objects), "matches nothing");
  });
});

describe.concurrent("W9: a Job that ended before the wait", () => {
  async function cleanedUp(namespace: string, behaviour) {
    const manifest = job(namespace, "seed", { behaviour, spec: { ttlSecondsAfterFinished: 0 } });
    await api.create(manifest);
    await eventually(async () => expect(await api.find(manifest)).toBeNull());
    return manifest;
  }

  test("is judged by the Event of its last run", async () => {
    const { namespace } = await scene();
    await ends(0, start([], [await cleanedUp(namespace, "exit-0")]));
    await ends(1, start([], [await cleanedUp(namespace, "exit-1")]), "BackoffLimitExceeded");
  });

  test.for([
    ["exit-0", 0],
    ["exit-1", 1],
  ])("counts if it is a hook, which did %s", async ([behaviour, code]) => {
    const { namespace, core } = await scene();
    const hook = await cleanedUp(namespace, behaviour);
    hook.metadata.annotations = { "helm.sh/hook": "post-install" };
    const release = [hook, ...(await applyAll([core("ConfigMap", "settings")]))];
    await ends(code, start([], release), code ? "BackoffLimitExceeded" : "");
    const input = JSON.stringify([...release, ...(code ? [core("ConfigMap", "absent")] : [])]);
    const why = await run(process.execPath, [command, "why", "-f", "-"], { env, input });
    expect([why.code, /^Job .*BackoffLimitExceeded/.test(why.stdout)]).toEqual([code, code === 1]);
  });

  test.for(["by name", "with --applied", "with a TTL that is not over"])(
    "does not stand in for the next one, %s",
    async how => {
      const { namespace } = await scene();
      await cleanedUp(namespace, "exit-0");
      const ttlSecondsAfterFinished = how.includes("TTL") ? 3600 : 30;
      const next = job(namespace, "seed", {
        behaviour: "exit-1",
        spec: { ttlSecondsAfterFinished },
      });
      const brief = { ...next, spec: { ...next.spec, ttlSecondsAfterFinished: 0 } };
      const wait = {
        "by name": () => start(["job/seed", "-n", namespace]),
        "with --applied": () => start(["--applied", "--timeout=0"], [brief]),
        "with a TTL that is not over": () => start([], [next]),
      }[how]();
      await wait.shows("a Job of this name completed");
      if (how.includes("applied")) return void (await ends(2, wait));
      await api.create(next);
      await ends(1, wait);
    },
  );

  test.for([
    ["exit-0", 0, "pod/seed-"],
    ["exit-1", 1, "the pod failed"],
  ])("is judged by its pod, which did %s", async ([behaviour, code, text]) => {
    const { namespace } = await scene();
    const made = await api.create(job(namespace, "seed", { behaviour }));
    await eventually(async () => expect((await api.get(made)).status.conditions).toHaveLength(2));
    await ends(code, start(["pod", "-l", "job-name=seed", "-n", namespace, "-o", "name"]), text);
  });
});

test.concurrent.for(["ConfigMap", "Secret"])(
  "W10: an overdue Deployment gets a grace once its %s is mended",
  async kind => {
    const { namespace, core } = await scene();
    const source =
      kind === "Secret"
        ? { secret: { secretName: "settings" } }
        : { configMap: { name: "settings" } };
    const settings = await api.apply(core(kind, "settings", { data: { a: "b2xk" } }));
    const workload = deployment(namespace, "api", {
      behaviour: "never-ready",
      podSpec: { volumes: [{ name: "config", ...source }] },
      spec: { progressDeadlineSeconds: 2 },
    });
    await api.apply(workload);
    await eventually(async () =>
      expect(JSON.stringify(await api.get(workload))).toContain("ProgressDeadlineExceeded"),
    );
    const objects = [workload, core(kind, "settings")];
    const { output } = await start([], objects).ended;
    expect(output).toMatch(/Failed.*ProgressDeadlineExceeded/s);
    expect(output).not.toContain("was edited");
    await api.patch(settings, { data: { a: "bmV3" } });
    const wait = start([], objects);
    await wait.shows(`${kind}/settings was edited`);
    if (kind === "Secret") return void (await ends(1, wait, "ProgressDeadlineExceeded"));
    const [sick] = await api.list(ref("v1", "Pod", { namespace }));
    await api.patch(pod(namespace, sick.metadata.name), {
      metadata: { annotations: { "simulated/behaviour": "ready" } },
    });
    await ends(0, wait);
  },
);
