import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { equals, whereEq } from "ramda";
import { describe, expect, test } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { PEPR_STORE_CRD } from "../../../capabilities/api/pepr-store";
import { parseRules } from "../../../capabilities/readiness/custom/rules-file";
import {
  authorConfiguration,
  webhookConfiguration,
  webhookGap,
} from "../../../capabilities/webhook/configuration";
import { gateConfiguration } from "../../../capabilities/webhook/gate-configuration";
import {
  gatePolicy,
  LABEL_HAS_GATE,
  USES_NO_GATE,
} from "../../../capabilities/webhook/gate-policy";
import packageJson from "../../../package.json";
import {
  awaitPhase,
  createRequest,
  eventually,
  freePort,
  pod,
  privateCluster,
  ref,
  ROOT,
  run,
  startOperator,
  tool,
  type KubeObject,
  type Operator,
} from "../../harness";

const cluster = await privateCluster({ controllers: true });
const { api, dir } = cluster;
const namespace = "pepr-system";
const tenant = await cluster.namespace();
const env = { HOME: dir, KUBECONFIG: cluster.kubeconfig, PATH: join(tool("helm"), "..") };

const crd = (name: string) => ref("apiextensions.k8s.io/v1", "CustomResourceDefinition", { name });
const [REQUESTS, STORES] = [crd("waitrequests.waitrequest.dev"), crd("peprstores.pepr.dev")];
const WEBHOOK = ref("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", {
  name: "waitrequest",
});
const GATE = { ...WEBHOOK, kind: "MutatingWebhookConfiguration" };
const LABEL = { "waitrequest.dev/gate": "db" };
const WATCHER = "system:serviceaccount:pepr-system:waitrequest-watcher";
const ADMISSION = "system:serviceaccount:pepr-system:waitrequest-admission";
const GUID = "00000000-0000-0000-0000-000000000001";

const tryHelm = (...args: string[]) => run(tool("helm"), ["-n", namespace, ...args], { env });
const chart = (values: object) => [
  "waitrequest",
  "manifests/chart",
  `--set-json=${JSON.stringify(values)}`,
];
async function helm(...args: string[]) {
  const { code, stdout, stderr } = await tryHelm(...args);
  expect(code, stderr).toBe(0);
  return stdout;
}
const install = (values = {}) =>
  helm("upgrade", "--install", "--create-namespace", "--reset-values", ...chart(values));
const render = async (values = {}) =>
  parseAllDocuments(await helm("template", ...chart(values))).flatMap(each => each.toJS() ?? []);
const installed = () =>
  cluster.kubectl([
    "get",
    "deploy,svc,sa,pdb,role,rolebinding,clusterrole,clusterrolebinding,validatingwebhookconfiguration,mutatingwebhookconfiguration,validatingadmissionpolicy,validatingadmissionpolicybinding",
    ...["-A", "-l", "app.kubernetes.io/name=waitrequest", "-o", "name"],
  ]);

/** Asks about "verb resource[.group][/subresource] [name]" until each answer is as expected. */
async function expectRights(user: string, where: string, expected: Record<string, boolean>) {
  const ask = async (question: string) => {
    const [, verb, resource, group, subresource, name] =
      /^(\S+) ([^./ ]+)(?:\.([^/ ]+))?(?:\/(\S+))?(?: (\S+))?$/.exec(question)!;
    const resourceAttributes = { namespace: where, verb, resource, group, subresource, name };
    const { status } = await api.create({
      ...ref("authorization.k8s.io/v1", "SubjectAccessReview"),
      spec: { user, resourceAttributes },
      status: { allowed: false },
    });
    return [question, status.allowed];
  };
  await eventually(async () =>
    expect(Object.fromEntries(await Promise.all(Object.keys(expected).map(ask)))).toEqual(expected),
  );
}
const bind = (user: string, role: string) =>
  cluster.kubectl([
    ...["create", "rolebinding", `${user}-${role}`, "-n", tenant],
    ...[`--clusterrole=${role}`, `--user=${user}`],
  ]);

