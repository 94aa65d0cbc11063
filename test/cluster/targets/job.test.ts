import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { waitFor } from "../../../library/wait-for";
import {
  ApiProxy,
  awaitMessage,
  awaitPhase,
  awaitStatus,
  bundle,
  createRequest,
  eventually,
  operatorRules,
  privateCluster,
  ref,
  restrictedAccount,
  ROOT,
  run,
  RUNNERS,
  sceneOn,
  startOperator,
  waitRequest,
  type Match,
  type Rule,
} from "../../harness";
import { cronJob } from "../../harness/cron-jobs";

const cluster = await privateCluster({
  controllers: true,
  apiServerFlags: { "enable-admission-plugins": "OwnerReferencesPermissionEnforcement" },
});
const { api, kubectl } = cluster;
const SHARDS = ["crashing", "unbound", "paired"];
await startOperator(cluster, { args: ["--other-shards", SHARDS.join()] });

const JOB = { job: { cronJob: "smoke" } };
const FLAG = { resource: { kind: "ConfigMap", name: "flag", for: "create" } };
const PASSES = { container: { image: "simulated/exit-0" } };
const PATIENCE = { timeout: 90_000 };

type Calls = { create: Match; deletion: Match; status(text: string): Match };

async function scene(template: object | null = {}, runner = RUNNERS[0]) {
  const base = await sceneOn(cluster, runner);
  const { namespace } = base;
  const all = (kind: string) =>
    api.list(ref(kind === "Job" ? "batch/v1" : "v1", kind, { namespace }));
  /** Every Job that there has been. */
  const made = [];
  await api.watch(ref("batch/v1", "Job", { namespace }), ({ type, object }) => {
    if (type === "ADDED") made.push(object);
  });
  if (template) await api.create(cronJob(namespace, "smoke", template));
  const podOf = (index: number) =>
    eventually(async () => {
      const name = made[index].metadata.name;
      return (await all("Pod")).find(pod => pod.metadata.labels["job-name"] === name) ?? null;
    }, PATIENCE);
  return {
    ...base,
    made,
    podOf,
    jobs: async () => (await all("Job")).map(({ metadata }) => metadata.name),
    end: async (index: number, code: number) =>
      api.patch(await podOf(index), {
        metadata: { annotations: { "simulated/behaviour": `exit-${code}` } },
      }),
    isEmptied: () =>
      eventually(
        async () => expect([await all("Job"), await all("Pod")]).toEqual([[], []]),
        PATIENCE,
      ),
  };
}

const reasonOf = (request, index: number, reason: string) =>
  awaitStatus(api, request, ({ targets }) => targets?.[index]?.reason === reason, PATIENCE);

/** The pod will outlast its deletion. */
function holdBack({ metadata: { name, namespace } }) {
  const patch = JSON.stringify({ metadata: { finalizers: ["example.com/slow"] } });
  return kubectl(["patch", "pod", name, "-n", namespace, "-p", patch]);
}

