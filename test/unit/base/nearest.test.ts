import { expect, it } from "vitest";
import { nearest } from "../../../capabilities/base/nearest";

it.each([
  ["swapped neighbours, which are one edit", "pdo", "Pod"],
  ["two swaps in a long word", "dpeloymnet", "Deployment"],
  ["another case", "SECRET", "Secret"],
  ["two edits in a short word", "pxx", undefined],
  ["three edits", "dxplxymxnt", undefined],
])("the nearest name, given %s", (_, word, meant) => {
  expect(nearest(word, ["Deployment", "Pod", "Secrets", "Secret"])).toBe(meant);
});
