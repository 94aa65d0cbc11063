// A part that the cache drops must never change a result, a message or what else is looked up.
import { map, mergeDeepRight } from "ramda";
import { describe, expect, it } from "vitest";
import { projects } from "../../../capabilities/readiness/custom/projects";
import { parseFailTest, parseFieldTest, parseGoal } from "../../../capabilities/expr/goal";
import { groupOf } from "../../../capabilities/kube/kinds";
import { METADATA, TRIMMED, WHOLE } from "../../../capabilities/kube/informer/transform";
import { BUILT_IN_RULES } from "../../../capabilities/readiness/built-ins";
import { definitionOf } from "../../../capabilities/readiness/definition";
import { doubtAbout } from "../../../capabilities/readiness/edits";
import {
  mayBeSuperseded,
  unfinishedRollout,
  workloadOf,
} from "../../../capabilities/readiness/pod-rollout";
import { resultLookups } from "../../../capabilities/targets/resource/lookups";
import { judgeMember } from "../../../capabilities/targets/resource/member";
import { transformFor } from "../../../capabilities/targets/resource/transform";
import { fixturesOf } from "./fixtures";
import { Grower } from "./grown-objects";
import { walkOver } from "./world";

const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

/** As the API server sends it, and the store keeps it. */
function stored(object, transform) {
  const { apiVersion, kind, metadata } = object;
  const sent = transform === METADATA ? { apiVersion, kind, metadata } : object;
  const copy = JSON.parse(JSON.stringify(sent));
  copy.metadata ??= {};
  transform.apply(copy);
  return copy;
}

function testsOf(goal: string, { failOn = [], when = [], named = true } = {}) {
  return {
    goal: parseGoal(goal),
    failOn: failOn.map(parseFailTest),
    when: when.map(text => parseFieldTest(text)),
    named,
    ignoreGeneration: false,
  };
}

const transformOf = ({ apiVersion, kind }, tests) =>
  transformFor({ group: groupOf(apiVersion), version: apiVersion.split("/").at(-1), kind }, tests);

/** Everything that a target takes from one object. */
function outcome(object, related, tests) {
  const member = judgeMember(object, undefined, { ...tests, related });
  const doubt = doubtAbout(object, tests);
  const queries = lookups => lookups.map(({ role, query }) => [role, query]);
  const asked = [];
  const explained = !["create", "delete"].includes(tests.goal.type);
  return {
    member,
    held: doubt?.holds.includes(member.result?.state) ? [doubt.generation, doubt.part] : undefined,
    lookups: queries(resultLookups(object, tests, related)),
    causes: explained && [
      walkOver(Object.values(related).flat(), { asked }).causesOf(object),
      asked,
    ],
    rollout: explained &&
      object.kind === "Pod" && [
        workloadOf(object),
        workloadOf(related.replicaSets?.[0]),
        unfinishedRollout(related, tests),
        mayBeSuperseded(object, related, tests),
      ],
  };
}

function expectSame(object, related, tests) {
  const less = Object.entries(related).map(([role, objects]) => [
    role,
    objects.map(each => stored(each, TRIMMED)),
  ]);
  const [kept, whole] = [
    outcome(stored(object, transformOf(object, tests)), Object.fromEntries(less), tests),
    outcome(object, related, tests),
  ].map(each => JSON.stringify(each));
  if (kept !== whole) expect(kept, JSON.stringify({ object, related })).toBe(whole);
}

const TESTS = [
  testsOf("create"),
  testsOf("delete"),
  testsOf("create", { failOn: ["delete"] }),
  testsOf("create", { failOn: ["stuck"] }),
  testsOf("condition=Ready"),
  testsOf("jsonpath={.status.phase}=Running"),
  testsOf("cel=has(spec.a.b) && status.n > 1"),
  testsOf("ready"),
  testsOf("ready", { named: false }),
  testsOf("ready", { failOn: ["stuck"] }),
];

it.each(projects())("judges each fixture in $folder as it judges the whole", ({ folder }) => {
  const applied = { metadata: { annotations: { [LAST_APPLIED]: "{}" } } };
  for (const { object, related = {} } of fixturesOf(folder)) {
    for (const tests of TESTS) expectSame(mergeDeepRight(applied, object), related, tests);
  }
});

