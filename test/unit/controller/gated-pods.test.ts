import { expect, it } from "vitest";
import { heldBy, ONLY_GATES } from "../../../capabilities/controller/gated-pods";

it.each([
  ["waitrequest.dev", 33],
  ["example.com", 1],
])("S1: the watcher keeps few of 10,000 gates of %s", (domain, kept) => {
  const many = Array.from({ length: 10_000 }, (_, index) => ({ name: `${domain}/g${index}` }));
  const pod = {
    metadata: { name: "web", uid: "1", resourceVersion: "1" },
    spec: { schedulingGates: [...many, { name: "waitrequest.dev/db" }] },
  };
  ONLY_GATES.apply(pod);
  expect(pod.spec.schedulingGates).toHaveLength(kept);
  expect(heldBy(pod)).toHaveLength(kept);
});
