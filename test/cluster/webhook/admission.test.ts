import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { waitRequestCrd } from "../../../capabilities/api/crd";
import {
  admitted,
  awaitPhase,
  createRequest,
  eventually,
  privateCluster,
  ref,
  ROOT,
  sharedCluster,
  startOperator,
  waitRequest,
} from "../../harness";

const [cluster, own] = await Promise.all([sharedCluster(), privateCluster()]);
const namespace = await cluster.namespace();

const target = (fields: object = {}) => ({
  resource: { kind: "ConfigMap", name: "a", for: "create", ...fields },
});
const spec = (fields: object = {}) => ({ targets: [target()], ...fields });
const resource = (fields: object) => ({ targets: [target(fields)] });
const set = (fields: object) => resource({ name: undefined, ...fields });
const names = (count: number) =>
  target({ name: undefined, names: Array.from({ length: count }, (_, i) => `n${i}`) });
const expression = (bytes: number) => resource({ for: "jsonpath={.a}=".padEnd(bytes, "x") });
const submit = (body: object) =>
  cluster.api.create(waitRequest(namespace, body), { dryRun: "All" });
const values = (count: number) =>
  set({
    selector: {
      matchExpressions: [
        {
          key: "a",
          operator: "In",
          values: Array.from({ length: count }, (_, i) => `${i}`.padEnd(55, "v")),
        },
      ],
    },
  });
const badPath = resource({ for: "jsonpath={.data[}" });

describe.concurrent("applying a request", () => {
  test.for<[string, object, RegExp]>([
    ["no targets", { targets: [] }, /spec\.targets.*1/],
    ["33 targets", { targets: Array(33).fill(target()) }, /spec\.targets.*32/],
    ["1,001 names in one target", { targets: [names(1001)] }, /resource\.names.*1000/],
    ["1,001 names in all", { targets: [names(501), names(500)] }, /spec\.targets.*1000/],
    ["an expression over 4 KiB", expression(4097), /resource\.for.*4096/],
    [
      "over 4 KiB in wide characters",
      resource({ for: `jsonpath={.a}=${"é".repeat(2100)}` }),
      /resource\.for.*4096/,
    ],
    ["a spec over 256 KiB", values(25_000), /spec: 14\d+ bytes.*256 KiB.*resource\.selector/],
    [
      "over 64 KiB of expressions",
      { targets: Array(17).fill(expression(4096).targets[0]) },
      /spec\.targets: 69632 bytes.*64 KiB/,
    ],
    ["a timeout over 365 days", spec({ timeout: "365d1s" }), /spec\.timeout.*365/],
    ["an interval under 1s", spec({ interval: "999ms" }), /spec\.interval.*1s/],
    ...["timeout", "interval", "initialWait", "stableFor"].flatMap(field =>
      [30, "30", "-5s", "soon"].map((value): [string, object, RegExp] => [
        `${field}: ${JSON.stringify(value)}`,
        spec({ [field]: value }),
        new RegExp(`spec\\.${field}.*90s`),
      ]),
    ),
    ["an unknown require", spec({ require: "Most" }), /spec\.require.*InOrder/],
    ["a threshold of 0", spec({ successThreshold: 0 }), /spec\.successThreshold.*1/],
    ["a negative TTL", spec({ ttlSecondsAfterFinished: -1 }), /spec\.ttlSecondsAfterFinished.*0/],
    ["a target with no type", { targets: [{ name: "a" }] }, /targets\[0\].*exactly one/],
    [
      "a target name used twice",
      { targets: Array(2).fill({ name: "a", ...target() }) },
      /targets\[1\]\.name.*unique/,
    ],
    ["no kind", resource({ kind: undefined }), /resource\.kind/],
    ["a slash in the kind", resource({ kind: "deploy/api" }), /resource\.kind/],
    ["a slash in the name", resource({ name: "a/status" }), /resource\.name/],
    ["a bad apiVersion", resource({ apiVersion: "a/b/c" }), /resource\.apiVersion/],
    ["no way to pick objects", set({}), /resource.*exactly one of name, names, selector, all/],
    ["two ways to pick objects", resource({ all: true }), /resource.*exactly one/],
    ["all: false", set({ all: false }), /resource\.all/],
    ["an empty list of names", set({ names: [] }), /resource\.names/],
    ["an empty selector", set({ selector: {} }), /resource\.selector/],
    ["a bad label key", set({ selector: { matchLabels: { "a,b": "c" } } }), /resource\.selector/],
    [
      "In with no values",
      set({ selector: { matchExpressions: [{ key: "a", operator: "In" }] } }),
      /resource\.selector/,
    ],
    [
      'a name in namespace "*"',
      resource({ namespace: "*" }),
      /resource\.namespace.*selector or all/,
    ],
    ["minCount with a name", resource({ minCount: 2 }), /resource\.minCount/],
    ["atLeast 0", set({ all: true, atLeast: 0 }), /resource\.atLeast/],
    ["atLeast 101%", set({ all: true, atLeast: "101%" }), /resource\.atLeast/],
    ["atLeast more than is named", set({ names: ["a"], atLeast: 2 }), /resource\.atLeast/],
    ["an unknown goal", resource({ for: "healthy" }), /resource\.for.*condition=/],
    ["a condition with no type", resource({ for: "condition=" }), /resource\.for/],
    ["a bad JSONPath", badPath, /spec\.targets\[0\]\.resource\.for/],
  ])("%s is refused with the field named", async ([, body, message]) => {
    await expect(submit(body)).rejects.toThrow(message);
  });

  test.for<[string, object]>([
    ["32 targets", { targets: Array(32).fill(target()) }],
    ["1,000 names", { targets: [names(500), names(500)] }],
    ["4 KiB of expression", expression(4096)],
    ["64 KiB of expressions", { targets: Array(16).fill(expression(4096).targets[0]) }],
    ["a selector of 4,000 values", values(4_000)],
    ["365d and 1s", spec({ timeout: "365d", interval: "1s" })],
    ["compound and fractional durations", spec({ timeout: "1h30m", stableFor: "1.5h" })],
    ["a keyword in capitals", resource({ for: "DELETED" })],
  ])("%s is accepted", async ([, body]) => {
    expect((await submit(body)).spec).toMatchObject(JSON.parse(JSON.stringify(body)));
  });

  test("an edit is checked like a new request", async () => {
    const request = await createRequest(cluster.api, namespace, spec());
    await expect(cluster.api.patch(request, { spec: badPath })).rejects.toThrow(/resource\.for/);
  });
});

