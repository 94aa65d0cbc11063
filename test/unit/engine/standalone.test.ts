import { build } from "esbuild";
import { expect, it } from "vitest";

it("bundles the engine without Pepr, metrics, Leases or status writes", async () => {
  const { metafile } = await build({
    entryPoints: ["capabilities/engine/run.ts", "capabilities/api/plan.ts"],
    outdir: "unused",
    bundle: true,
    write: false,
    metafile: true,
    format: "esm",
    platform: "node",
    packages: "external",
  });
  const reached = Object.values(metafile.inputs).flatMap(({ imports }) => imports.map(i => i.path));
  expect(reached).toContain("capabilities/targets/resource/observer.ts");
  const operator = /^(pepr|prom-client)|capabilities\/(manager|controller|status|webhook)\//;
  expect(reached.filter(path => operator.test(path))).toEqual([]);
});
