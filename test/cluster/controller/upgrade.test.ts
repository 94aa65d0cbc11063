// Requests that earlier releases stored, taken over by this build. See stored/capture.ts.
import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import {
  awaitPhase,
  awaitStatus,
  createRequest,
  eventually,
  installCrd,
  privateCluster,
  ref,
  startOperator,
  type KubeObject,
  type Observed,
} from "../../harness";

const DAY = 86_400_000;

const cluster = await privateCluster();
const { api } = cluster;

const RELEASES = ["e336044", "cb4120e"];

// Each release's requests are in a namespace of its name.
const configMap = (namespace: string, name: string) => ref("v1", "ConfigMap", { namespace, name });
const times = ({ status: { startTime, deadline } }: Observed) => ({ startTime, deadline });
const createdAt = ({ metadata }: KubeObject) =>
  Date.parse((metadata as { creationTimestamp: string }).creationTimestamp);

function fixture(release: string, name: string): Observed {
  return JSON.parse(
    readFileSync(new URL(`stored/${release}/${name}.json`, import.meta.url), "utf8"),
  );
}

/** Moves every time in a status by the same amount, so that its run began at `startTime`. */
function shifted(status: Observed["status"], startTime: number): Observed["status"] {
  const shift = startTime - Date.parse(status.startTime!);
  return JSON.parse(JSON.stringify(status), (key, value) => {
    if (!/Time$|^(deadline|since)$/.test(key)) return value;
    const moved = new Date(Date.parse(value) + shift).toISOString();
    // A condition's time is stored in whole seconds.
    return value.includes(".") ? moved : moved.replace(/\.\d+Z$/, "Z");
  });
}

/**
 * The API server sets the UID and creationTimestamp itself, and a status that fits neither counts as
 * restored from a backup. So the status is made to fit, unless it is to be a backup's.
 */
async function recreate(release: string, file: string, { backup = false } = {}) {
  const stored = fixture(release, file);
  const name = backup ? "from-backup" : file;
  const { rerun, ...spec } = stored.spec as { rerun?: object };
  const request = await createRequest(api, release, spec, { name });
  const status = shifted(stored.status, createdAt(request) - (backup ? DAY : 0));
  const [from, to] = [stored, request].map(({ metadata }) => metadata.uid!.slice(0, 8));
  if (!backup) status.cacheID = status.cacheID!.replace(from, to);
  const labels = { "waitrequest.dev/cacheID": status.cacheID };
  await api.patch(request, { metadata: { labels }, spec: { rerun } });
  const patch = [{ op: "replace", path: "/status", value: status }];
  const recreated = (await api.patch(request, patch, "status")) as Observed;
  expect(recreated.status, "the CRD keeps every stored field").toEqual(status);
  return recreated;
}

/** Lets the operator's own clock run past several intervals and the longest debounce. */
async function severalLooks() {
  const targets = [{ resource: { kind: "ConfigMap", name: "clock" } }];
  const clock = await createRequest(api, "default", { timeout: "4s", targets });
  const done = await awaitPhase(api, clock, "TimedOut");
  await eventually(async () => {
    const { labels } = (await api.get(done)).metadata;
    expect(labels).toEqual({ "waitrequest.dev/cacheID": done.status.cacheID });
  });
}

async function arrange(release: string) {
  await api.create(ref("v1", "Namespace", { name: release }));
  // The other targets are absent: they were either deleted before the capture, or never created.
  await Promise.all(["doomed", "continuous"].map(name => api.create(configMap(release, name))));
  return {
    waiting: await recreate(release, "waiting"),
    inOrder: await recreate(release, "in-order"),
    job: await recreate(release, "remembered-job"),
    deletion: await recreate(release, "remembered-uid"),
    finished: await recreate(release, "finished"),
    continuous: await recreate(release, "continuous"),
    fromBackup: await recreate(release, "finished", { backup: true }),
  };
}

const stored: Record<string, Awaited<ReturnType<typeof arrange>>> = {};
let rerun: Observed;

// Every request is in place before an operator starts, or it would begin a run of its own.
beforeAll(async () => {
  await installCrd(cluster);
  for (const release of RELEASES) stored[release] = await arrange(release);
  rerun = await recreate("cb4120e", "rerun");
  await startOperator(cluster);
  await severalLooks();
});

describe.each(RELEASES)("after an upgrade from %s", release => {
  it.concurrent.for([
    ["a running wait goes on", "waiting", "awaited"],
    ["a target that InOrder has passed stays met, though its object is gone", "inOrder", "second"],
    ["a Job that completed stays met, though it has been cleaned up", "job", "after-job"],
  ] as const)("%s", async ([, name, missing]) => {
    const request = stored[release][name];
    const resumed = await api.get(request);
    const { phase, progress } = request.status;
    expect(resumed.status).toMatchObject({ phase, progress, ...times(request) });

    await api.create(configMap(release, missing));
    expect(times(await awaitPhase(api, request, "Succeeded"))).toEqual(times(request));
  });

  // The ConfigMap here has another UID than the captured one. Only `memory` can tell them apart.
  it.concurrent("for: delete remembers the UID, so a replaced object counts as gone", async () => {
    const after = await awaitPhase(api, stored[release].deletion, "Succeeded");
    expect(after.status.targets).toMatchObject([{ state: "Met", reason: "Replaced" }]);
    expect(times(after)).toEqual(times(stored[release].deletion));
  });

  it.concurrent("a finished request is not rewritten, though its target is gone", async () => {
    expect(await api.get(stored[release].finished)).toEqual(stored[release].finished);
  });

  it.concurrent(
    "a Continuous success gains a validUntil, and still follows its target",
    async () => {
      const { continuous } = stored[release];
      expect(continuous.status).not.toHaveProperty("validUntil");
      const renewed = await awaitStatus(api, continuous, status => "validUntil" in status);
      expect(renewed.status).toEqual({ ...continuous.status, validUntil: expect.any(String) });
      await api.delete(configMap(release, "continuous"));
      await awaitPhase(api, continuous, "Waiting");
    },
  );

  it.concurrent("a Succeeded that was restored from a backup gives way to a new run", async () => {
    const after = await awaitPhase(api, stored[release].fromBackup, "Waiting");
    expect(Date.parse(after.status.startTime!)).toBeGreaterThanOrEqual(createdAt(after));
    expect(after.status.completionTime).toBeUndefined();
  });
});

it("a rerun of cb4120e is not run again, and keeps its Job and since when it was met", async () => {
  expect(rerun).toMatchObject({ metadata: { generation: 2 }, spec: { rerun: { after: 1 } } });
  await api.create(configMap("cb4120e", "after-rerun"));
  const after = await awaitPhase(api, rerun, "Succeeded");
  expect(times(after)).toEqual(times(rerun));
  expect(after.status.specHash).toBe(rerun.status.specHash);
  expect(after.status.targets![0]).toMatchObject({
    state: "Met",
    since: rerun.status.targets![0].since,
  });
});
