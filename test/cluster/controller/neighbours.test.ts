// Counts and outcomes only. `make bench` has the times and sizes of the same cases.
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { waitRequestCrd } from "../../../capabilities/api/crd";
import {
  awaitPhase,
  awaitStatus,
  createRequest,
  eventually,
  metric,
  privateCluster,
  recordVersions,
  ref,
  sceneOn,
  startOperator,
  type KubeObject,
  type Operator,
  type WaitRequest,
} from "../../harness";
import {
  costlyTests,
  createAll,
  flapping,
  hangingProbes,
  helmReleases,
  hugeSelector,
  judged,
  nineNames,
  overlappingPods,
  overlappingSecrets,
  trivialTests,
  type Load,
} from "../../harness/neighbours";
import type { OperatorOptions } from "../../harness/operator";
import { stopServers, tcpServer } from "../../unit/targets/network/servers";

const cluster = await privateCluster();
const { api } = cluster;
const patiently = { timeout: 90_000 };
let operator: Operator;
afterAll(stopServers);

async function restart(options?: OperatorOptions) {
  await operator?.kill();
  operator = await startOperator(cluster, options);
}

/** Creates the objects, then the requests, which it returns. */
async function apply({ sets, requests }: Load) {
  await createAll(api, sets.flat());
  return createAll(api, requests);
}

/** A request in another namespace opens, and gets its verdict. */
async function expectBystanderServed() {
  const { waitFor, core } = await sceneOn(cluster);
  const request = await waitFor({ kind: "ConfigMap", name: "late" });
  await awaitStatus(api, request, status => status.targets?.[0]?.reason === "NotFound");
  await api.create(core("ConfigMap", "late"));
  await awaitPhase(api, request, "Succeeded");
}

/** No replica stands by here to take the Lease, so the log is what would show a lapse. */
function expectLeaseKept() {
  const states = operator
    .logs()
    .map(line => line.msg)
    .filter(msg => msg === "leading" || msg === "standing by");
  expect(states.slice(states.indexOf("leading"))).toEqual(["leading"]);
  expect(operator.running()).toBe(true);
}

async function expectThrottlingReported(namespace: string, budget: string) {
  await eventually(async () => {
    const series = `waitrequest_throttled_total{budget="${budget}"}`;
    expect(await metric(operator, series)).toBeGreaterThan(0);
    expect(operator.logs()).toContainEqual(expect.objectContaining({ namespace, budget }));
  });
}

const reasons = ({ targets = [] }: WaitRequest["status"]) => targets.map(each => each.reason);
const awaitReason = (request: KubeObject, reason: string) =>
  awaitStatus(api, request, status => reasons(status).includes(reason), {
    ...patiently,
    wanted: `the reason ${reason}`,
  });

describe("stored before the limits", () => {
  let [large, selector]: WaitRequest[][] = [];
  let trivial: Load;

  beforeAll(async () => {
    await api.apply(waitRequestCrd() as KubeObject);
    await eventually(() => api.list(ref("waitrequest.dev/v1alpha1", "WaitRequest")));
    trivial = trivialTests(await cluster.namespace(), { scale: 0.2, timeout: "5s" });
    await createAll(api, trivial.sets.flat());
    large = await createAll(api, trivial.stored);
    selector = [await api.create(hugeSelector(await cluster.namespace(), { timeout: "2s" }))];
    await restart();
  });

  test("N2: requests of 449 KB and 544 trivial tests end, and others are served", async () => {
    const requests = [...large, ...(await createAll(api, trivial.requests))];
    await expectBystanderServed();
    for (const request of requests) await awaitPhase(api, request, "TimedOut", patiently);
    expectLeaseKept();
  });

  test("N2: such a request is refused now, with the limit", async () => {
    await expect(api.create(trivial.stored[0])).rejects.toThrow(/spec.*(256|64) KiB/s);
  });

  test("N7: a selector of 25,000 values ends", async () => {
    const ended = ({ phase }) => phase === "Failed" || phase === "TimedOut";
    await awaitStatus(api, selector[0], ended, patiently);
    await api.delete(selector[0]);
  });

  test("N7: such a selector is refused now, with the limit", async () => {
    await expect(api.create(hugeSelector("default"))).rejects.toThrow(/spec.*256 KiB/s);
  });
});

