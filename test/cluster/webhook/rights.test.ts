import { describe, expect, test } from "vitest";
import { awaitPhase, createRequest, eventually, ref, sceneOn, sharedCluster } from "../../harness";

const cluster = await sharedCluster();
const { api } = cluster;
const RBAC = "rbac.authorization.k8s.io";

const rule = (verb: string, resource: string, group = "", name?: string) => ({
  apiGroups: [group],
  resources: [resource],
  verbs: [verb],
  ...(name && { resourceNames: [name] }),
});
const PROBES = rule("use", "probes", "waitrequest.dev");
const SEND = rule("send", "probes", "waitrequest.dev");
const PASSWORD = { secret: "key", key: "password" };
const EXEC = rule("create", "pods/exec");
const SECRET = rule("get", "secrets", "", "key");
const identity = (name: string) => rule("use", "cloudidentities", "waitrequest.dev", name);
const HARMLESS = { resource: { kind: "ServiceAccount", name: "own", for: "delete" } };
const SELECTOR = { matchLabels: { app: "web" } };
const EKS = { region: "eu-west-1", cluster: "shop" };
const VM = {
  subscriptionId: "00000000-0000-0000-0000-000000000000",
  resourceGroup: "shop",
  names: ["a"],
};
const DRY_RUN = { dryRun: "All" };

/** A user who may write requests in one namespace, and look at almost nothing. */
async function tenant(inNamespace?: string) {
  const { namespace: own } = await sceneOn(cluster);
  const namespace = inNamespace ?? own;
  let grants = 0;
  async function grant(granted: object, where: string | null = namespace) {
    const kind = where ? "Role" : "ClusterRole";
    const metadata = { name: `${own}-${grants++}`, namespace: where ?? undefined };
    await api.create({ ...ref(`${RBAC}/v1`, kind, metadata), rules: [granted] });
    await api.create({
      ...ref(`${RBAC}/v1`, `${kind}Binding`, metadata),
      roleRef: { apiGroup: RBAC, kind, name: metadata.name },
      subjects: [{ apiGroup: RBAC, kind: "Group", name: own }],
    });
  }
  await grant(rule("*", "waitrequests", "waitrequest.dev"));
  await grant(rule("get", "serviceaccounts", "", "own"));
  const user = api.as("alice", [own]);
  const existing = await eventually(() => createRequest(user, namespace, { targets: [HARMLESS] }));
  // Dry runs, so that nothing is ever probed.
  const create = (target: object) =>
    user.create(
      {
        ...ref(existing.apiVersion, existing.kind, { namespace, generateName: "try-" }),
        spec: { targets: [target] },
      },
      DRY_RUN,
    );
  const edit = async (target: object) =>
    user.request("PATCH", await api.path(existing), {
      body: { spec: { targets: [HARMLESS, target] } },
      contentType: "application/merge-patch+json",
      query: DRY_RUN,
    });
  return { namespace, user, existing, grant, create, edit };
}