describe("on a cluster of its own", () => {
  const { api } = own;

  test("without the webhook, a bad spec ends as Failed with the cause and harms no other request", async ({
    onTestFinished,
  }) => {
    const operator = await startOperator(own, { args: ["--trust-all-authors"] });
    onTestFinished(async () => void (await operator.kill()));
    const namespace = await own.namespace();
    const good = await createRequest(api, namespace, spec());
    const cases = [
      [badPath, "resource.for"],
      [set({ selector: {} }), "resource.selector"],
      [spec({ interval: "0s" }), "spec.interval"],
      [spec({ timeout: "99999999999d" }), "spec.timeout"],
    ] as const;
    const [mended] = await Promise.all(
      cases.map(async ([body, field]) => {
        const failed = await awaitPhase(api, await createRequest(api, namespace, body), "Failed");
        expect(failed.status.message).toContain(field);
        return failed;
      }),
    );
    await api.create(ref("v1", "ConfigMap", { namespace, name: "a" }));
    await awaitPhase(api, good, "Succeeded");
    await api.patch(mended!, { spec: spec() });
    await awaitPhase(api, mended!, "Succeeded");
  });

  test("a stored request that is over the limits can be cancelled and expired, but not edited", async ({
    onTestFinished,
  }) => {
    const request = await createRequest(api, await own.namespace(), values(25_000));
    const operator = await startOperator(own);
    onTestFinished(async () => void (await operator.kill()));
    await awaitPhase(api, request, "Waiting");
    await expect(api.patch(request, { spec: { runId: "2" } })).rejects.toThrow(/256 KiB/);
    await api.patch(request, { spec: { cancel: true } });
    await awaitPhase(api, request, "Cancelled");
    await api.patch(request, { spec: { ttlSecondsAfterFinished: 0 } });
    await eventually(async () => expect(await api.find(request)).toBeNull());
  });

  // On the shared operator, the rush would hold up the requests of other files.
  test("a rush of small requests is admitted whole", async ({ onTestFinished }) => {
    const operator = await startOperator(own);
    onTestFinished(async () => void (await operator.kill()));
    const request = waitRequest(await own.namespace(), spec());
    const one = () => admitted(() => api.create(request, { dryRun: "All" }));
    await expect(Promise.all(Array.from({ length: 100 }, one))).resolves.toHaveLength(100);
  });

  test("while the webhook is down, only changes to spec are refused", async () => {
    const operator = await startOperator(own);
    const request = await createRequest(api, await own.namespace(), spec());
    await operator.kill();
    await expect(api.patch(request, { spec: { runId: "2" } })).rejects.toThrow(/webhook/);
    const metadata = { labels: { team: "shop" }, annotations: { note: "edited" } };
    expect((await api.patch(request, { metadata })).metadata).toMatchObject(metadata);
    await api.delete(request);
    expect(await api.find(request)).toBeNull();
  });
});

describe("crds/waitrequests.yaml", () => {
  const crd = parse(readFileSync(join(ROOT, "crds/waitrequests.yaml"), "utf8"));
  const { spec, status } = crd.spec.versions[0].schema.openAPIV3Schema.properties;

  test("is what the schema generates (if not, run `make generate`)", () => {
    expect(crd).toEqual(waitRequestCrd());
  });

  test("has no defaults inside targets, which Argo CD would report as drift", () => {
    expect(JSON.stringify(spec)).toContain('"default":');
    expect(JSON.stringify(spec.properties.targets)).not.toContain('"default":');
  });

  test("defaults observedGeneration to -1 on status and on the field", () => {
    expect(status.default).toEqual({ observedGeneration: -1 });
    expect(status.properties.observedGeneration.default).toBe(-1);
  });
});
