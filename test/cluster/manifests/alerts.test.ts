// Real Prometheus scrapes a leader and a standby as the chart's monitor would, with the chart's rules.
import { afterAll, expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import {
  awaitPhase,
  eventually,
  freePort,
  privateCluster,
  run,
  sceneOn,
  scrape,
  startOperator,
  tool,
} from "../../harness";
import { startPrometheus } from "../../harness/prometheus";

const cluster = await privateCluster();
const { api } = cluster;
const SERIES = "waitrequest_blocked_since_seconds";

async function render(metrics: object) {
  const values = `--set-json=${JSON.stringify({ metrics })}`;
  const args = ["template", "waitrequest", "manifests/chart", "-n", "pepr-system", values];
  const { code, stdout, stderr } = await run(tool("helm"), args, { env: { HOME: cluster.dir } });
  expect(code, stderr).toBe(0);
  const objects = parseAllDocuments(stdout).flatMap(each => each.toJS() ?? []);
  const find = (kind: string) => objects.findLast(each => each.kind === kind);
  const { args: flags } = find("Deployment").spec.template.spec.containers[0];
  return { find, flags: flags.filter((flag: string) => flag === "--metrics-per-request") };
}

const on = { enabled: true };
const chart = await render({
  serviceMonitor: on,
  dashboard: on,
  prometheusRule: { ...on, blockedFor: "2s" },
});
const addresses = [`127.0.0.1:${await freePort()}`, `127.0.0.1:${await freePort()}`];
const [leading, standing] = addresses.map(it => [...chart.flags, `--metrics-address=${it}`]);
await startOperator(cluster, { args: leading });
const standby = await startOperator(cluster, { args: standing, wait: false });
const scraping = (honorLabels: boolean) =>
  startPrometheus("waitrequest-metrics", addresses, {
    labels: { namespace: "pepr-system", service: "waitrequest-metrics", endpoint: "metrics" },
    honorLabels,
    groups: chart.find("PrometheusRule").spec.groups,
  });
const prometheus = await scraping(chart.find("ServiceMonitor").spec.endpoints[0].honorLabels);
const renaming = await scraping(false);
afterAll(() => Promise.all([prometheus.stop(), renaming.stop()]));

const firing = async (namespace: string, server = prometheus) =>
  (await server.alerts()).filter(
    ({ state, labels }) => state === "firing" && labels.namespace === namespace,
  );
const seriesOf = (namespace: string) => prometheus.query(`${SERIES}{namespace="${namespace}"}`);

test.concurrent(
  "G5: a request that timed out alerts its own namespace, until it goes",
  async () => {
    const { namespace, wait, waitFor } = await sceneOn(cluster);
    await awaitPhase(api, await wait({ time: { after: "2999-01-01T00:00:00Z" } }), "Waiting");
    const request = await waitFor({ kind: "cm", name: "absent" }, { timeout: "0s" });
    await awaitPhase(api, request, "TimedOut");
    const { name } = request.metadata;
    for (const server of [prometheus, renaming]) {
      await eventually(async () =>
        expect(await firing(namespace, server)).toMatchObject([
          {
            labels: { alertname: "WaitRequestBlocked", name },
            annotations: { summary: expect.stringContaining(`${namespace}/${name} has been`) },
          },
        ]),
      );
    }
    const series = (await seriesOf(namespace)).map(
      ({ labels }) => `${labels.phase} ${labels.reason}`,
    );
    expect(series.sort()).toEqual(["TimedOut NotFound", "Waiting TooEarly"]);
    await standby.until(() =>
      standby.logs().some(({ msg }) => msg === "serving health and metrics"),
    );
    expect((await scrape(standby, "/metrics")).text).not.toContain(`${SERIES}{`);
    await api.delete(request);
    await eventually(async () => expect(await firing(namespace)).toEqual([]));
  },
);

test.concurrent("a gate is blocked since it closed, in its status, series and column", async () => {
  const { namespace, core, waitFor } = await sceneOn(cluster);
  const flag = await api.apply(core("ConfigMap", "flag"));
  const gate = await waitFor({ kind: "cm", name: "flag" }, { mode: "Continuous", timeout: "3s" });
  const column = async () => {
    const [head, row] = (await cluster.kubectl(["get", "wr", "-n", namespace])).split("\n");
    return row.slice(head.indexOf("BLOCKED"), head.indexOf("MESSAGE")).trim();
  };
  const open = await awaitPhase(api, gate, "Succeeded");
  expect(await column()).not.toMatch(/\d/);
  await api.delete(flag);
  const { status } = await awaitPhase(api, gate, "TimedOut");
  expect(status.blockedSince).toBe(status.startTime);
  expect(status.startTime > open.status.startTime).toBe(true);
  expect(await column()).toMatch(/^\d+[sm]/);
  const value = Math.floor(Date.parse(status.startTime) / 1000);
  await eventually(async () =>
    expect(await seriesOf(namespace)).toMatchObject([{ labels: { phase: "TimedOut" }, value }]),
  );
  await api.apply(core("ConfigMap", "flag"));
  expect((await awaitPhase(api, gate, "Succeeded")).status.blockedSince).toBeUndefined();
  await eventually(async () => expect(await seriesOf(namespace)).toEqual([]));
});

test.concurrent("every query of the dashboard gives data", async () => {
  const { waitFor } = await sceneOn(cluster);
  await waitFor({ kind: "cm", name: "absent" });
  const { metadata, data } = chart.find("ConfigMap");
  expect(metadata.labels.grafana_dashboard).toBe("1");
  const queries = JSON.parse(data["waitrequest.json"]).panels.flatMap(panel => panel.targets);
  expect(queries.length).toBeGreaterThan(10);
  for (const { expr } of queries)
    await eventually(async () => expect(await prometheus.query(expr), expr).not.toEqual([]));
});

test.concurrent("series for requests are off until a value needs them", async () => {
  const plain = await render({});
  expect([plain.flags, plain.find("ConfigMap")]).toEqual([[], undefined]);
  for (const metrics of [{ perRequest: true }, { prometheusRule: on }, { dashboard: on }])
    expect((await render(metrics)).flags).toHaveLength(1);
});
