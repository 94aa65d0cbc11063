import { expect, it } from "vitest";
import { MOST_ALIKE, sharedKeys } from "../../../cli/report/alike";
import { specsOf } from "../../../cli/why/subjects";
import { counted, textOf } from "../../../cli/why/text";
import { joinAlike, treesOf, withoutWaitingClaims } from "../../../cli/why/trees";

const NOW = Date.parse("2026-01-01T12:00:00Z");
const LOG = { columns: Infinity, rows: Infinity, colour: false, now: NOW };
const TERMINAL = { ...LOG, columns: 80, rows: 24 };

/** Each step is like `Pod shop/api: its state`, from the top down. */
function cause(steps: string[], more = {}) {
  const path = steps.map(step => {
    const [, kind, namespace, name, message] = /^(\w+) (.*?)\/(.*?): (.*)$/s.exec(step);
    const apiVersion = kind === "WaitRequest" ? "waitrequest.dev/v1alpha1" : "v1";
    return { object: { apiVersion, kind, namespace, name }, message };
  });
  const rest = { reason: "Broken", passing: false, weight: 4, count: 1 };
  return { id: steps.at(-1), ...path.at(-1), path, ...rest, ...more };
}
const shown = (causes, page = LOG) =>
  textOf(treesOf(joinAlike(causes, MOST_ALIKE), sharedKeys(causes)), [], page);
const times = (count: number, make) => Array.from({ length: count }, (_, index) => make(index));

const BROKER = [
  "StatefulSet platform/broker: 0 of 1 available",
  "Pod platform/broker-0: container broker: CrashLoopBackOff (exit code 1)",
];
const GATE = ["WaitRequest platform/ready: Waiting", ...BROKER];
const team = (index: number) => [`WaitRequest team-${index}/platform: Waiting`, ...GATE];
const PLATFORM = [
  BROKER,
  ["Application argocd/platform: status.health.status is Degraded; waiting for Healthy", ...BROKER],
  ...times(31, team),
  ...times(2, index => [`Pod team-${index}/api: gated`, ...team(index)]),
].map(steps => cause(steps, { since: "2026-01-01T11:47:30Z" }));

it.each([LOG, TERMINAL])("prints the widest cause first, and folds its like dependants", page => {
  const narrow = cause(["Job a/seed: failed", "Pod a/seed-x: exit code 1"], { weight: 5 });
  expect(shown([narrow, ...PLATFORM], page)).toEqual([
    "Pod platform/broker-0  container broker: CrashLoopBackOff (exit code 1), for 12m",
    "  └ StatefulSet platform/broker  0 of 1 available",
    "      ├ Application argocd/platform  Degraded",
    "      └ WaitRequest platform/ready  Waiting",
    "          └ 31 WaitRequests in 31 namespaces, which hold 2 pods",
    "",
    "Pod a/seed-x  exit code 1",
    "  └ Job a/seed  failed",
  ]);
});

it("names an object once under a cause, however many ways lead to it", () => {
  const both = "WaitRequest shop/both: Waiting";
  const [tree] = treesOf([cause([both, ...GATE]), cause([both, ...BROKER])]);
  expect(tree.blocked.map(({ name }) => name)).toEqual(["broker", "ready", "both"]);
});

it("blames a quota, and not the claim that waits for the pod which it forbids", () => {
  const late = { reason: "WaitForFirstConsumer" };
  const claim = "PersistentVolumeClaim shop/data: binds only once a pod uses it";
  const quota = cause(["Deployment shop/api: exceeded quota"]);
  const waiting = cause([claim], late);
  expect(withoutWaitingClaims([waiting, quota])).toEqual([quota]);
  // With nothing else to blame, or under a request that waits for it, it is still a cause.
  expect(withoutWaitingClaims([waiting])).toEqual([waiting]);
  const awaited = cause(["WaitRequest shop/volume: Waiting", claim], late);
  expect(withoutWaitingClaims([awaited, quota])).toEqual([awaited, quota]);
});

it("makes one cause of requests that wait for one endpoint", () => {
  const message = "http: connection refused";
  const waiting = times(30, index => cause([`WaitRequest t${index}/db: Waiting`], { message }));
  expect(shown(waiting)).toEqual([`WaitRequest t0/db and 29 more  Waiting; ${message}`]);
  expect(treesOf(joinAlike(waiting, Infinity))).toHaveLength(30);
});

const pull = (n: number, registry = "reg.example", reason = "ImagePullBackOff") =>
  `container c${n}: ${reason} (Back-off pulling image "${registry}/app-${n}:1")`;
