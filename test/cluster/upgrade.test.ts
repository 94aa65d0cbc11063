// Requests that release e336044 stored, taken over by this build. See stored/capture.ts.
import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import {
  awaitPhase,
  createRequest,
  eventually,
  privateCluster,
  ref,
  startOperator,
  type KubeObject,
  type Observed,
} from "../harness";

const DAY = 86_400_000;

const cluster = await privateCluster();
const { api } = cluster;
const namespace = await cluster.namespace();

const configMap = (name: string) => ref("v1", "ConfigMap", { namespace, name });
const times = ({ status: { startTime, deadline } }: Observed) => ({ startTime, deadline });
const createdAt = ({ metadata }: KubeObject) =>
  Date.parse((metadata as { creationTimestamp: string }).creationTimestamp);

function fixture(name: string): Observed {
  return JSON.parse(readFileSync(new URL(`stored/${name}.json`, import.meta.url), "utf8"));
}

/** Moves every time in a status by the same amount, so that its run began at `startTime`. */
function shifted(status: Observed["status"], startTime: number): Observed["status"] {
  const shift = startTime - Date.parse(status.startTime!);
  return JSON.parse(JSON.stringify(status), (key, value) => {
    if (!/Time$|^deadline$/.test(key)) return value;
    const moved = new Date(Date.parse(value) + shift).toISOString();
    // A condition's time is stored in whole seconds.
    return value.includes(".") ? moved : moved.replace(/\.\d+Z$/, "Z");
  });
}

/**
 * The API server sets creationTimestamp itself, and a status that began over a minute before that
 * counts as restored from a backup. So the run is moved to begin `age` ms before the creation.
 */
async function recreate(stored: Observed, { name = stored.metadata.name, age = 0 } = {}) {
  const { labels } = stored.metadata;
  const request = await createRequest(api, namespace, stored.spec, { name, labels });
  const status = shifted(stored.status, createdAt(request) - age);
  const patch = [{ op: "replace", path: "/status", value: status }];
  const recreated = (await api.patch(request, patch, "status")) as Observed;
  expect(recreated.status, "the CRD keeps every stored field").toEqual(status);
  return recreated;
}

/** Lets the operator's own clock run past several intervals and the longest debounce. */
async function severalLooks() {
  const targets = [{ resource: { kind: "ConfigMap", name: "clock" } }];
  const clock = await createRequest(api, namespace, { timeout: "4s", targets });
  const done = await awaitPhase(api, clock, "TimedOut");
  await eventually(async () => {
    const { labels } = (await api.get(done)).metadata;
    expect(labels).toEqual({ "waitrequest.dev/cacheID": done.status.cacheID });
  });
}

async function arrange() {
  // The other targets are absent: they were either deleted before the capture, or never created.
  await Promise.all(["doomed", "continuous"].map(name => api.create(configMap(name))));
  return {
    waiting: await recreate(fixture("waiting")),
    inOrder: await recreate(fixture("in-order")),
    job: await recreate(fixture("remembered-job")),
    deletion: await recreate(fixture("remembered-uid")),
    finished: await recreate(fixture("finished")),
    continuous: await recreate(fixture("continuous")),
    fromBackup: await recreate(fixture("finished"), { name: "from-backup", age: DAY }),
  };
}

let before: Awaited<ReturnType<typeof arrange>>;

// Every request is in place before an operator starts, or it would begin a run of its own.
beforeAll(async () => {
  await cluster.kubectl(["apply", "--server-side", "-f", "crds/waitrequests.yaml"]);
  await eventually(() => api.list(ref("waitrequest.dev/v1alpha1", "WaitRequest")));
  before = await arrange();
  await startOperator(cluster);
  await severalLooks();
});

describe("after an upgrade from e336044", () => {
  it.concurrent.for([
    ["a running wait goes on", "waiting", "awaited"],
    ["a target that InOrder has passed stays met, though its object is gone", "inOrder", "second"],
    ["a Job that completed stays met, though it has been cleaned up", "job", "after-job"],
  ] as const)("%s", async ([, name, missing]) => {
    const request = before[name];
    const resumed = await api.get(request);
    const { phase, progress } = request.status;
    expect(resumed.status).toMatchObject({ phase, progress, ...times(request) });

    await api.create(configMap(missing));
    expect(times(await awaitPhase(api, request, "Succeeded"))).toEqual(times(request));
  });

  // The ConfigMap here has another UID than the captured one. Only `memory` can tell them apart.
  it.concurrent("for: delete remembers the UID, so a replaced object counts as gone", async () => {
    const after = await awaitPhase(api, before.deletion, "Succeeded");
    expect(after.status.targets).toMatchObject([{ state: "Met", reason: "Replaced" }]);
    expect(times(after)).toEqual(times(before.deletion));
  });

  it.concurrent("a finished request is not rewritten, though its target is gone", async () => {
    expect(await api.get(before.finished)).toEqual(before.finished);
  });

  it.concurrent(
    "a Continuous success only gains validUntil, and still follows its target",
    async () => {
      const { status } = await api.get(before.continuous);
      expect(status).toEqual({ ...before.continuous.status, validUntil: expect.any(String) });
      await api.delete(configMap("continuous"));
      await awaitPhase(api, before.continuous, "Waiting");
    },
  );
});

describe("after a restore from a backup", () => {
  it("a Succeeded that is older than its object gives way to a new run", async () => {
    const after = await awaitPhase(api, before.fromBackup, "Waiting");
    expect(Date.parse(after.status.startTime!)).toBeGreaterThanOrEqual(createdAt(after));
    expect(after.status.completionTime).toBeUndefined();
  });
});
