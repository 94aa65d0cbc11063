import { expect, it } from "vitest";
import { expressionsOf } from "../../../capabilities/api/expressions";
import { jsonBytes, onlyWindsDown, sizeProblems } from "../../../capabilities/api/limits";
import { readSpec } from "../../../capabilities/api/plan";
import { review } from "../../../capabilities/api/review";
import { systemClock } from "../../../capabilities/base/clock";
import { memoryLimits } from "../../../capabilities/manager/memory-limits";
import { bounded } from "../../../capabilities/admission";

const MiB = 2 ** 20;
const test = "jsonpath={.a}=".padEnd(4096, "x");
const tests = (more = {}) => ({
  targets: [{ resource: { kind: "cm", name: "a", failOn: Array(16).fill(test), ...more } }],
});
const padded = bytes => {
  const spec = { targets: [{ dryRun: { object: { data: "" } } }] };
  spec.targets[0].dryRun.object.data = "x".repeat(bytes - jsonBytes(spec));
  return spec;
};

it.each([
  ["256 KiB", padded(262_144), undefined],
  [
    "a byte more",
    padded(262_145),
    /^spec: 262145 bytes.*256 KiB.*spec\.targets\[0\]\.dryRun\.object/,
  ],
  ["64 KiB of tests", tests(), undefined],
  ["a test more", tests({ for: "create" }), /^spec\.targets: 65542 bytes of expressions.*64 KiB/],
  ["wide characters", { targets: [{ redis: { cel: "é".repeat(32_769) } }] }, /65538 bytes/],
  ["no spec", undefined, undefined],
  ["a spec of the wrong shape", { targets: [null, { resource: { when: [1] } }] }, undefined],
])("the size of a spec: %s", (_, spec, problem) => {
  const lines = sizeProblems(spec).map(({ field, message }) => `${field}: ${message}`);
  expect(lines).toEqual(problem ? [expect.stringMatching(problem)] : []);
});

it("refuses in a file what it still reads when stored", () => {
  const spec = tests({ for: "create" });
  expect(review({ spec }).problems).toEqual(sizeProblems(spec));
  expect(readSpec(spec)).toHaveProperty("plan");
});

it("finds the tests of every target type", () => {
  const targets = [
    { resource: { when: ["a"], for: "b", failOn: ["c"] } },
    { http: { cel: "d", failOn: "e", body: "no" } },
    ...["postgres", "mysql", "redis"].map(type => ({ [type]: { cel: "f" } })),
  ];
  const found = expressionsOf({ targets });
  expect(found.map(({ text }) => text).join("")).toBe("abcdefff");
  expect(found[2].field).toBe("targets[0].resource.failOn[0]");
});

it.each([
  [{}, { cancel: true }, true],
  [{ cancel: true }, { cancel: true, ttlSecondsAfterFinished: 0 }, true],
  [{ cancel: true }, { cancel: false }, false],
  [{}, { cancel: true, runId: "2" }, false],
  [{}, { rerun: { after: 1 } }, false],
  [undefined, { cancel: true }, false],
])("%j to %j only winds down: %s", (before, after, expected) => {
  expect(onlyWindsDown(before, after)).toBe(expected);
});

it.each([
  ["the container is the tighter", {}, 1024, 4096, [666, 222]],
  ["the heap is the tighter", {}, 1024, 816, [576, 192]],
  ["there is no container", {}, Infinity, 2096, [1600, 533]],
  ["there is hardly any room", {}, 128, 96, [16, 5]],
  ["the total is set", { cacheMemory: 90 * MiB }, 1024, 816, [90, 30]],
  ["the share is set", { namespaceMemory: 8 * MiB }, 1024, 816, [576, 8]],
])("memory limits where %s", (_, settings, container, heap, expected) => {
  const { total, perTenant } = memoryLimits(settings, container * MiB, heap * MiB);
  expect([total, perTenant].map(bytes => Math.round(bytes / MiB))).toEqual(expected);
});

it("has room to review 1,000 small requests at once, but not many large ones", async () => {
  let open;
  const gate = new Promise(resolve => (open = resolve));
  const review = bounded({ clock: systemClock }, () => gate);
  const rush = (namespace, count, size) =>
    Promise.allSettled(Array.from({ length: count }, () => review({ bytes: size }, {}, namespace)));
  const rushes = [rush("large", 100, MiB / 4), rush("small", 1000, 3000)];
  open();
  const [large, small] = await Promise.all(rushes);
  expect(large.at(-1).reason.message).toContain("too many requests of namespace large");
  expect(small.filter(({ status }) => status === "rejected")).toEqual([]);
  expect(await rush("large", 1, MiB / 4)).toMatchObject([{ status: "fulfilled" }]);
});
