import { cpSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { parseAllDocuments } from "yaml";
import { waitRequestCrd } from "../../capabilities/api/crd";
import { gatePolicyBinding } from "../../capabilities/webhook/gate-policy";
import {
  createRequest,
  eventually,
  pod,
  privateCluster,
  ref,
  ROOT,
  run,
  startOperator,
  tool,
  type KubeObject,
  type Operator,
} from "../harness";

const cluster = await privateCluster();
const { api, dir, kubectl } = cluster;
const namespace = "pepr-system";
const tenant = await cluster.namespace();

const CRD = ref("apiextensions.k8s.io/v1", "CustomResourceDefinition", {
  name: "waitrequests.waitrequest.dev",
});
const LEASE = ref("coordination.k8s.io/v1", "Lease", { namespace, name: "waitrequest" });
const LEFTOVERS = ["Validating", "Mutating"].map(type =>
  ref("admissionregistration.k8s.io/v1", `${type}WebhookConfiguration`, {
    name: "waitrequest-local",
  }),
);
const INSTALL = ["waitrequest", "manifests/chart", "-n", namespace];

async function helm(program: string, ...args: string[]) {
  const env = { HOME: dir, KUBECONFIG: cluster.kubeconfig };
  const { code, stdout, stderr } = await run(tool(program), args, { env });
  expect(code, stderr).toBe(0);
  return stdout;
}

/** No pod runs here, so the watcher runs on this host, under the chart's account. */
async function startWatcher(wait = true) {
  const token = await kubectl(["create", "token", "waitrequest-watcher", "-n", namespace]);
  const kubeconfig = cluster.kubeconfigWith({ token: token.trim() });
  return startOperator(cluster, { args: ["--role=watcher"], kubeconfig, wait });
}

const removeCrd = () => kubectl(["delete", "crd", CRD.metadata.name!]);
const dryRunPod = () =>
  api.create(pod(tenant, "a", { labels: { "waitrequest.dev/gate": "db" } }), { dryRun: "All" });

/** The chart as a later release might have it, with a change to the CRD's schema. */
function laterChart() {
  const chart = mkdtempSync(join(dir, "chart-"));
  cpSync(join(ROOT, "manifests/chart"), chart, { recursive: true });
  const crd = withSchemaOf("later");
  crd.metadata.annotations = { "helm.sh/resource-policy": "keep" };
  writeFileSync(join(chart, "templates/crd.yaml"), JSON.stringify(crd));
  return chart;
}

function withSchemaOf(release: string) {
  const crd = waitRequestCrd();
  crd.spec.versions[0].schema.openAPIV3Schema.description = release;
  return crd;
}
const schemaDescription = async () =>
  (await api.get(CRD)).spec.versions[0].schema.openAPIV3Schema.description;

// These run in order, and the first needs a cluster without pepr-system.
describe("as a subchart", () => {
  const copy = mkdtempSync(join(dir, "copy-"));
  const parent = join(copy, "examples/gitops/helm-subchart");
  for (const folder of ["examples/gitops/helm-subchart", "manifests/chart"]) {
    cpSync(join(ROOT, folder), join(copy, folder), { recursive: true });
  }
  beforeAll(async () => void (await helm("helm", "dependency", "update", parent)));
  const render = async (program: string, ...flags: string[]) => {
    const text = await helm(program, "template", parent, "--kube-version=1.31.0", ...flags);
    return parseAllDocuments(text).flatMap(each => each.toJS() ?? []);
  };
  const owner = async (object: KubeObject) => {
    const { metadata } = await api.get(object);
    expect(metadata).not.toHaveProperty("deletionTimestamp");
    return metadata.annotations?.["meta.helm.sh/release-name"];
  };
  const NAMESPACE = ref("v1", "Namespace", { name: namespace });

  test("it makes its namespace, which outlasts an upgrade and an uninstall", async () => {
    await helm("helm3", "install", "first", parent);
    await helm("helm3", "upgrade", "first", parent);
    await helm("helm3", "uninstall", "first");
    expect(await owner(NAMESPACE)).toBe("first");
    await removeCrd();
  });

  test("it leaves a namespace that is there alone, and a local run leaves it its CRD", async () => {
    await helm("helm", "install", "second", parent);
    await (await startOperator(cluster, { args: ["--trust-all-authors"] })).stop();
    expect([await owner(NAMESPACE), await owner(CRD)]).toEqual(["first", "second"]);
    await helm("helm", "uninstall", "second");
    await removeCrd();
  });

  test.for(["helm3", "helm"])("%s takes an alias, `global` and `enabled`", async program => {
    const objects = await render(program, "--set=global.region=eu");
    const { spec } = objects.find(({ kind }) => kind === "Deployment");
    expect(spec.template.spec.containers[0].image).toMatch(/^YOUR_REPOSITORY:/);
    expect(await render(program, "--set=waits.enabled=false")).toEqual([]);
  });
});

describe.each([
  { helm: "helm3", takeOver: ["--take-ownership"] },
  { helm: "helm", takeOver: ["--take-ownership", "--force-conflicts"] },
])("with $helm", ({ helm: program, takeOver }) => {
  const install = (...flags: string[]) =>
    helm(program, "install", ...INSTALL, "--create-namespace", ...flags);
  const uninstall = () => helm(program, "uninstall", "waitrequest", "-n", namespace);
  let watcher: Operator;

  test("the chart installs over a local run, whose webhooks go once its own is there", async () => {
    await (await startOperator(cluster)).stop();
    // As a run without pod gates would have left it.
    const policy = await api.create(gatePolicyBinding("waitrequest-local") as KubeObject);
    await install();
    await expect(dryRunPod()).rejects.toThrow(/failed calling webhook/);

    const own = { ...LEFTOVERS[0], metadata: { name: "waitrequest" } };
    const failurePolicy = (value: string) =>
      api.patch(own, [{ op: "replace", path: "/webhooks/0/failurePolicy", value }]);
    await failurePolicy("Ignore");
    watcher = await startWatcher(false);
    await watcher.until(async () => Boolean((await api.get(LEASE)).spec.holderIdentity));
    await watcher.until(() => JSON.stringify(watcher.logs()).includes("does not fail closed"));
    for (const leftover of LEFTOVERS) expect(await api.find(leftover)).not.toBeNull();

    await failurePolicy("Fail");
    for (const leftover of [...LEFTOVERS, policy])
      await eventually(async () => !(await api.find(leftover)));
    await eventually(() => expect(dryRunPod()).rejects.toThrow("podGates.enabled=true"));
    // No admission pod answers here.
    const spec = { targets: [{ resource: { kind: "Pod", name: "a" } }] };
    await eventually(() =>
      expect(createRequest(api, tenant, spec)).rejects.toThrow(/waitrequest-admission/),
    );
  });

  test("a later release can change the adopted CRD", async () => {
    await helm(program, "upgrade", "waitrequest", laterChart(), "-n", namespace);
    expect(await schemaDescription()).toBe("later");
  });

  test("after an uninstall, the next watcher takes over the Lease that was left", async () => {
    // Paused, since the Lease of a process that has died on this host is taken anyway.
    process.kill(watcher.pid, "SIGSTOP");
    await uninstall();
    await api.patch(LEASE, { spec: { leaseDurationSeconds: 2 } });
    await install();
    const next = await startWatcher();
    await watcher.kill();
    await next.stop();
    await uninstall();
    await removeCrd();
  });

  test("the documented flags take over a CRD that an earlier release ran with", async () => {
    const input = JSON.stringify(withSchemaOf("earlier"));
    await kubectl(["apply", "--server-side", "--field-manager=pepr", "-f", "-"], { input });
    await install(...takeOver);
    expect(await schemaDescription()).toMatch(/^WaitRequest waits/);
    await uninstall();
    await removeCrd();
  });
});
