import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";

const read = (path: string) => readFileSync(path, "utf8");
const GUIDES = "ci bootstrap init-container shared-gate promotion hub teardown stuck".split(" ");

it.each(GUIDES)("opens %s.md with an example, and shows each as its file has it", name => {
  const page = read(`docs/guides/${name}.md`);
  const blocks = [...page.matchAll(/(?:<!-- (\S+) -->\s+)?```(\w*)\n(.*?)```/gs)];
  expect(blocks[0]?.[1] ?? blocks[0]?.[3]).toMatch(/^(examples\/|\$ waitrequest )/);
  for (const [, file, language, shown] of blocks) {
    if (file) expect(shown, file).toBe(read(file));
    else expect(language, shown).not.toBe("yaml");
  }
});

it("has a test for every file in examples/guides", () => {
  const files = readdirSync("examples/guides", { recursive: true }).filter(name => /\./.test(name));
  const tests = read("test/cluster/docs/guides.test.ts");
  expect(files.filter(name => !tests.includes(`guides/${name}"`))).toEqual([]);
});