describe.concurrent("an author", () => {
  test.for([
    [
      "a named object",
      { resource: { kind: "deploy", name: "api" } },
      [[rule("get", "deployments", "apps", "api"), '"get" on deployments.apps "api" in namespace']],
    ],
    [
      "each of several names",
      { resource: { kind: "Pod", names: ["a", "b"] } },
      [
        [rule("get", "pods", "", "a"), 'pods "a", "b"'],
        [rule("get", "pods", "", "b"), 'pods "b"'],
      ],
    ],
    [
      "a set",
      { resource: { kind: "Pod", selector: SELECTOR } },
      [[rule("list", "pods"), '"list" on pods in namespace']],
    ],
    [
      "a command",
      { exec: { pod: "db", command: ["true"] } },
      [[EXEC, '"create" on pods/exec "db"']],
    ],
    [
      "a command by selector",
      { exec: { selector: SELECTOR, command: ["true"] } },
      [
        [EXEC, "pods/exec"],
        [rule("list", "pods"), '"list" on pods'],
      ],
    ],
    [
      "a copy of a Secret",
      { file: { pod: "db", path: "/a", copyFrom: { secret: "key", key: "a" } } },
      [
        [EXEC, "pods/exec"],
        [SECRET, '"get" on secrets "key"'],
      ],
    ],
    [
      "a copy of a ConfigMap",
      { file: { pod: "db", path: "/a", copyFrom: { configMap: "c" } } },
      [
        [EXEC, "pods/exec"],
        [rule("get", "configmaps"), 'configmaps "c"'],
      ],
    ],
    [
      "an http probe",
      { http: { url: "http://web", headersSecret: "key", caConfigMap: "ca" } },
      [
        [PROBES, '"use" on probes.waitrequest.dev'],
        [SECRET, "secrets"],
        [rule("get", "configmaps"), 'configmaps "ca"'],
      ],
    ],
    ...Object.entries({
      headersFrom: { "X-Api-Key": { secret: "key", key: "k" } },
      basicAuth: { user: "me", passwordFrom: { secret: "key", key: "k" } },
    }).map(([field, value]) => [
      `an http probe with ${field}`,
      { http: { url: "http://web", [field]: value } },
      [
        [PROBES, "probes"],
        [SECRET, '"get" on secrets "key"'],
      ],
    ]),
    ["a tcp probe", { tcp: { address: "mail:25" } }, [[PROBES, "probes"]]],
    [
      "sending over tcp",
      { tcp: { address: "cache:11211", send: "version" } },
      [
        [PROBES, '"use"'],
        [SEND, '"send" on probes'],
      ],
    ],
    [
      "a POST",
      { http: { url: "http://web", method: "POST" } },
      [
        [PROBES, '"use"'],
        [SEND, '"send" on probes'],
      ],
    ],
    [
      "a client certificate",
      { grpc: { address: "api:9000", tls: true, clientCertSecret: "key" } },
      [
        [PROBES, '"use"'],
        [SECRET, 'secrets "key"'],
      ],
    ],
    ...["postgres", "mysql"].map(type => [
      `a ${type} query`,
      { [type]: { address: "db:1", user: "app", passwordFrom: PASSWORD, query: "SELECT 1" } },
      [
        [PROBES, '"use"'],
        [SECRET, 'secrets "key"'],
        [SEND, '"send" on probes'],
      ],
    ]),
    [
      "a redis login",
      { redis: { address: "cache:6379", passwordFrom: PASSWORD } },
      [
        [PROBES, '"use"'],
        [SECRET, 'secrets "key"'],
      ],
    ],
    [
      "a dry run",
      { dryRun: { object: ref("v1", "ConfigMap", { name: "a" }) } },
      [[rule("create", "configmaps"), '"create" on configmaps in namespace']],
    ],
    [
      "a Job",
      { job: { cronJob: "smoke" } },
      [
        [{ ...rule("get", "cronjobs"), apiGroups: ["batch"] }, '"get" on cronjobs.batch "smoke"'],
        [
          { ...rule("create", "jobs"), apiGroups: ["batch"] },
          '"create" on jobs.batch in namespace',
        ],
      ],
    ],
    ["nothing for a time", { time: { after: "2030-01-01T00:00:00Z" } }, []],
    ["a query", { prometheus: { url: "http://p", query: "up", min: 1 } }, [[PROBES, "probes"]]],
    ["a dns probe", { dns: { name: "db" } }, [[PROBES, "probes"]]],
    ["a grpc probe", { grpc: { address: "db:9000" } }, [[PROBES, "probes"]]],
    [
      "AWS credentials",
      { eks: { ...EKS, credentialsSecret: "key" } },
      [
        [SECRET, "secrets"],
        [PROBES, "probes"],
      ],
    ],
    [
      "Azure credentials",
      { azureVM: { ...VM, credentialsSecret: "key" } },
      [
        [PROBES, "probes"],
        [SECRET, "secrets"],
      ],
    ],
    [
      "the operator's AWS identity",
      { eks: EKS },
      [
        [identity("azure"), '"aws"'],
        [identity("aws"), 'cloudidentities.waitrequest.dev "aws"'],
      ],
    ],
    ["the operator's Azure identity", { azureVM: VM }, [[identity("azure"), '"azure"']]],
  ])("is refused %s until each permission is granted", async ([, target, needs]) => {
    const { grant, create, edit } = await tenant();
    for (const [granted, named] of needs) {
      for (const write of [create, edit])
        await eventually(() => expect(write(target)).rejects.toThrow(named));
      await grant(granted);
    }
    for (const write of [create, edit]) await eventually(() => write(target));
  });

  test.for([
    [
      "a cluster-scoped kind",
      { kind: "Node", name: "a" },
      rule("get", "nodes"),
      '"get" on nodes "a" cluster-wide',
    ],
    [
      "every namespace",
      { kind: "Pod", all: true, namespace: "*" },
      rule("list", "pods"),
      '"list" on pods cluster-wide',
    ],
    [
      "another namespace",
      { kind: "Secret", name: "key", namespace: "kube-system" },
      SECRET,
      "in namespace kube-system",
    ],
    [
      "an unserved kind of a group",
      { kind: "ghost.example.org", name: "a" },
      rule("get", "*", "example.org"),
      '*.example.org "a" cluster-wide',
    ],
    [
      "an unserved kind of no group",
      { kind: "Ghost", all: true },
      rule("list", "*", "*"),
      '"list" on *.* cluster-wide',
    ],
  ])("needs rights beyond their namespace for %s", async ([, resource, granted, named]) => {
    const { grant, create, edit } = await tenant();
    await grant(granted);
    for (const write of [create, edit]) await expect(write({ resource })).rejects.toThrow(named);
    await grant(granted, null);
    await eventually(() => create({ resource }));
  });

  test.for(["kube-system", "pepr-system"])("is checked in %s too", async namespace => {
    const { create } = await tenant(namespace);
    await expect(create({ resource: { kind: "Secret", all: true } })).rejects.toThrow(
      '"list" on secrets',
    );
  });

  test("may label someone else's request, but not change its spec", async () => {
    const { namespace, user } = await tenant();
    const theirs = await createRequest(api, namespace, {
      targets: [{ resource: { kind: "Secret", name: "key" } }],
    });
    await user.patch(theirs, { metadata: { labels: { team: "a" } } });
    await expect(user.patch(theirs, { spec: { runId: "2" } })).rejects.toThrow('"get" on secrets');
  });

  test("gets a verdict on what they may read", async () => {
    await awaitPhase(api, (await tenant()).existing, "Succeeded");
  });
});
