// Which Argo CD's settings admission reads. test/gitops/argocd.test.ts has Argo CD itself.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import {
  awaitPhase,
  eventually,
  privateCluster,
  ref,
  startOperator,
  waitRequest,
} from "../../harness";
import { application, ARGO_PATCH, installKind } from "../../harness/argocd";

const cluster = await privateCluster();
const { api } = cluster;
await Promise.all([startOperator(cluster), installKind(cluster, "Application")]);

const KEY = "resource.customizations.health.waitrequest.dev_WaitRequest";
const SHIPPED = parse(readFileSync(ARGO_PATCH, "utf8")).data;
const SPEC = { mode: "Continuous", targets: [{ resource: { kind: "ConfigMap", name: "absent" } }] };
const [SILENT, REFUSED] = [
  /^0 $/,
  /^1 .*has no health check.*kubectl -n \S+ patch configmap argocd-cm/,
];
const UNSEEN = /^0 Warning: cannot see/;

const legacy = (key: string, entry: object = { "health.lua": SHIPPED[KEY] }) => ({
  "resource.customizations": stringify({ [key]: entry }),
});
const tracked = (app: string, more = {}) => ({
  annotations: {
    "argocd.argoproj.io/tracking-id": `${app}:waitrequest.dev/WaitRequest:default/gate`,
    ...more,
  },
});
const controllerOf = (namespace: string) =>
  `system:serviceaccount:${namespace}:argocd-application-controller`;

/** An Argo CD's settings, and one Application, which has the name of the namespace. */
async function instance(data: object, metadata = {}) {
  const namespace = await cluster.namespace();
  await api.create({
    ...ref("v1", "ConfigMap", { namespace, name: "argocd-cm", ...metadata }),
    data,
  });
  const app = application(namespace, "default", "unused");
  await api.create({ ...app, metadata: { namespace, name: namespace } });
  return namespace;
}

/** kubectl's exit code, and the refusal or the warnings. */
async function submit(metadata: object, user = "someone", namespace = "default") {
  const input = JSON.stringify(waitRequest(namespace, SPEC, { name: "gate", ...metadata }));
  const as = [`--as=${user}`, "--as-group=system:masters"];
  const args = ["create", "--dry-run=server", "--validate=false", "-f", "-", ...as];
  const { code, stderr } = await cluster.tryKubectl(args, { input });
  return `${code} ${stderr}`;
}

describe.concurrent("D21: a request from Argo CD", () => {
  test.for<[string, object, RegExp]>([
    ["the shipped check", SHIPPED, SILENT],
    ["no check", {}, REFUSED],
    ["an empty check", { [KEY]: "" }, REFUSED],
    ["a check that ignores validUntil", { [KEY]: "return {}" }, /^0 Warning: .*expired success/],
    ["the legacy key", legacy("waitrequest.dev/WaitRequest"), SILENT],
    [
      "the legacy key, with actions only",
      legacy("waitrequest.dev/WaitRequest", { actions: "x" }),
      REFUSED,
    ],
    ["a wildcard", legacy("*.dev/Wait*"), SILENT],
    ["a wildcard for another group", legacy("*.waitrequest.dev/*"), REFUSED],
    [
      "some script for all kinds",
      { "resource.customizations.health.all": "return {}" },
      /^0 Warning: .*wildcard/,
    ],
    [
      "a legacy key that is not YAML",
      { "resource.customizations": "waitrequest.dev/*: [" },
      REFUSED,
    ],
  ])("with %s", async ([, data, outcome]) => {
    expect(await submit(tracked(await instance(data)))).toMatch(outcome);
  });

  test("of several instances, the one that applies it counts", async () => {
    const [good, bad] = await Promise.all([instance(SHIPPED), instance({})]);
    expect(await submit({}, controllerOf(good))).toMatch(SILENT);
    expect(await submit(tracked(good), controllerOf(bad))).toContain(`kubectl -n ${bad} patch`);
    expect(await submit(tracked(`${bad}_${bad}`))).toMatch(REFUSED);
  });

  test("an instance that its operator runs is told to patch its resource", async () => {
    const ownerReferences = [
      { apiVersion: "argoproj.io/v1beta1", kind: "ArgoCD", name: "main", uid: "1" },
    ];
    expect(await submit(tracked(await instance({}, { ownerReferences })))).toMatch(
      /^1 .*patch argocd main .*argocd-resource.yaml/,
    );
  });

  test("one in another cluster gets a warning, whatever else is here", async () => {
    const here = await instance({});
    expect(await submit(tracked("elsewhere"))).toMatch(UNSEEN);
    expect(await submit({}, "system:serviceaccount:kube-system:argocd-manager", here)).toMatch(
      UNSEEN,
    );
    expect(await submit(tracked(here, { "argocd.argoproj.io/installation-id": "hub" }))).toMatch(
      UNSEEN,
    );
  });

  test("a chart's instance label, or a sync wave, does not make it Argo CD's", async () => {
    const here = await instance({});
    const labels = { "app.kubernetes.io/instance": here };
    const annotations = { "argocd.argoproj.io/sync-wave": "-1" };
    expect(await submit({ labels, annotations }, "someone", here)).toMatch(SILENT);
  });

  test("once stored, it is run, cancelled and deleted without the check, but not changed", async () => {
    const namespace = await instance(SHIPPED);
    const request = await api.create(waitRequest(namespace, SPEC, tracked(namespace)));
    await api.patch(ref("v1", "ConfigMap", { namespace, name: "argocd-cm" }), { data: null });
    await expect(api.patch(request, { spec: { runId: "2" } })).rejects.toThrow("no health check");
    await api.patch(request, { spec: { rerun: { after: 1 } } });
    await api.patch(request, { spec: { cancel: true } });
    const { status } = await awaitPhase(api, request, "Cancelled");
    await eventually(async () =>
      expect((await api.get(request)).metadata.labels).toEqual({
        "waitrequest.dev/cacheID": status.cacheID,
      }),
    );
    await api.delete(request);
    expect(await api.find(request)).toBeNull();
  });
});
