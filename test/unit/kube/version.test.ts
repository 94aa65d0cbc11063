import fc from "fast-check";
import { expect, it } from "vitest";
import { isAfter, versionOf } from "../../../capabilities/kube/version";

it("orders versions of up to 128 bits as numbers", () => {
  const version = fc.bigInt({ min: 1n, max: 2n ** 128n });
  const step = fc.oneof(fc.constantFrom(0n, 1n), version);
  const property = fc.property(version, step, (a, more) => {
    expect(isAfter(String(a + more), String(a))).toBe(more > 0n);
    expect(isAfter(String(a), String(a + more))).toBe(false);
  });
  fc.assert(property, { seed: 1 });
});

it.each([undefined, "", "0", "abc", "1e3"])("takes %j for no version", resourceVersion => {
  expect(versionOf({ metadata: { resourceVersion } })).toBe("");
});