describe.concurrent("a job target", { timeout: 180_000 }, () => {
  describe.each(RUNNERS)("by %s", runner => {
    test("starts once the rest is met, with the release, and passes", async () => {
      const { wait, made, core } = await scene(PASSES, runner);
      const request = await wait([JOB, FLAG], { release: { value: "v1" } });
      await reasonOf(request, 1, "NotFound");
      await reasonOf(request, 0, "NotStarted");
      expect(made).toEqual([]);
      await api.create(core("ConfigMap", "flag"));
      await awaitPhase(api, request, "Succeeded", PATIENCE);
      expect(made).toHaveLength(1);
      const [{ env }] = made[0].spec.template.spec.containers;
      expect(env).toEqual([{ name: "WAITREQUEST_RELEASE", value: "v1" }]);
      const owner = runner === RUNNERS[0] ? "WaitRequest" : "CronJob";
      expect(made[0].metadata.ownerReferences).toMatchObject([{ kind: owner }]);
    });

    test("names the pod that failed, and keeps it", async () => {
      const { wait, podOf, jobs } = await scene(
        { container: { image: "simulated/exit-1" } },
        runner,
      );
      const { status } = await awaitPhase(api, await wait(JOB), "Failed", PATIENCE);
      expect(status.message).toContain(
        `pod ${(await podOf(0)).metadata.name}: container test: exit code 1`,
      );
      expect(await jobs()).toHaveLength(1);
    });

    test("has its Job and pods deleted at a timeout", async () => {
      const { wait, made, isEmptied } = await scene({}, runner);
      await awaitPhase(api, await wait(JOB, { timeout: "15s" }), "TimedOut", PATIENCE);
      await isEmptied();
      expect(made).toHaveLength(1);
    });
  });

  test("says that its CronJob is missing, then that a quota refuses, and then runs", async () => {
    const { wait, namespace, core, made } = await scene(null);
    const quota = await api.create(
      core("ResourceQuota", "few", { spec: { hard: { "count/jobs.batch": 0 } } }),
    );
    await eventually(async () => Boolean((await api.get(quota)).status.used), PATIENCE);
    const request = await wait(JOB);
    await awaitMessage(api, request, `CronJob smoke not found in namespace ${namespace}`);
    await api.create(cronJob(namespace, "smoke", PASSES));
    await awaitMessage(api, request, /not admitted: .*exceeded quota: few/);
    await api.delete(quota);
    await awaitPhase(api, request, "Succeeded", PATIENCE);
    expect(made).toHaveLength(1);
  });

  test("does not believe a Job of its name that it did not make", async () => {
    const { wait, made } = await scene();
    const request = await wait(JOB);
    await reasonOf(request, 0, "Running");
    const { name, namespace, labels, ownerReferences } = made[0].metadata;
    await kubectl(["delete", "job", name, "-n", namespace]);
    await api.create({
      ...ref("batch/v1", "Job", { name, namespace, labels, ownerReferences }),
      spec: cronJob(namespace, "", PASSES).spec.jobTemplate.spec,
    });
    await awaitPhase(api, request, "Failed", PATIENCE);
    await reasonOf(request, 0, "Deleted");
  });

  test("fails once its Job is being deleted, however long the pod takes to stop", async () => {
    const { wait, namespace, podOf } = await scene();
    const request = await wait(JOB);
    await holdBack(await podOf(0));
    await kubectl([
      "delete",
      "jobs",
      "--all",
      "-n",
      namespace,
      "--cascade=foreground",
      "--wait=false",
    ]);
    await reasonOf(request, 0, "Deleted");
  });

  test.for([
    ["a cancel", ({ request }) => api.patch(request, { spec: { cancel: true } })],
    ["another target under Any", ({ core }) => api.create(core("ConfigMap", "flag"))],
  ])("has its Job deleted when %s ends the run", async ([, endRun]) => {
    const { wait, core, podOf, isEmptied } = await scene();
    const request = await wait([JOB, FLAG], { require: "Any" });
    await podOf(0);
    await endRun({ request, core });
    await isEmptied();
  });

  test("Continuous runs one for each release, none for a relapse, and keeps the latest of each outcome", async () => {
    const { wait, core, made, end, podOf, jobs } = await scene();
    const flag = await api.create(core("ConfigMap", "flag"));
    const source = await api.create(core("ConfigMap", "release", { data: { is: "0" } }));
    const release = { from: { kind: "ConfigMap", name: "release", path: "{.data.is}" } };
    const request = await wait([FLAG, JOB], { mode: "Continuous", release });
    const reaches = (phase: string, value: number) =>
      awaitStatus(api, request, it => it.phase === phase && it.release === String(value), PATIENCE);
    await podOf(0);
    for (const [index, code] of [
      [1, 1],
      [2, 0],
      [3, 0],
    ]) {
      await api.patch(source, { data: { is: String(index) } });
      await end(index, code);
      await reaches(code ? "Failed" : "Succeeded", index);
    }
    await api.delete(flag);
    await reaches("Waiting", 3);
    await api.create(core("ConfigMap", "flag"));
    await reaches("Succeeded", 3);
    const kept = [made[1], made[3]].map(({ metadata }) => metadata.name).sort();
    await eventually(async () => expect(await jobs()).toEqual(kept), PATIENCE);
    expect(made).toHaveLength(4);
    // Another request passes only on a look at all of the gate's targets.
    const follower = await wait({ resource: { kind: "WaitRequest", name: request.metadata.name } });
    await awaitPhase(api, follower, "Succeeded", PATIENCE);
  });

  test("is not made for an author who has lost the right since admission", async () => {
    const { namespace, core, made } = await scene(PASSES);
    const rules = [
      { apiGroups: ["*"], resources: ["*"], verbs: ["get"] },
      { apiGroups: ["waitrequest.dev"], resources: ["waitrequests"], verbs: ["create"] },
      { apiGroups: ["batch"], resources: ["jobs"], verbs: ["create"] },
    ];
    const { token, grant } = await restrictedAccount(cluster, rules);
    const env = { KUBECONFIG: cluster.kubeconfigWith({ token }) };
    // A first run leaves the operator with a recent answer, which must not serve the second.
    const submit = async (name: string, targets: object[]) => {
      const request = waitRequest(namespace, { targets }, { name });
      await kubectl(["create", "-f", "-"], { env, input: JSON.stringify(request) });
      return request;
    };
    await awaitPhase(api, await submit("first", [JOB]), "Succeeded", PATIENCE);
    const request = await submit("second", [FLAG, JOB]);
    await grant(rules.slice(0, 2));
    const mayCreate = ["auth", "can-i", "create", "jobs", "-n", namespace];
    await eventually(async () => (await cluster.tryKubectl(mayCreate, { env })).code === 1);
    await api.create(core("ConfigMap", "flag"));
    await awaitMessage(api, request, 'needs "create" on jobs.batch', PATIENCE);
    expect(made).toHaveLength(1);
  });

  test("keeps its Job through an override, which hides nothing", async () => {
    const { wait, made, end, podOf } = await scene();
    const request = await wait(JOB);
    await podOf(0);
    const until = new Date(Date.now() + 600_000).toISOString();
    await api.patch(request, { spec: { override: { until, reason: "incident" } } });
    await awaitPhase(api, request, "Succeeded", PATIENCE);
    await end(0, 1);
    await reasonOf(request, 0, "BackoffLimitExceeded");
    await api.patch(request, { spec: { override: null } });
    await awaitPhase(api, request, "Failed", PATIENCE);
    expect(made).toHaveLength(1);
  });

  test("why goes from a failed request to the pod", async () => {
    const { wait, namespace, podOf } = await scene({ container: { image: "simulated/exit-1" } });
    const { metadata } = await awaitPhase(api, await wait(JOB), "Failed", PATIENCE);
    const args = [await bundle(), "why", `wr/${metadata.name}`, "-n", namespace, "-o", "json"];
    const { stdout } = await run(process.execPath, args, {
      env: { KUBECONFIG: cluster.kubeconfig },
    });
    const pod = { kind: "Pod", name: (await podOf(0)).metadata.name };
    expect(JSON.parse(stdout).causes).toMatchObject([{ object: pod }]);
  });

  test("Ctrl-C deletes the command's Job", async () => {
    const { namespace, podOf, isEmptied } = await scene();
    const child = spawn(process.execPath, [await bundle(), "for", "-f", "-"], {
      env: { HOME: cluster.dir, KUBECONFIG: cluster.kubeconfig },
      stdio: ["pipe", "ignore", "ignore"],
    });
    child.stdin.end(JSON.stringify(waitRequest(namespace, { targets: [JOB], timeout: "2m" })));
    await podOf(0);
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([130, null]);
    await isEmptied();
  });

  test("an abort deletes the library's Job before the promise settles", async () => {
    const { namespace, podOf, jobs } = await scene();
    const control = new AbortController();
    const options = { namespace, kubeconfig: cluster.kubeconfig, signal: control.signal };
    const ended = waitFor({ targets: [JOB] }, options).catch(error => error.status.phase);
    await podOf(0);
    control.abort();
    expect([await ended, await jobs()]).toEqual(["Cancelled", []]);
  });

  test("names the RoleBinding that the operator lacks, and that command is enough", async () => {
    const role = parseAllDocuments(
      readFileSync(join(ROOT, "manifests/operator/operator.yaml"), "utf8"),
    )
      .map(document => document.toJS())
      .find(({ metadata }) => metadata.name === "waitrequest-run-jobs");
    await api.create(role);
    const { token } = await restrictedAccount(cluster, operatorRules());
    const kubeconfig = cluster.kubeconfigWith({ token });
    await startOperator(cluster, { kubeconfig, args: ["--shard", "unbound"] });
    const { namespace, end, podOf, jobs, made } = await scene();
    const labels = { "waitrequest.dev/shard": "unbound" };
    const request = await createRequest(
      api,
      namespace,
      { targets: [JOB], interval: "1s" },
      { labels },
    );
    const { status } = await awaitMessage(api, request, "needs a RoleBinding: kubectl ");
    await kubectl(status.message.split("kubectl ")[1].split(" "));
    await podOf(0);
    await api.patch(request, { spec: { runId: "again" } });
    await end(1, 1);
    await awaitMessage(api, request, /the Job failed.*pod smoke-.*exit code 1/, PATIENCE);
    await eventually(async () => expect(await jobs()).toEqual([made[1].metadata.name]));
  });

  test("a run has one Job through kill -9 and a takeover at each step", async ({
    onTestFinished,
  }) => {
    const proxy = await ApiProxy.start(cluster);
    onTestFinished(() => proxy.stop());
    const args = ["--shard", "crashing"];
    const leader = await startOperator(cluster, { kubeconfig: proxy.kubeconfig, args });
    const labels = { "waitrequest.dev/shard": "crashing" };
    const TTL = { spec: { ttlSecondsAfterFinished: 0 } };
    /** `trouble` makes its rules before the request exists. */
    async function step(template: object, trouble?: (calls: Calls) => Rule) {
      const it = await scene(template);
      const within = (path: string) => `/namespaces/${it.namespace}/${path}`;
      const rule = trouble?.({
        create: { method: "POST", path: within("jobs") },
        deletion: { method: "DELETE", path: within("jobs") },
        status: text => call =>
          call.path.includes(within("waitrequests")) && call.body.includes(text),
      });
      const request = await createRequest(api, it.namespace, { targets: [JOB] }, { labels });
      return { ...it, request, rule };
    }
    const unnoted = ({ create, status }: Calls) => {
      proxy.hold(status('\\"uid\\"'));
      return proxy.loseReply(create);
    };
    const steps = await Promise.all([
      step(PASSES, ({ status }) => proxy.hold(status("phase"))),
      step({ ...PASSES, ...TTL }, ({ create }) => proxy.hold(create)),
      step({}, unnoted),
      step(TTL, unnoted),
      step({}, unnoted),
      step({}),
      step(TTL, ({ status }) => proxy.hold(status("Succeeded"))),
      step({}, ({ deletion }) => proxy.hold(deletion)),
      step(TTL),
    ]);
    const [unstored, unsent, unheard, expired, deleted, running, finished, cancelled, stopped] =
      steps;
    await Promise.all([running, finished, cancelled].map(it => reasonOf(it.request, 0, "Running")));
    await Promise.all([unheard, expired, deleted, stopped].map(it => it.podOf(0)));
    await finished.end(0, 0);
    await api.patch(cancelled.request, { spec: { cancel: true } });
    await Promise.all(steps.map(({ rule }) => rule?.caught()));
    await leader.kill();
    expect([unstored.made, unsent.made]).toEqual([[], []]);

    await expired.end(0, 0);
    await kubectl(["delete", "jobs", "--all", "-n", deleted.namespace]);
    // As the kubelet records its SIGTERM, which this pod answers with exit code 0.
    const { name, namespace } = (await stopped.podOf(0)).metadata;
    const involvedObject = { kind: "Pod", name, namespace, fieldPath: "spec.containers{test}" };
    const killing = { involvedObject, reason: "Killing", message: "Stopping container test" };
    await api.create(stopped.core("Event", "killing", killing));
    await stopped.end(0, 0);
    await Promise.all([expired, deleted, finished, stopped].map(it => it.isEmptied()));
    await startOperator(cluster, { args, wait: false });
    await awaitPhase(api, unstored.request, "Succeeded", PATIENCE);
    await Promise.all([unheard, running].map(it => it.end(0, 0)));
    for (const { request } of [unsent, unheard, expired, running, finished])
      await awaitPhase(api, request, "Succeeded", PATIENCE);
    await reasonOf(deleted.request, 0, "Deleted");
    await reasonOf(stopped.request, 0, "Removed");
    await cancelled.isEmptied();
    // The old leader's create arrives only now.
    unsent.rule.release();
    await eventually(() => expect(unsent.rule.calls[0].status).toBe(409));
    expect(steps.map(({ made }) => made.length)).toEqual(steps.map(() => 1));
  });

  test("a standby goes on with each Job, also one that its TTL has begun to remove", async ({
    onTestFinished,
  }) => {
    const proxy = await ApiProxy.start(cluster);
    onTestFinished(() => proxy.stop());
    const args = ["--shard", "paired"];
    const leader = await startOperator(cluster, { kubeconfig: proxy.kubeconfig, args });
    const standby = await startOperator(cluster, { args, wait: false });
    const labels = { "waitrequest.dev/shard": "paired" };
    proxy.hold(call => call.path.includes("/waitrequests/") && call.body.includes('\\"result\\"'));
    async function started() {
      const it = await scene({ spec: { ttlSecondsAfterFinished: 0 } });
      const request = await createRequest(api, it.namespace, { targets: [JOB] }, { labels });
      await reasonOf(request, 0, "Running");
      return { ...it, request };
    }
    const all = await Promise.all([started(), started(), started()]);
    const [passed, failed, running] = all;
    for (const [code, { podOf, end, made }] of [passed, failed].entries()) {
      // The TTL controller deletes in the foreground, so a Job stays for as long as its pod.
      await holdBack(await podOf(0));
      await end(0, code);
      await eventually(
        async () => "deletionTimestamp" in (await api.get(made[0])).metadata,
        PATIENCE,
      );
    }
    await eventually(() => standby.logs().some(({ msg }) => msg === "standing by"), PATIENCE);
    await leader.kill();
    await api.patch(running.request, { spec: { ttlSecondsAfterFinished: 600 } });
    await standby.ready();
    await running.end(0, 0);
    for (const { request } of [running, passed]) await awaitPhase(api, request, "Succeeded");
    const { status } = await awaitPhase(api, failed.request, "Failed");
    expect(status.targets[0].reason).toBe("BackoffLimitExceeded");
    expect(all.map(({ made }) => made.length)).toEqual([1, 1, 1]);
  });
});
