import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { readSpec } from "../../capabilities/api/plan";

const translations = [...readFileSync("docs/migrating.md", "utf8").matchAll(/`(\{kind: .*\})`/g)];

it("finds the translations of other tools' commands", () => {
  expect(translations.length).toBeGreaterThan(15);
});

it.each(translations.map(([, text]) => text))("accepts %s", text => {
  expect(readSpec({ targets: [{ resource: parse(text) }] })).toHaveProperty("plan");
});
