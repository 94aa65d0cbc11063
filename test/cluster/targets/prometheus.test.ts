import { readFileSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { promqlWithRelease } from "../../../capabilities/expr/promql";
import {
  awaitPhase,
  awaitStatus,
  eventually,
  recordVersions,
  RUNNERS,
  sceneOn,
  sharedCluster,
  type KubeObject,
} from "../../harness";
import { LOGIN, startPrometheus } from "../../harness/prometheus";
import { httpServer, stopServers } from "../../unit/targets/network/servers";

const ODD_RELEASES = ["1.2", "1x2", 'a",b="c', "a\\", "a'b", "a`b", ".*", "a|1.2", "#", "é😀$&"];
/** Successes and errors a second, by release. The one that is perfect has no series of errors. */
const TRAFFIC = { good: [998, 2], perfect: [1000], bad: [600, 400], idle: [0, 0] };

const began = Date.now();
const app = await httpServer((_, reply) => {
  const seconds = (Date.now() - began) / 1000;
  const lines = [
    ...Object.entries(TRAFFIC).flatMap(([version, rates]) =>
      rates.map(
        (rate, i) =>
          `http_requests_total{version="${version}",code="${[200, 500][i]}"} ${rate * seconds}`,
      ),
    ),
    ...ODD_RELEASES.map(version => `build{version=${JSON.stringify(version)}} 1`),
  ];
  reply
    .writeHead(200, { "content-type": "text/plain; version=0.0.4" })
    .end(`${lines.join("\n")}\n`);
});
const [cluster, ...servers] = await Promise.all([
  sharedCluster(),
  startPrometheus("app", app.address),
  startPrometheus("app", app.address, { basicAuth: true }),
  startPrometheus("app", app.address),
]);
const { api } = cluster;
const [open, locked, doomed] = servers;
afterAll(stopServers);
afterAll(() => Promise.all(servers.map(server => server.stop())));
for (const server of servers)
  await server.until(async () => (await server.query("rate(http_requests_total[5m])")).length > 0);

const [EXAMPLE] = parse(readFileSync("examples/error-rate.yaml", "utf8")).spec.targets;
const errorRate = (more: object = {}, stableFor = "2s") => ({
  ...EXAMPLE,
  prometheus: { ...EXAMPLE.prometheus, url: `http://${open.address}`, ...more },
  stableFor,
});
const of = (value: string, more: object = {}) => ({ release: { value }, ...more });

const awaitReason = (request: KubeObject, reason: string) =>
  awaitStatus(api, request, ({ targets }) => targets?.[0].reason === reason);

/** In front of the real server. `route` gives the path to pass on, or nothing to refuse the call. */
const gateway = (route: (call, count: number) => string | undefined) => {
  let count = 0;
  return httpServer(async (call, reply) => {
    const path = route(call, ++count);
    if (!path) return void reply.writeHead(401).end("no org id");
    const answer = await fetch(`http://${open.address}${path}`);
    reply.writeHead(answer.status).end(await answer.text());
  });
};

describe.concurrent("G7: a release's error rate, on Prometheus", () => {
  test.each(["good", "perfect"])("a %s release passes", async release => {
    const { wait } = await sceneOn(cluster);
    const { status } = await awaitPhase(api, await wait(errorRate(), of(release)), "Succeeded");
    expect(status.message).toMatch(/^errors: (0\.002|0) is within max 0.01$/);
  });

  test.each(RUNNERS)("a bad release fails with its value, in %s", async runner => {
    const { wait } = await sceneOn(cluster, runner);
    const { status } = await awaitPhase(api, await wait(errorRate(), of("bad")), "Failed");
    expect(status.message).toContain("0.4 is above max 0.01; that makes 3 bad checks in a row");
  });

  test("one bad sample starts the soak again, and does not fail", async () => {
    const { wait } = await sceneOn(cluster);
    // The second look alone is answered with the bad release's data.
    const { url, calls } = await gateway(({ url }, count) =>
      count === 2 ? url.replaceAll("good", "bad") : url,
    );
    const request = await wait(errorRate({ url }, "3s"), of("good"));
    const { status } = await awaitPhase(api, request, "Succeeded");
    expect(Date.parse(status.completionTime) - calls[2].at).toBeGreaterThan(2_990);
  });

  test.each([
    ["no traffic", {}, "idle", "NotANumber"],
    ["a release that was never deployed", {}, "absent", "NoData"],
    ["a misspelt metric", { query: "sum(rate(erors_total[5m]))" }, "good", "NoData"],
    ["a range", { query: "up[1m]" }, "good", "BadQuery"],
    ["a bad query", { query: "sum(rate(errors_total[5m])" }, "good", "BadQuery"],
    ["a query that cannot run", { query: "build / on() build" }, "good", "QueryFailed"],
    ["a wrong path", { url: `http://${open.address}/prom` }, "good", "WrongStatus"],
    ["no password", { url: `http://${locked.address}` }, "good", "WrongStatus"],
  ])("%s neither passes nor fails", async (_, more, release, reason) => {
    const { wait } = await sceneOn(cluster);
    const request = await wait(errorRate(more), of(release, { timeout: "4s" }));
    const { status } = await awaitPhase(api, request, "TimedOut");
    expect(status.targets[0]).toMatchObject({ state: "Pending", reason });
  });

  test("a bad query says so after the first look, in Prometheus's words", async () => {
    const { wait } = await sceneOn(cluster);
    const request = await wait(errorRate({ query: "sum(up" }), { interval: "1h" });
    const { status } = await awaitReason(request, "BadQuery");
    expect(status.message).toMatch(/1:7: parse error: unclosed left parenthesis/);
  });

  test("basic auth passes only with the right password", async () => {
    const { wait, core } = await sceneOn(cluster);
    const secret = await api.create(core("Secret", "login", { stringData: { password: "stale" } }));
    const basicAuth = { user: LOGIN.user, passwordFrom: { secret: "login", key: "password" } };
    const target = errorRate({ url: `http://${locked.address}`, basicAuth });
    const request = await wait(target, of("good"));
    await awaitReason(request, "LoginRefused");
    await api.patch(secret, { stringData: { password: `${LOGIN.password}\n` } });
    await awaitPhase(api, request, "Succeeded");
  });

  test("a tenant's data passes only with its header", async () => {
    const { wait } = await sceneOn(cluster);
    const front = await gateway(({ url, headers }) =>
      headers["x-scope-orgid"] === "shop" ? url.replace("/prometheus/", "/") : undefined,
    );
    const url = `${front.url}/prometheus/`;
    const without = await wait(errorRate({ url }), of("good"));
    const headers = { "X-Scope-OrgID": "shop" };
    await awaitPhase(api, await wait(errorRate({ url, headers }), of("good")), "Succeeded");
    const { status } = await awaitReason(without, "WrongStatus");
    expect([status.phase, status.message]).toEqual(["Waiting", expect.stringMatching(/tenant/)]);
  });

  test("an outage during the soak neither passes nor fails", async () => {
    const { wait } = await sceneOn(cluster);
    const target = errorRate({ url: `http://${doomed.address}` }, "12s");
    const request = await wait(target, of("good", { timeout: "14s" }));
    await awaitReason(request, "Stabilizing");
    await doomed.stop();
    const { status } = await awaitPhase(api, request, "TimedOut");
    expect(status.targets[0].reason).toBe("ConnectionRefused");
  });

  test("a Continuous request judges each release by its own looks", async () => {
    const { wait, core } = await sceneOn(cluster);
    const source = await api.create(core("ConfigMap", "release", { data: { v: "bad" } }));
    const release = { from: { kind: "ConfigMap", name: "release", path: "{.data.v}" } };
    const request = await wait(errorRate(), { mode: "Continuous", release });
    await awaitPhase(api, request, "Failed");
    await api.patch(source, { data: { v: "good" } });
    await awaitPhase(api, request, "Succeeded");
  });

  test("a Continuous failure stands when the release's traffic is taken away", async () => {
    const { wait } = await sceneOn(cluster);
    let answerAs = "bad";
    const { url } = await gateway(({ url }) => url.replaceAll("bad", answerAs));
    const request = await wait(errorRate({ url }), of("bad", { mode: "Continuous" }));
    await awaitPhase(api, request, "Failed");
    answerAs = "idle";
    const { status } = await awaitReason(request, "NotANumber");
    expect([status.phase, status.message]).toEqual(["Failed", expect.stringMatching(/had failed/)]);
    answerAs = "good";
    await awaitPhase(api, request, "Succeeded");
  });

  test("a value that moves is not written at each look", async () => {
    const { wait } = await sceneOn(cluster);
    const { url, calls } = await gateway(({ url }) => url);
    const request = await wait({ prometheus: { url, query: "time() % 100", max: -1 } });
    const { status } = await awaitReason(request, "OutOfRange");
    const record = await recordVersions(api, request);
    const before = calls.length;
    await eventually(() => calls.length > before + 5);
    const writes = [status, ...record.versions.map(each => each.status)].map(it => it.cacheID);
    expect(new Set(writes).size).toBe(1);
    record.stop();
  });

  test("a release selects its own series and no other, whatever its text", async () => {
    for (const release of ODD_RELEASES)
      for (const operator of ["=", "=~", "!=", "!~"])
        for (const quote of "\"'`") {
          const written = `build{version${operator} # it's\n${quote}$(release)${quote}}`;
          const found = await open.query(promqlWithRelease(written, release));
          expect(found.map(({ labels }) => labels.version).sort(), written).toEqual(
            ODD_RELEASES.filter(each => (each === release) === (operator[0] === "=")).sort(),
          );
        }
  });
});

describe.concurrent("failureThreshold on a watched object", () => {
  async function scene(interval: string) {
    const { wait, core } = await sceneOn(cluster);
    const object = await api.create(core("ConfigMap", "a", { data: { state: "bad-0" } }));
    const resource = {
      kind: "ConfigMap",
      name: "a",
      for: "jsonpath={.data.state}=done",
      failOn: ["cel=self.data.state.startsWith('bad')"],
    };
    return { object, request: await wait({ resource, failureThreshold: 3 }, { interval }) };
  }

  test("fails one that stays bad with no event", async () => {
    const { status } = await awaitPhase(api, (await scene("1s")).request, "Failed");
    expect(Date.parse(status.completionTime) - Date.parse(status.startTime)).toBeGreaterThan(1_990);
  });

  test("takes a burst of events for one look", async () => {
    const { object, request } = await scene("1h");
    await awaitReason(request, "FailOn");
    for (const state of ["bad-1", "starting", "bad-2", "bad-3", "bad-4", "bad-5", "done"])
      await api.patch(object, { data: { state } });
    await awaitPhase(api, request, "Succeeded");
  });
});
