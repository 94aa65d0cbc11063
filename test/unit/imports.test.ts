import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";

/** Types count too: a reader has to follow them all the same. */
function importsOf(file: string): string[] {
  const paths = readFileSync(file, "utf8").matchAll(/(?:from |import\()"(\.[^"]*)"/g);
  return [...paths]
    .map(([, path]) => join(dirname(file), path))
    .flatMap(path => [`${path}.ts`, join(path, "index.ts")].find(existsSync) ?? []);
}

function circlesFrom(files: string[], importsOf: (file: string) => string[]): string[] {
  const [seen, circles] = [new Set<string>(), [] as string[]];
  const visit = (file: string, path: string[]) => {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(" -> "));
    if (seen.has(file)) return;
    seen.add(file);
    for (const next of new Set(importsOf(file))) visit(next, [...path, file]);
  };
  for (const file of files) visit(file, []);
  return circles;
}

it("finds a circle", () => {
  const imports = { a: ["b", "d"], b: ["c"], c: ["b", "d"], d: [] };
  expect(circlesFrom(["a"], file => imports[file])).toEqual(["b -> c -> b"]);
});

it("no files import each other in a circle", () => {
  const files = ["capabilities", "cli", "library"]
    .flatMap(top => readdirSync(top, { recursive: true }).map(file => join(top, file)))
    .filter(file => file.endsWith(".ts"));
  expect(files.flatMap(importsOf).length).toBeGreaterThan(files.length);
  expect(circlesFrom(files, importsOf)).toEqual([]);
});