describe("rendering", () => {
  test("the generated files are what `make generate` writes", async () => {
    const copy = join(dir, "manifests");
    cpSync(join(ROOT, "manifests"), copy, { recursive: true });
    const args = ["--import", "tsx", "manifests/generate.ts", copy];
    expect(await run(process.execPath, args, { env })).toMatchObject({ code: 0 });
    expect((await run("diff", ["-ru", "manifests", copy])).stdout).toBe("");
  });

  test("the plain YAML leaves the user to the platform or the image, whose own is numeric", () => {
    const read = (file: string) => readFileSync(join(ROOT, file), "utf8");
    expect(read("manifests/operator/operator.yaml")).not.toMatch(/runAsUser|runAsGroup|fsGroup/);
    expect(read("Dockerfile")).toMatch(/^USER [1-9]\d*(:\d+)?$/m);
  });

  test("`enabled: false` renders nothing, whatever else is on", async () => {
    const on = { enabled: true };
    const metrics = { prometheusRule: on, serviceMonitor: on };
    expect(await render({ enabled: false, podGates: on, metrics })).toEqual([]);
  });

  test("`rules` reach every watcher as a file, and a change restarts only those", async () => {
    const { rules } = parse(readFileSync(join(ROOT, "examples/rules/rules.yaml"), "utf8"));
    const edited = [{ ...rules[0], checks: [{ field: "status.up", in: ["True", "on", 1e6] }] }];
    const before = await render({ rules, shards: ["a"] });
    const after = await render({ rules: edited, shards: ["a"] });
    const { metadata, data } = after.find(whereEq({ kind: "ConfigMap" }));
    expect(parseRules(data["rules.yaml"]).rules).toEqual(edited);
    const restarted = after.filter(
      (each, index) => each.kind === "Deployment" && !equals(each, before[index]),
    );
    expect(restarted.map(each => each.metadata.name)).toEqual([
      "waitrequest-watcher",
      "waitrequest-watcher-a",
    ]);
    for (const { containers, volumes } of restarted.map(each => each.spec.template.spec)) {
      const { name } = volumes.find(each => each.configMap?.name === metadata.name);
      const { mountPath } = containers[0].volumeMounts.find(whereEq({ name }));
      expect(containers[0].args).toContain(`--rules=${mountPath}/rules.yaml`);
    }
  });

  test("`rules` may have the keys of the format's checks, and no other", async () => {
    const read = (file: string) => JSON.parse(readFileSync(join(ROOT, file), "utf8")).definitions;
    const forms = read("crds/schema/rules.schema.json").check.anyOf;
    expect(
      new Set(read("manifests/chart/values.schema.json").checks.items.propertyNames.enum),
    ).toEqual(new Set(forms.flatMap(({ properties }) => Object.keys(properties))));
    const rules = [{ kinds: "A.example.com", checks: [{ all: [{ failOn: "Rejected" }] }] }];
    expect(await tryHelm("template", ...chart({ rules }))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("failOn"),
    });
  });

  test("the chart has the package's version", () => {
    const { version } = packageJson;
    const text = readFileSync(join(ROOT, "manifests/chart/Chart.yaml"), "utf8");
    expect(parse(text)).toMatchObject({ version, appVersion: version });
  });

  test("the webhook is the operator's own, and no manifest holds a key", async () => {
    const objects = await render();
    const service = { name: "waitrequest-admission", namespace, port: 443 };
    const own = webhookConfiguration("waitrequest", { service }) as KubeObject;
    const recorder = authorConfiguration("waitrequest", {
      service: { ...service, path: "/author/waitrequest" },
    }) as KubeObject;
    expect(objects.find(({ kind }) => kind === GATE.kind)).toMatchObject(recorder);
    expect(objects.find(({ kind }) => kind === WEBHOOK.kind).webhooks).toEqual(own.webhooks);
    expect(objects.map(({ kind }) => kind)).not.toContain("Secret");
  });

  test("the gate's webhook is the operator's own, and fails open only if asked", async () => {
    const webhooks = async (values: object) =>
      (await render(values)).find(
        ({ kind, metadata }) => kind === GATE.kind && metadata.name === "waitrequest",
      )?.webhooks;
    const service = { name: "waitrequest-admission", namespace, port: 443 };
    const own = gateConfiguration("waitrequest", {
      service: { ...service, path: "/mutate/waitrequest" },
    }) as KubeObject;
    // `--reuse-values` brings no default for a value that the earlier release lacked.
    const earlier = {
      enabled: null,
      podGates: { enabled: true, failurePolicy: null },
      rbac: { dryRun: null },
      watcher: { namespaceMemory: null },
    };
    expect(await webhooks(earlier)).toEqual(own.webhooks);
    expect(await webhooks({ podGates: { enabled: true, failurePolicy: "Ignore" } })).toMatchObject([
      { failurePolicy: "Ignore" },
    ]);
    expect(await webhooks({})).toBeUndefined();
    expect(await webhooks({ podGates: { enabled: true }, trustAllAuthors: true })).toBeUndefined();
  });

  test.for<[object, string]>([
    [{}, USES_NO_GATE],
    [{ enabled: true }, LABEL_HAS_GATE],
    [{ enabled: true, failurePolicy: "Ignore" }, "true"],
  ])(
    "with podGates %j, the policy for pods is the operator's own",
    async ([podGates, expression]) => {
      const policy = (await render({ podGates })).find(
        ({ kind }) => kind === "ValidatingAdmissionPolicy",
      );
      expect(policy).toMatchObject(gatePolicy("waitrequest", { expression }));
    },
  );

  test.for<[object, RegExp]>([
    [{ podGates: { failurePolicy: "open" } }, /podGates\/failurePolicy/],
    [{ rbac: { dryRun: [{ apiGroups: [""], resources: ["*"] }] } }, /dryRun\/0\/resources/],
    [{ exec: { enable: true } }, /exec.*enable/],
    [{ trustAllAuthors: "false" }, /trustAllAuthors.*boolean/],
    [{ podGates: { enabled: "yes" } }, /podGates\/enabled.*boolean/],
    [{ logLevel: "loud" }, /logLevel/],
    [{ watcher: { replicas: 0 } }, /watcher\/replicas/],
    [{ watcher: { namespaceMemory: "256" } }, /watcher\/namespaceMemory/],
    [{ shards: ["Team A"] }, /shards\/0/],
    [{ shards: ["a", "a"] }, /shards.*equal/],
    [{ admission: { replicas: 0 } }, /admission\/replicas/],
    [{ certificate: { lifetime: "a year" } }, /certificate\/lifetime/],
    [{ certificate: { lifetime: "29s" } }, /certificate\.lifetime must be from 30s/],
    [{ rbac: { targets: [{ apiGroups: [""], resources: ["pods"], verbs: ["get"] }] } }, /verbs/],
    [{ cloud: { aws: { roleArn: "reader" } } }, /roleArn/],
    [{ cloud: { azure: { tenantId: GUID } } }, /set cloud\.azure\.clientId/],
    [{ podSecurityContext: { runAsUser: 0 } }, /runAsUser/],
  ])("%j is refused", async ([values, message]) => {
    expect((await tryHelm("template", ...chart(values))).stderr).toMatch(message);
  });

  test.for([
    ["--namespace=default", /add --namespace pepr-system/],
    ["--kube-version=1.30.9", /requires kubeVersion/],
  ] as const)("%s is refused", async ([flag, message]) => {
    expect((await tryHelm("template", ...chart({}), flag)).stderr).toMatch(message);
  });

  test("each shard gets a watcher with a standby, pods of its own, metrics and an alert", async () => {
    const metrics = { prometheusRule: { enabled: true } };
    const objects = await render({ shards: ["a", "0"], metrics });
    const deployments = objects.filter(({ kind }) => kind === "Deployment");
    const selected = (selector: object) =>
      deployments
        .filter(({ spec }) => whereEq(selector, spec.template.metadata.labels))
        .map(({ metadata }) => metadata.name);
    const flags: Record<string, string[]> = {};
    for (const { metadata, spec } of deployments) {
      const { containers, topologySpreadConstraints } = spec.template.spec;
      flags[metadata.name] = containers[0].args.filter((arg: string) => arg.includes("shard"));
      expect(spec.replicas).toBe(2);
      expect(selected(spec.selector.matchLabels)).toEqual([metadata.name]);
      expect(topologySpreadConstraints[0].labelSelector).toEqual(spec.selector);
    }
    expect(flags).toEqual({
      "waitrequest-admission": [],
      "waitrequest-watcher": ["--other-shards=a,0"],
      "waitrequest-watcher-a": ["--shard=a"],
      "waitrequest-watcher-0": ["--shard=0"],
    });
    const service = objects.find(({ metadata }) => metadata.name === "waitrequest-metrics");
    expect(selected(service.spec.selector)).toEqual(Object.keys(flags));
    const { rules } = objects.find(({ kind }) => kind === "PrometheusRule").spec.groups[0];
    for (const shard of ["", "a", "0"]) {
      const expr = `absent(waitrequest_active{shard="${shard}"} == 1)`;
      expect(rules).toContainEqual(expect.objectContaining({ expr }));
    }
  });

  const options = (value: string) => ({ extraEnv: [{ name: "NODE_OPTIONS", value }] });
  test.for<[object, string | undefined]>([
    [{}, "--max-old-space-size=768"],
    [{ resources: { limits: { memory: "1.5Gi" } } }, "--max-old-space-size=1152"],
    [{ resources: { limits: { memory: 536870912 } } }, "--max-old-space-size=384"],
    [{ resources: { limits: null } }, undefined],
    [options("--use-openssl-ca"), "--max-old-space-size=768 --use-openssl-ca"],
    [options("--max-old-space-size=100"), "--max-old-space-size=100"],
  ])("the watcher's heap under %j", async ([watcher, value]) => {
    const objects = await render({ watcher: { ...watcher, namespaceMemory: "64Mi" } });
    const { spec } = objects.findLast(({ kind }) => kind === "Deployment");
    const [{ env, args }] = spec.template.spec.containers;
    expect(env).toEqual(value && [{ name: "NODE_OPTIONS", value }]);
    expect(args).toContain("--namespace-memory=64Mi");
  });

  test("a stalled watcher has an alert that names its reason and its pod", async () => {
    const objects = await render({ metrics: { prometheusRule: { enabled: true } } });
    const { rules } = objects.find(({ kind }) => kind === "PrometheusRule").spec.groups[0];
    expect(rules).toContainEqual({
      alert: "WaitRequestStalled",
      expr: "waitrequest_stalled == 1",
      for: "5m",
      labels: { severity: "critical" },
      annotations: {
        summary: expect.stringContaining("{{ $labels.reason }}"),
        description: expect.stringContaining("{{ $labels.pod }}"),
      },
    });
  });

  test("cloud identities reach the watcher alone", async () => {
    const roleArn = "arn:aws:iam::123456789012:role/reader";
    const objects = await render({ cloud: { aws: { roleArn }, azure: { clientId: GUID } } });
    const marked = objects.filter(each =>
      /amazonaws\.com\/|azure\.workload/.test(JSON.stringify(each)),
    );
    const name = "waitrequest-watcher";
    const annotations = {
      "eks.amazonaws.com/role-arn": roleArn,
      "azure.workload.identity/client-id": GUID,
    };
    const template = { metadata: { labels: { "azure.workload.identity/use": "true" } } };
    expect(marked).toMatchObject([
      { kind: "ServiceAccount", metadata: { name, annotations } },
      { kind: "Deployment", metadata: { name }, spec: { template } },
    ]);
  });
});

