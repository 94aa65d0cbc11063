// Writes a folder of fixtures beside this file: requests as a release stored them. They stand for
// what is in users' clusters, so never edit them, or capture them again with a later build.
//
// To build a release and capture, from the root of the repository:
//
//   release=$(mktemp -d)
//   git archive cb4120e | tar -x -C "$release"
//   make -C "$release" build
//   make deps tools
//   node --import tsx test/cluster/controller/stored/capture.ts cb4120e "$release/dist/waitrequest.mjs"
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { ref, type Api } from "../../../harness/api";
import { startControlPlane } from "../../../harness/control-plane";
import { eventually } from "../../../harness/eventually";
import { launchOperator } from "../../../harness/operator";
import { awaitPhase, awaitStatus, createRequest, type Observed } from "../../../harness/requests";
import { job } from "../../../harness/workloads";

const namespace = "default";
const configMap = (name: string) => ref("v1", "ConfigMap", { namespace, name });
const target = (name: string, goal = "create") => ({
  resource: { kind: "ConfigMap", name, for: goal },
});

/** The label is the last thing that the operator writes. */
function labelled(api: Api, request: Observed) {
  return eventually(async () => {
    const { metadata, status } = await api.get(request);
    return metadata.labels?.["waitrequest.dev/cacheID"] === status.cacheID;
  });
}

async function arrange(api: Api, release: string): Promise<Observed[]> {
  const create = (name: string, spec: object) =>
    createRequest(api, namespace, { timeout: "1h", interval: "1s", ...spec }, { name });
  const reach = async (name: string, phase: string, progress: string, spec: object) =>
    awaitStatus(api, await create(name, spec), s => s.phase === phase && s.progress === progress);

  for (const name of ["first", "doomed", "finished", "continuous"]) {
    await api.create(configMap(name));
  }
  const now = new Date().toISOString();
  const migrate = await api.patchStatus(await api.create(job(namespace, "migrate")), {
    startTime: now,
    completionTime: now,
    conditions: ["SuccessCriteriaMet", "Complete"].map(type => ({ type, status: "True" })),
  });
  const afterJob = (name: string) => ({
    targets: [{ resource: { kind: "Job", name: "migrate" } }, target(name)],
  });
  // e336044 has no spec.rerun.
  const rerun =
    release === "e336044"
      ? undefined
      : await reach("rerun", "Waiting", "1/2", afterJob("after-rerun"));
  const requests = await Promise.all([
    reach("waiting", "Waiting", "0/1", { targets: [target("awaited")] }),
    reach("in-order", "Waiting", "1/2", {
      require: "InOrder",
      targets: [target("first"), target("second")],
    }),
    reach("remembered-job", "Waiting", "1/2", afterJob("after-job")),
    reach("remembered-uid", "Waiting", "0/1", { targets: [target("doomed", "delete")] }),
    reach("finished", "Succeeded", "1/1", { targets: [target("finished")] }),
    reach("continuous", "Succeeded", "1/1", {
      mode: "Continuous",
      targets: [target("continuous")],
    }),
  ]);
  for (const gone of [configMap("first"), migrate, configMap("finished")]) await api.delete(gone);
  if (rerun) {
    await api.patch(rerun, { spec: { rerun: { after: 1, keep: [0] } } });
    requests.push(await awaitStatus(api, rerun, ({ progress }) => progress === "1/2"));
  }

  // By the time that this one times out, the operator has seen those deletions.
  const clock = await create("clock", { timeout: "4s", targets: [target("clock")] });
  await awaitPhase(api, clock, "TimedOut");
  await Promise.all(requests.map(request => labelled(api, request)));
  return requests;
}

const [release, bundle] = process.argv.slice(2);
if (!release || !bundle)
  throw new Error("Give the release, and the path of its dist/waitrequest.mjs.");

const plane = await startControlPlane();
try {
  const operator = await launchOperator(plane, { bundle: resolve(bundle) });
  const requests = await arrange(plane.api, release).finally(operator.stop);
  mkdirSync(new URL(release, import.meta.url), { recursive: true });
  for (const request of requests) {
    const stored = await plane.api.get(request);
    const text = JSON.stringify(stored, (key, v) => (key === "managedFields" ? undefined : v), 2);
    writeFileSync(
      new URL(`${release}/${request.metadata.name}.json`, import.meta.url),
      `${text}\n`,
    );
  }
} finally {
  await plane.stop();
}
