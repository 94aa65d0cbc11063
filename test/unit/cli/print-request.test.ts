import { expect, test } from "vitest";
import { readLine } from "../../../cli/for/line";
import { requestsText } from "../../../cli/for/print-request";

function printed(words: string[], flags: object = {}, manifests?: object[]) {
  const text = requestsText(readLine(words, { manifests }, flags), { ...flags, output: "json" });
  return text.split("\n").map(line => JSON.parse(line));
}

test.each([
  [["redis://:one@a"], ["password"]],
  [
    ["postgres://app:one@a", "mysql://app:two@b", "redis://c"],
    ["postgres-app-a-5432", "mysql-app-b-3306", undefined],
  ],
  [
    ["redis://:one@a/1", "redis://:two@a/2"],
    ["redis-a-6379", "redis-a-6379.2"],
  ],
])("L6: each password of %j has a key of its own", (urls, keys) => {
  const [{ spec }] = printed(urls);
  expect(spec.targets.map(target => Object.values(target)[0].passwordFrom?.key)).toEqual(keys);
});

test("L6: -n reaches a request from a file", () => {
  const type = { apiVersion: "waitrequest.dev/v1alpha1", kind: "WaitRequest" };
  const body = {
    ...type,
    metadata: { name: "a" },
    spec: { targets: [{ tcp: { address: "a:1" } }] },
  };
  const requests = printed(["cm/b"], { namespace: "shop" }, [{ ...type, name: "a", body }]);
  expect(requests.map(({ metadata }) => metadata.namespace)).toEqual(["shop", "shop"]);
});

const GOALS = ["ready", "jsonpath={.status.succeeded}=1"];

test("L6: with several --for, a failure does not wait for any of them", () => {
  const [{ spec }] = printed(["job/a"], { for: GOALS, failOn: ["stuck"] });
  const job = { kind: "job", name: "a", failOn: ["stuck"] };
  expect(spec.targets.map(({ resource }) => resource)).toEqual([
    { ...job, for: "ready", when: [GOALS[1]] },
    ...GOALS.map(goal => ({ ...job, for: goal })),
  ]);
});

test.each([{ require: "Any" }, { require: "InOrder" }, { atLeast: "1" }])(
  "L6: several --for are refused with %j",
  flags =>
    expect(() => printed(["job/a", "job/b"], { for: GOALS, ...flags })).toThrow("several --for"),
);