describe("objects that have whatever the rules look for", () => {
  const grower = new Grower(14);
  const settled = value => JSON.parse(JSON.stringify(value));
  const RELATED_KINDS = {
    pods: ["Pod"],
    replicaSets: ["ReplicaSet.apps"],
    workloads: ["Deployment.apps", "StatefulSet.apps", "DaemonSet.apps"],
    services: ["Service"],
    endpointSlices: ["EndpointSlice.discovery.k8s.io"],
    nodes: ["Node"],
    clusterRoles: ["ClusterRole.rbac.authorization.k8s.io"],
    events: ["Event"],
    storageClasses: ["StorageClass.storage.k8s.io"],
    requests: ["WaitRequest.waitrequest.dev"],
  };

  it.each([...BUILT_IN_RULES.keys()])(
    "are judged as the whole is: %s",
    kind => {
      const runs = /^(Pod|Service|Job.batch|\w+(Set|ment)\.apps)$/.test(kind) ? 300 : 100;
      for (let run = 0; run < runs; run++) {
        const tests = grower.pick([...TESTS, ...TESTS.slice(-3)]);
        const object = grower.object(kind);
        const related = map(kinds => [grower.object(grower.pick(kinds))], RELATED_KINDS);
        outcome(object, related, tests);
        expectSame(settled(object), settled(related), tests);
      }
    },
    60_000,
  );

  it("define their kind as the whole CRD does", () => {
    const define = crd => JSON.stringify(definitionOf(crd, "v1"));
    for (let run = 0; run < 3_000; run++) {
      const crd = grower.object("CustomResourceDefinition.apiextensions.k8s.io");
      define(crd);
      expect(define(stored(settled(crd), TRIMMED))).toBe(define(settled(crd)));
    }
  });
});

describe("a user's test", () => {
  const object = JSON.parse(`{
    "apiVersion": "v1", "kind": "ConfigMap", "immutable": true,
    "metadata": { "name": "a", "labels": { "x": "1" }, "annotations": { "${LAST_APPLIED}": "{}" } },
    "data": { "a": "one", "b": "two", "__proto__": "three" },
    "spec": { "list": [{ "a": 1, "b": 2 }, { "a": 3, "b": 4 }, [5]], "empty": {}, "none": null }
  }`);

  it.each([
    "cel=size(self) == 6",
    'cel="immutable" in self',
    'cel=self["data"].b == "two"',
    "cel=size(self.data) == 3",
    'cel=.self.data.b == "two"',
    'cel=self.data.b.c == "two"',
    'cel=self.data.__proto__ == "three"',
    "cel=!has(self.data.b)",
    "cel=!has(self.data.c)",
    "cel=!has(spec.empty.a) && !has(spec.none.a)",
    "cel=spec.list.a == 1",
    "cel=has(spec.list.a)",
    "cel=spec.list[1].b == 4",
    "cel=[self].all(spec, spec.immutable)",
    "cel=(true ? self : self).immutable",
    "cel=size(metadata.annotations) == 1",
    `cel="${LAST_APPLIED}" in metadata.annotations`,
    "jsonpath={..b}",
    "jsonpath={.*.x}",
    "jsonpath={.data.*}",
    "jsonpath={.data.b}=two",
    "jsonpath={.data['a','b']}",
    "jsonpath={.spec.list.a}",
    "jsonpath={.spec.list[0:2][?(@.a==3)].b}=4",
    "jsonpath={.spec.list[?(@.a==3)].b}=4",
    "jsonpath={.metadata.annotations.kubectl\\.kubernetes\\.io/last-applied-configuration}",
  ])("sees what it reads: %s", text => {
    expectSame(object, {}, testsOf(text));
    expectSame(object, {}, testsOf("create", { failOn: [text] }));
    expectSame(object, {}, testsOf("delete", { when: [text] }));
  });
});

describe("what is kept", () => {
  const BIG = "x".repeat(10_000);
  const bulky = (apiVersion, kind) => ({
    apiVersion,
    kind,
    metadata: { name: "a", annotations: { [LAST_APPLIED]: BIG } },
    ...(["Secret", "ConfigMap"].includes(kind) && { data: { token: BIG, small: "1" } }),
  });

  it.each([
    ["v1", "Secret", "ready", false],
    ["v1", "Secret", "create", true],
    ["v1", "ConfigMap", "ready", false],
    ["v1", "Pod", "ready", false],
    ["v1", "Pod", "delete", true],
    ["v1", "Namespace", "delete", false],
    ["batch/v1", "Job", "create", false],
    ["apps/v1", "Deployment", "ready", false],
  ])("is little of a %s %s, for %s", (apiVersion, kind, goal, metadataOnly) => {
    const object = bulky(apiVersion, kind);
    const transform = transformOf(object, testsOf(goal));
    expect(JSON.stringify(stored(object, transform)).length).toBeLessThan(200);
    expect(transform === METADATA).toBe(metadataOnly);
  });

  it("is everything, to compare with a manifest", () => {
    const secrets = { group: "", version: "v1", kind: "Secret" };
    expect(transformFor(secrets, testsOf("create"), { manifests: true })).toBe(WHOLE);
  });
});
