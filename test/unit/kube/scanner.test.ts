import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { LineScanner, ListScanner } from "../../../capabilities/kube/scanner";

const text = fc
  .array(fc.constantFrom(...'"\\{}[],:\né😀', "items", '"metadata":{', "x".repeat(60)))
  .map(pieces => pieces.join(""));
const key = fc.oneof(text, fc.constantFrom("items", "metadata"));
const { json } = fc.letrec(tie => ({
  json: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(text, fc.integer(), fc.boolean(), fc.constant(null)),
    fc.array(tie("json"), { maxLength: 3 }),
    fc.dictionary(key, tie("json"), { maxKeys: 3 }),
  ),
}));
const record = fc.dictionary(key, json, { maxKeys: 4 });
const sizes = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1, maxLength: 5 });
const RUNS = { seed: 14, numRuns: 500 };

function chunked(whole: string, lengths: number[]) {
  const bytes = Buffer.from(whole);
  const chunks = [];
  for (let at = 0; at < bytes.length; at += chunks.at(-1).length)
    chunks.push(bytes.subarray(at, at + lengths[chunks.length % lengths.length]));
  return chunks;
}

function read(reply: string, lengths = [Infinity]) {
  const scanner = new ListScanner();
  const items = chunked(reply, lengths).flatMap(chunk => [...scanner.push(chunk)]);
  return { ...scanner.end(), items: items.map(item => JSON.parse(String(item))) };
}

describe("a list", () => {
  it("is read as JSON.parse reads it, however it is cut into chunks", () => {
    const items = fc.array(record, { maxLength: 4 });
    const property = fc.property(json, items, json, sizes, fc.nat(2), (a, items, z, cuts, gap) => {
      const reply = JSON.stringify({ 'a"items': a, items, z }, null, gap);
      expect(read(reply, cuts)).toEqual(JSON.parse(reply));
    });
    fc.assert(property, RUNS);
  });

  it("is refused wherever it is cut short", () => {
    const reply = '{"metadata":{},"items":[{"a":"]}"},{"b":[]}],"kind":"List"}';
    for (let end = 0; end < reply.length; end++)
      expect(() => read(reply.slice(0, end))).toThrow("not JSON");
  });

  it.each(["{}", "null", "[]", '{"items":{}}', '{"items":[1]}', '{"items":[[]]}', "<html>"])(
    "is not taken for empty when it is %s",
    reply => expect(() => read(reply)).toThrow(/not a list|not JSON/),
  );

  it("is empty when its items are null", () => {
    expect(read('{"items":null}').items).toEqual([]);
  });
});

it("splits lines however they are cut into chunks", () => {
  const property = fc.property(fc.array(record, { maxLength: 4 }), sizes, (values, cuts) => {
    const scanner = new LineScanner();
    const stream = values.map(value => `${JSON.stringify(value)}\n`).join("");
    const lines = chunked(`${stream}\n{"cut`, cuts).flatMap(chunk => [...scanner.push(chunk)]);
    expect(lines.map(String)).toEqual(values.map(value => JSON.stringify(value)));
  });
  fc.assert(property, RUNS);
});
