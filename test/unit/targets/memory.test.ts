import { expect, it } from "vitest";
import { Memory } from "../../../capabilities/targets/resource/memory";

it("knows every member, but stores only what fits, failures first", () => {
  const memory = new Memory(undefined, 4000);
  for (let index = 0; index < 2000; index++) memory.remember(`pod-${index}`, { uid: `${index}` });
  const failure = { uid: "x", result: { state: "Failed", reason: "JobFailed", message: "failed" } };
  memory.remember("job", failure);
  expect(memory.recall("pod-1999")).toEqual({ uid: "1999" });
  expect(memory.toText().length).toBeLessThanOrEqual(4000);

  const restarted = new Memory(memory.toText(), 4000);
  expect(restarted.recall("job")).toEqual(failure);
  expect(restarted.recall("pod-0")).toEqual({ uid: "0" });
  expect(restarted.toText()).toBe(memory.toText());
});

it("forgets memory that is damaged", () => {
  for (const text of ["{", "null", '{"members":7}'])
    expect(new Memory(text, 4000).keys()).toEqual([]);
});