const ofPod = (n: number, message: string, run = "none", namespace = "shop") =>
  cause(
    [`Deployment ${namespace}/d${n}: 0 of 2 available`, `Pod ${namespace}/d${n}-x: ${message}`],
    { count: 2, container: { run } },
  );
const overQuota = (n: number, quota = "small") =>
  cause(
    [
      `Deployment shop/d${n}: FailedCreate: a pod is forbidden: exceeded quota: ${quota}, requested: cpu=${n}`,
    ],
    { reason: "FailedCreate" },
  );

// prettier-ignore
it.each([
  ["one registry", 20, n => ofPod(n, pull(n, undefined, n % 2 ? "ErrImagePull" : undefined)), 1],
  ["one Secret", 20, n => ofPod(n, `container c${n}: CreateContainerConfigError (secret "db" not found)`), 1],
  ["one quota", 20, overQuota, 1],
  ["one quota that needs requests", 20, n => cause([`Deployment shop/d${n}: failed quota: small: must specify requests.cpu for: c${n}`], { reason: "FailedCreate" }), 1],
  ["one storage class", 20, n => cause([`Pod shop/p${n}: Unschedulable`, `PersistentVolumeClaim shop/c${n}: no class fast`]), 1],
  ["two registries", 20, n => ofPod(n, pull(n, `reg${n % 2}.example`)), 2],
  ["two quotas", 20, n => overQuota(n, `q${n % 2}`), 2],
  ["a Secret in each of two namespaces", 20, n => ofPod(n, 'secret "db" not found', "none", `t${n % 2}`), 2],
  ["a Secret each", 20, n => ofPod(n, `secret "s${n}" not found`), 20],
  ["crashes, which each have a log", 20, n => ofPod(n, "container app: CrashLoopBackOff", "previous"), 20],
  ["objects that are absent", 20, n => cause([`ConfigMap shop/c${n}: not found`]), 20],
  ["one registry", 3, n => ofPod(n, pull(n)), 3],
])("W14: of %s in %d workloads, says each mistake once", (_, count, make, expected) => {
  const causes = times(count, make);
  expect(treesOf(causes, sharedKeys(causes))).toHaveLength(expected);
});

it("W14: counts the pods of all the workloads that share a cause", () => {
  expect(shown(times(20, n => ofPod(n, pull(n))))).toEqual([
    `Pod shop/d0-x and 39 more  ${pull(0)}`,
    "  └ 20 Deployments in shop",
  ]);
});

it("fits a terminal's width, loses no word, and ends on the widest cause if that has scrolled off", () => {
  const message = `${"a long reason ".repeat(12)}and its fix`;
  const many = times(20, index => cause([`Pod shop/p${index}: ${message}`]));
  const lines = shown([...many, ...PLATFORM], TERMINAL);
  expect(lines.filter(line => line.length > 80)).toEqual([]);
  expect(lines.join(" ").replace(/ +/g, " ")).toContain(message);
  expect(lines.slice(-2)).toEqual(["The widest of 21 root causes, again:", lines[0]]);
  expect(shown(many)).toHaveLength(39);
});

it("keeps control characters out of every line", () => {
  const text = shown([cause(["Job a/b\x1b[2J: x\ny", "Pod a/\u202ec: boom\r\n::stop::"])]);
  expect(text).toEqual(["Pod a/ c  boom ::stop::", "  └ Job a/b [2J  x y"]);
});

it.each([
  ["Ingress", "2 Ingresses"],
  ["GitRepository", "2 GitRepositories"],
  ["Gateway", "2 Gateways"],
])("counts %s", (kind, text) => expect(counted(2, kind)).toBe(text));

it.each([
  [["deploy/api"], { selector: "a=b" }, "--selector does not go with a name"],
  [[], { selector: "a=b" }, "--selector needs a kind"],
  [["pod"], { selector: " " }, "--selector is empty"],
  [["deploy", "api"], { allNamespaces: true }, "--all-namespaces does not go with a name"],
  [[], { allNamespaces: true, filename: ["a.yaml"] }, "does not go with -f or -k"],
  [[], { allNamespaces: true, namespace: "a" }, "--namespace does not go with -A"],
  [["app.yaml"], {}, "pass it with -f"],
  [["postgres://u:secret@db"], {}, /^why is about Kubernetes objects[^@]*$/],
])("refuses %j with %j", (words, flags, message) => {
  expect(() => specsOf(words, flags)).toThrow(message);
});
