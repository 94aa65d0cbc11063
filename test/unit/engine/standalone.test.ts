import { build } from "esbuild";
import { expect, it } from "vitest";

async function inputsOf(...entryPoints: string[]) {
  const { metafile } = await build({
    entryPoints,
    outdir: "unused",
    bundle: true,
    write: false,
    metafile: true,
    format: "esm",
    platform: "node",
    packages: "external",
  });
  return metafile.inputs;
}

it("bundles the engine without Pepr, metrics, Leases or status writes", async () => {
  const inputs = await inputsOf("capabilities/engine/run.ts", "capabilities/api/plan.ts");
  const reached = Object.values(inputs).flatMap(({ imports }) => imports.map(i => i.path));
  expect(reached).toContain("capabilities/targets/resource/observer.ts");
  const operator = /^(pepr|prom-client)|capabilities\/(manager|controller|status|webhook)\//;
  expect(reached.filter(path => operator.test(path))).toEqual([]);
});

it("loads Pepr for no command but operator", async () => {
  const inputs = await inputsOf("cli/main.ts");
  const reachedFrom = (isFollowed: (file: string, kind: string) => boolean) => {
    const reached = new Set(["cli/main.ts"]);
    for (const file of reached)
      for (const { path, kind } of inputs[file]?.imports ?? [])
        if (isFollowed(file, kind)) reached.add(path);
    return [...reached];
  };
  expect(reachedFrom(() => true)).toContain("pepr");
  const others = reachedFrom(
    (file, kind) => file !== "cli/operator.ts" || kind !== "dynamic-import",
  );
  expect(others).toEqual(expect.arrayContaining(["cli/for/run.ts", "cli/wait/start.ts"]));
  expect(others.filter(path => /^pepr\b/.test(path))).toEqual([]);
});
