import { expect, test } from "vitest";
import { targetNeeds } from "../../../capabilities/api/needs";
import { readSpec } from "../../../capabilities/api/plan";

async function refusals(resource, candidates) {
  const { plan } = readSpec({
    targets: [{ resource: { kind: "Widget", name: "a", ...resource } }],
  });
  const needs = await targetNeeds(plan.targets[0], {
    author: { username: "argo" },
    namespace: "shop",
    narrowed: "Argo CD or Flux applies this request",
    discovery: { resolve: async () => ({ candidates }) },
  });
  return needs.filter(need => need.field).map(need => need.refusal(need.permission));
}

const widgets = [{ group: "example.com", plural: "widgets", namespaced: true }];
const ofSpec = { for: "jsonpath={.spec.size}=1" };

test("L2: a refusal never advises a grant on every resource", async () => {
  const [refusal] = await refusals(ofSpec, []);
  expect(refusal).toContain("Apply the request once the kind is served");
  expect(refusal).not.toContain("kubectl");
  expect(await refusals(ofSpec, widgets)).toEqual([]);
});

test("L2: a refusal for a served kind has the commands that lift it", async () =>
  expect(await refusals({ ...ofSpec, namespace: "bank" }, widgets)).toEqual([
    expect.stringContaining("kubectl -n bank create role waitrequest-shop-get-widgets-a "),
  ]));