// These share one release, and run in order.
describe("on a cluster", () => {
  const waitFor = (name: string, more = {}) => ({
    targets: [{ resource: { kind: "ConfigMap", name, for: "create" } }],
    ...more,
  });
  const targets = [{ apiGroups: [""], resources: ["configmaps"] }];
  const GATES_ONLY = {
    rbac: { targets },
    podGates: { enabled: true },
    shards: ["a"],
    metrics: { perRequest: true },
    admission: { podLabels: LABEL },
    watcher: { podLabels: LABEL },
  };
  const operators: Operator[] = [];
  let kept: KubeObject;

  const admit = (options: object) => api.create(pod(tenant, "a", options), { dryRun: "All" });
  const refuses = (options: object, text: string) =>
    eventually(() => expect(admit(options)).rejects.toThrow(text));
  const FIELD = { podSpec: { schedulingGates: [{ name: "waitrequest.dev/db" }] } };

  async function expectOnlySharedThingsLeft() {
    expect(await installed()).toBe("");
    for (const object of [REQUESTS, STORES, ref("v1", "Namespace", { name: namespace }), kept]) {
      expect((await api.get(object)).metadata).not.toHaveProperty("deletionTimestamp");
    }
  }

  test('pods are admitted under Pod Security "restricted", with every extra set too', async () => {
    const labels = { "pod-security.kubernetes.io/enforce": "restricted" };
    await api.create(ref("v1", "Namespace", { name: namespace, labels }));
    const watcher = {
      extraEnv: [{ name: "NODE_EXTRA_CA_CERTS", value: "/ca/ca.crt" }],
      extraVolumes: [{ name: "ca", configMap: { name: "ca" } }],
      extraVolumeMounts: [{ name: "ca", mountPath: "/ca" }],
      nodeSelector: { "kubernetes.io/os": "linux" },
      tolerations: [{ operator: "Exists" }],
      priorityClassName: "system-cluster-critical",
    };
    await install({ watcher, image: { tag: "7", pullSecrets: ["registry"] } });
    const pods = await eventually(async () => {
      const found = await api.list(ref("v1", "Pod", { namespace }));
      return found.length === 4 && found;
    });
    expect(pods[2].spec).toMatchObject({
      containers: [
        { image: "waitrequest:7", env: [...watcher.extraEnv, { name: "NODE_OPTIONS" }] },
      ],
      imagePullSecrets: [{ name: "registry" }],
      priorityClassName: watcher.priorityClassName,
    });
    expect(webhookGap(await api.get(WEBHOOK))).toBeUndefined();
    expect((await api.get(STORES)).metadata.annotations).not.toHaveProperty([
      "meta.helm.sh/release-name",
    ]);
  });

  test("the watcher lists and watches anything, but gets and execs nothing", async () => {
    await expectRights(WATCHER, tenant, {
      "list widgets.example.com": true,
      "watch secrets": true,
      "get secrets a": false,
      "get pods/exec": false,
      "create pods/exec": false,
      "patch pods": false,
      "get nodes/proxy": false,
      "create configmaps": false,
      "create waitrequests.waitrequest.dev": false,
      "patch validatingwebhookconfigurations.admissionregistration.k8s.io waitrequest": false,
      "delete validatingwebhookconfigurations.admissionregistration.k8s.io waitrequest": false,
    });
  });

  test("the watcher may write its own Lease, and no other", async () => {
    await expectRights(WATCHER, namespace, {
      "create leases.coordination.k8s.io waitrequest": true,
      "update leases.coordination.k8s.io waitrequest": true,
      "create leases.coordination.k8s.io": false,
      "update leases.coordination.k8s.io waitrequest-shard-a": false,
    });
  });

  test("admission reads no other Secret and changes nothing of other modules", async () => {
    await expectRights(ADMISSION, namespace, {
      "list secrets waitrequest-webhook-tls": true,
      "list secrets": false,
      "update secrets other": false,
      "list pods": false,
      "list configmaps argocd-cm": true,
      "list configmaps": false,
      "list applications.argoproj.io": true,
      "patch mutatingwebhookconfigurations.admissionregistration.k8s.io waitrequest": false,
      "patch peprstores.pepr.dev pepr-other-store": false,
      "patch validatingwebhookconfigurations.admissionregistration.k8s.io other": false,
    });
  });

  test.for(["view", "edit", "admin"])("%s covers requests, but no status or probe", async role => {
    await bind(role, role);
    await expectRights(role, tenant, {
      "watch waitrequests.waitrequest.dev": true,
      "create waitrequests.waitrequest.dev": role !== "view",
      "patch waitrequests.waitrequest.dev/status": false,
      "update waitrequests.waitrequest.dev/status": false,
      "use probes.waitrequest.dev": false,
      "send probes.waitrequest.dev": false,
    });
  });

  test("the unbound roles grant probes, and one cloud each", async () => {
    await bind("aws", "waitrequest-cloud-identity-aws");
    await bind("azure", "waitrequest-cloud-identity-azure");
    await bind("probes", "waitrequest-probes");
    await bind("send", "waitrequest-probes-send");
    for (const user of ["aws", "azure", "probes", "send"]) {
      await expectRights(user, tenant, {
        "use probes.waitrequest.dev": user === "probes" || user === "send",
        "send probes.waitrequest.dev": user === "send",
        "use cloudidentities.waitrequest.dev aws": user === "aws",
        "use cloudidentities.waitrequest.dev azure": user === "azure",
      });
    }
  });

  test("D22: a new pod whose gate would not work is refused, with the value to set", async () => {
    await refuses({ labels: LABEL }, "podGates.enabled=true");
    await refuses(FIELD, "podGates.enabled=true");
    const old = await api.create(pod(tenant, "old"));
    await api.patch(old, { metadata: { labels: LABEL } });
    await api.patch(old, { metadata: { labels: { team: "shop" } } });
    await api.delete(old);

    await install({ trustAllAuthors: true, podGates: { enabled: true } });
    await refuses({ labels: LABEL }, "set trustAllAuthors=false");
    await admit(FIELD);
  });

  test("trustAllAuthors drops admission and tells the watcher", async () => {
    await install({ trustAllAuthors: true });
    expect(await installed()).not.toMatch(/waitrequest-admission|webhookconfiguration/);
    const watcher = await api.get(
      ref("apps/v1", "Deployment", { namespace, name: "waitrequest-watcher" }),
    );
    expect(JSON.stringify(watcher.spec)).toContain('"--trust-all-authors"');
  });

  test("values narrow the targets, and turn exec and dry runs on", async () => {
    await install({ rbac: { targets, dryRun: targets }, exec: { enabled: true } });
    await expectRights(WATCHER, tenant, {
      "create configmaps": true,
      "update configmaps": false,
      "create secrets": false,
      "watch configmaps": true,
      "list secrets": false,
      "list deployments.apps": false,
      "watch pods": true,
      "get pods/exec": true,
      "create pods/exec": true,
      "patch pods": false,
    });
  });

  test("podGates adds the flag and the rights to pods, and no exec", async () => {
    expect(JSON.stringify(await render())).not.toContain("--pod-gates");
    await install(GATES_ONLY);
    await expectRights(WATCHER, tenant, {
      "list pods": true,
      "watch pods": true,
      "patch pods": true,
      "delete pods": false,
      "create pods/exec": false,
    });
  });

  test("while nothing answers, a labelled pod is refused unless it is the operator's", async () => {
    await expectRights(ADMISSION, namespace, {
      "patch mutatingwebhookconfigurations.admissionregistration.k8s.io waitrequest": true,
      "patch mutatingwebhookconfigurations.admissionregistration.k8s.io other": false,
    });
    await eventually(() =>
      expect(api.create(pod(tenant, "a", { labels: LABEL }), { dryRun: "All" })).rejects.toThrow(
        /failed calling webhook "gate.waitrequest.dev"/,
      ),
    );
    const labelled = () =>
      api.list(ref("v1", "Pod", { namespace }), { labelSelector: "waitrequest.dev/gate" });
    const replaced = await eventually(async () => {
      const pods = await labelled();
      return pods.length >= 6 && pods;
    });
    await Promise.all(replaced.map(each => api.delete(each)));
    const old = replaced.map(({ metadata }) => metadata.uid);
    await eventually(async () => {
      const fresh = (await labelled()).filter(({ metadata }) => !old.includes(metadata.uid));
      expect(fresh.filter(({ spec }) => spec.nodeName).length).toBeGreaterThanOrEqual(6);
    });
  });

  // With the targets still narrowed, no wildcard can stand in for a missing right.
  test("both roles do their work with the shipped flags and service accounts", async () => {
    const port = await freePort();
    // No pod really runs here, so the Service is pointed at this host.
    await api.patch(ref("v1", "Service", { namespace, name: "waitrequest-admission" }), {
      spec: { type: "ExternalName", externalName: "127.0.0.1" },
    });
    const path = "/webhooks/0/clientConfig/service/port";
    for (const webhook of [WEBHOOK, GATE, { ...GATE, metadata: { name: "waitrequest-author" } }])
      await api.patch(webhook, [{ op: "replace", path, value: port }]);
    const start = async ({ spec: { template } }: Awaited<ReturnType<typeof render>>[number]) => {
      const { serviceAccountName, containers } = template.spec;
      const token = await cluster.kubectl(["create", "token", serviceAccountName, "-n", namespace]);
      const args = containers[0].args
        .slice(1)
        .map((arg: string) =>
          arg.replace("=:8080", "=127.0.0.1:0").replace("=:3000", `=127.0.0.1:${port}`),
        );
      const kubeconfig = cluster.kubeconfigWith({ token: token.trim() });
      return startOperator(cluster, { args, kubeconfig });
    };
    const deployments = (await render(GATES_ONLY)).filter(({ kind }) => kind === "Deployment");
    operators.push(...(await Promise.all(deployments.map(start))));

    kept = await eventually(() => createRequest(api.as("edit"), tenant, waitFor("a")));
    const probe = { targets: [{ tcp: { address: `127.0.0.1:${port}` } }] };
    await expect(createRequest(api.as("edit"), tenant, probe)).rejects.toThrow(/use.*probes/);
    await awaitPhase(api, kept, "Waiting");
    const gate = { "waitrequest.dev/gate": kept.metadata.name! };
    const gated = await eventually(() => api.create(pod(tenant, "gated", { labels: gate })));
    expect(gated.spec).toMatchObject({
      schedulingGates: [{ name: `waitrequest.dev/${kept.metadata.name}` }],
    });
    await api.create(ref("v1", "ConfigMap", { namespace: tenant, name: "a" }));
    await awaitPhase(api, kept, "Succeeded");
    await eventually(async () => expect((await api.get(gated)).spec).toHaveProperty("nodeName"));
    await eventually(async () => {
      expect(Object.keys((await api.get(kept)).metadata.labels ?? {})).toHaveLength(1);
      const fieldSelector = `involvedObject.uid=${kept.metadata.uid}`;
      const events = await api.list(ref("v1", "Event", { namespace: tenant }), { fieldSelector });
      expect(events).not.toEqual([]);
    });
    const labels = { "waitrequest.dev/shard": "a" };
    await awaitPhase(api, await createRequest(api, tenant, waitFor("a"), { labels }), "Succeeded");
    const brief = await createRequest(api, tenant, waitFor("a", { ttlSecondsAfterFinished: 0 }));
    await eventually(async () => (await api.find(brief)) === null);
    expect(await api.list(ref("pepr.dev/v1", "PeprStore", { namespace }))).toHaveLength(2);
    expect(JSON.stringify(operators.map(each => each.logs()))).not.toMatch(/forbidden/i);
  });

  test("the alerts use only metrics that the operator serves", async () => {
    const scrapes = operators.map(async operator => {
      const { port } = operator.logs().find(({ msg }) => msg === "serving health and metrics")!;
      return (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
    });
    const served = (await Promise.all(scrapes)).join("");
    const on = { enabled: true };
    const objects = await render({ metrics: { prometheusRule: on, serviceMonitor: on } });
    const find = (kind: string) => objects.findLast(each => each.kind === kind);
    const used = JSON.stringify(find("PrometheusRule").spec).match(/waitrequest_\w+/g)!;
    expect(used.filter(name => !served.includes(`# TYPE ${name} `))).toEqual([]);
    expect(served).toContain('waitrequest_active{shard="a"} 1\n');
    expect(served).toContain("waitrequest_active 1\n");
    expect(served).toContain('waitrequest_stalled{reason="write"} 0\n');
    expect(find("Service").metadata.labels).toMatchObject(
      find("ServiceMonitor").spec.selector.matchLabels,
    );
  });

  test("helm uninstall leaves the requests and what other modules share", async () => {
    await Promise.all(operators.map(operator => operator.kill()));
    await helm("uninstall", "waitrequest");
    await expectOnlySharedThingsLeft();
  });

  test("helm leaves another module's PeprStore CRD as it is", async () => {
    const [version] = PEPR_STORE_CRD.spec.versions;
    const additionalPrinterColumns = [{ name: "Uid", type: "string", jsonPath: ".metadata.uid" }];
    await api.apply({
      ...PEPR_STORE_CRD,
      spec: { ...PEPR_STORE_CRD.spec, versions: [{ ...version, additionalPrinterColumns }] },
    });
    const before = await api.get(STORES);
    await install();
    expect(await api.get(STORES)).toEqual(before);
    await helm("uninstall", "waitrequest");
  });

  test("L9: the plain YAML installs without Helm's labels, and uninstalls alike", async () => {
    expect(await cluster.kubectl(["kustomize", "manifests"])).not.toMatch(/helm\.sh|: Helm/);
    await cluster.kubectl(["apply", "-k", "manifests/shared"]);
    const { code, stderr } = await cluster.tryKubectl(["apply", "-k", "manifests"]);
    expect(code, stderr).toBe(0);
    expect(stderr).not.toContain("PodSecurity");
    expect(webhookGap(await api.get(WEBHOOK))).toBeUndefined();
    await refuses({ labels: LABEL }, "podGates.enabled=true");
    await cluster.kubectl(["delete", "-k", "manifests"]);
    await expectOnlySharedThingsLeft();
  });

  test("L9: after the upgrade step, `kubectl apply --prune` leaves what is shared", async () => {
    const shared = ["-k", "manifests/shared"];
    await cluster.kubectl(["apply", ...shared]);
    const applied = "kubectl.kubernetes.io/last-applied-configuration-";
    await cluster.kubectl(["annotate", ...shared, applied]);
    await cluster.kubectl(["label", ...shared, "applyset.kubernetes.io/part-of-"]);
    const kinds = ["core/v1/Namespace", "apiextensions.k8s.io/v1/CustomResourceDefinition"];
    const prune = ["--prune", "--all", ...kinds.map(kind => `--prune-allowlist=${kind}`)];
    await cluster.kubectl(["apply", "-k", "manifests", ...prune]);
    await cluster.kubectl(["delete", "-k", "manifests"]);
    expect(await cluster.kubectl(["get", ...shared, "-o=jsonpath={..deletionTimestamp}"])).toBe("");
  });
});