describe("one namespace's work", () => {
  beforeAll(async () => void (operator ?? (await restart())));

  test("N1: costly tests are throttled, also after a restart, and others are served", async () => {
    const namespace = await cluster.namespace();
    const load = costlyTests(namespace);
    const [request] = await apply(load);
    async function expectContained() {
      await expectThrottlingReported(namespace, "cpu");
      await expectBystanderServed();
      const { status } = await awaitReason(request, "Throttled");
      expect(status.phase).toBe("Waiting");
      expectLeaseKept();
    }
    await expectContained();
    await restart();
    await expectContained();

    // A deadline does not wait for the namespace's turn.
    const [brief] = await createAll(api, costlyTests(namespace, { timeout: "3s" }).requests);
    const { status } = await awaitPhase(api, brief, "TimedOut");
    expect(reasons(status)).toContain("Throttled");
    expect(status.message).toMatch(/share of the operator's CPU/);
    expectLeaseKept();
    await api.delete(request);
  });

  test.concurrent("N6: a target that flaps costs a few writes and Events", async () => {
    const namespace = await cluster.namespace();
    const load = flapping(namespace, { scale: 0.5 });
    const [request] = await apply(load);
    await awaitPhase(api, request, "Succeeded");
    const record = await recordVersions(api, request);
    await Promise.all([load.flap(api), expectBystanderServed()]);
    const phases = () => record.versions.map(({ status }) => status.phase);
    await eventually(
      () => phases().includes("Waiting") && phases().at(-1) === "Succeeded",
      patiently,
    );
    record.stop();
    const writes = new Set(record.versions.map(({ status }) => status.cacheID));
    expect(writes.size).toBeLessThanOrEqual(20);
    const events = await api.list(ref("v1", "Event", { namespace }));
    expect(events.map(event => event.reason)).toContain("NoLongerMet");
    expect(events.length).toBeLessThanOrEqual(8);
  });

  test.concurrent("N8: a probe that times out behind hanging ones says so", async () => {
    const [{ namespace, wait }, other] = [await sceneOn(cluster), await sceneOn(cluster)];
    const [hanging, answering] = [await tcpServer(), await tcpServer()];
    // A look is given up after 10 s. This many keep the queue full on a slow machine too.
    const requests = await apply(hangingProbes(namespace, hanging.address, { scale: 3 }));
    for (const request of requests) await awaitPhase(api, request, "Waiting");
    const queued = await wait({ http: { url: `http://${hanging.address}` } }, { timeout: "2s" });
    await awaitPhase(api, await other.wait({ tcp: { address: answering.address } }), "Succeeded");
    expect((await awaitPhase(api, queued, "TimedOut")).status.message).toContain("queued");
    for (const request of requests) await api.delete(request);
  });
});

describe("under a small heap", () => {
  // A copy for each selector, or a whole list at once, would not fit.
  const small = {
    env: { NODE_OPTIONS: "--max-old-space-size=128" },
    args: ["--namespace-memory=24Mi", "--cache-memory=64Mi"],
  };
  const cases = [
    {
      name: "N3: overlapping selectors over large Secrets",
      build: overlappingSecrets,
      scale: 0.25,
    },
    { name: "N3: overlapping selectors over many pods", build: overlappingPods, scale: 0.2 },
    { name: "N4: nine names beside large ConfigMaps", build: nineNames, scale: 0.25 },
    { name: "N5: a selector over Helm's Secrets", build: helmReleases, scale: 0.25 },
  ];
  const applied = new Map<unknown, { load: Load; request: WaitRequest }>();

  beforeAll(async () => {
    const loads = [];
    for (const { build, scale } of cases) loads.push(build(await cluster.namespace(), { scale }));
    for (const { sets } of loads) await createAll(api, sets.flat());
    await restart(small);
    const requests = await createAll(
      api,
      loads.flatMap(load => load.requests),
    );
    for (const [index, { build }] of cases.entries()) {
      applied.set(build, { load: loads[index], request: requests[index] });
    }
  });

  test("N3 to N5 all fit at once, and others are served", async () => {
    await expectBystanderServed();
    for (const { request } of applied.values()) {
      const { status } = await awaitStatus(api, request, judged, patiently);
      expect(status.phase).toBe("Waiting");
      expect(reasons(status)).not.toContain("TooLarge");
    }
    expectLeaseKept();
  });

  describe("after a restart", () => {
    beforeAll(() => restart(small));

    test.each(cases)("$name succeeds", async ({ build }) => {
      const { load, request } = applied.get(build);
      await createAll(api, load.missing);
      await awaitPhase(api, request, "Succeeded", patiently);
      expectLeaseKept();
    });

    test("a set that does not fit is TooLarge, and is never taken for empty", async () => {
      const { namespace } = applied.get(helmReleases).request.metadata;
      const set = { kind: "Secret", all: true };
      const wait = (resource: object, timeout: string) =>
        createRequest(api, namespace, {
          timeout,
          targets: [{ resource: { ...set, ...resource } }],
        });
      const reading = await wait({ for: "jsonpath={.data.release}", minCount: 0 }, "1h");
      const { status } = await awaitReason(reading, "TooLarge");
      expect(status).toMatchObject({ phase: "Waiting", targets: [{ state: "Pending" }] });
      expect(status.message).toMatch(/at least \d+ MiB.*--namespace-memory/);
      await expectThrottlingReported(namespace, "memory");

      // Alone, `delete` needs only metadata, which fits. With this `failOn` it needs the data.
      const deleting = { for: "delete", failOn: ["jsonpath={.data.release}=other"] };
      const open = await wait(deleting, "1h");
      await awaitReason(open, "TooLarge");
      // Longer than the 2 s for which an emptied set settles.
      for (const request of [await wait(deleting, "4s"), await wait({ for: "delete" }, "4s")]) {
        await awaitPhase(api, request, "TimedOut");
      }
      for (const request of [reading, open]) {
        expect((await api.get(request)).status.phase).toBe("Waiting");
      }
      await expectBystanderServed();
      expectLeaseKept();
    });
  });
});
