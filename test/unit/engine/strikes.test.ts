import { expect, it } from "vitest";
import { keptStrikes, readStrikes } from "../../../capabilities/engine/strikes";

const clockAt = (now: number, wall: number) => ({ now: () => now, wall: () => wall });

it("gives the next process the count, and the age of its last look", () => {
  const timing = { failureThreshold: 3 };
  const kept = keptStrikes(undefined, { count: 2, at: 900 }, timing, clockAt(1_000, 50_000));
  expect(readStrikes(kept, clockAt(10, 53_000))).toEqual({ count: 2, at: -3_090 });
  expect(readStrikes(kept, clockAt(10, 40_000))).toEqual({ count: 2, at: 10 });
  expect(keptStrikes(kept, undefined, timing, clockAt(10, 53_000))).toBeUndefined();
});

it.each([
  [3, 3],
  [19, 19],
  [1_005, 11],
])("writes a count of %i in %i steps, and no more once it has failed", (threshold, steps) => {
  const written = new Set<string>();
  let kept;
  for (let count = 1; count < 2 * threshold; count++) {
    const [strikes, timing] = [{ count, at: count }, { failureThreshold: threshold }];
    kept = keptStrikes(kept, strikes, timing, clockAt(count, count));
    if (kept) written.add(kept);
  }
  expect([written.size, readStrikes(kept, clockAt(0, 0)).count]).toEqual([steps, threshold]);
});
