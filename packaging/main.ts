// Writes release/. Needs npm and helm on PATH. Usage: main.ts IMAGE
import { createHash } from "node:crypto";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parse } from "yaml";
import { errorText } from "../capabilities/base/text";
import { name, version } from "../package.json";
import { bundledPackages } from "./bundled";
import { writeExecutable } from "./executable";
import { installYaml, yamlOf } from "./install-yaml";
import { checkEmbeddable, checkSupported, nodeLicence } from "./nodejs";
import { notices } from "./notices";
import { outputOf } from "./output-of";
import { sbom } from "./sbom";

const OUT = "release";
const CHART = "manifests/chart";
const STEM = `${name}-${version}`;

function checkChartVersion(): void {
  const chart = parse(fs.readFileSync(join(CHART, "Chart.yaml"), "utf8"));
  if (chart.version === version && chart.appVersion === version) return;
  throw new Error(
    `Set version and appVersion in ${CHART}/Chart.yaml to ${version}, as in package.json, and run "make generate".`,
  );
}

function checksums(folder: string): string {
  const line = (file: string): string => {
    const hash = createHash("sha256").update(fs.readFileSync(join(folder, file)));
    return `${hash.digest("hex")}  ${file}\n`;
  };
  return fs.readdirSync(folder).sort().map(line).join("");
}

function assemble(image: string, work: string): string {
  checkEmbeddable(process.execPath);
  checkSupported();
  checkChartVersion();
  const licence = nodeLicence();
  const folder = join(work, OUT);
  const write = (file: string, text: string): void => fs.writeFileSync(join(folder, file), text);
  fs.mkdirSync(folder);
  write(`${STEM}-shared.yaml`, yamlOf("manifests/shared"));
  write(`${STEM}-install.yaml`, installYaml(image, `${name}:${version}`));

  // Packing builds dist/. The executable is made of the same packages.
  const metafiles = join(work, "metafiles");
  outputOf("npm", ["pack", "--ignore-scripts=false", `--pack-destination=${folder}`], {
    env: { BUILD_METAFILES: metafiles },
  });
  const executable = join(folder, `${STEM}-linux-${process.arch}`);
  writeExecutable(executable, work);
  const commit = /^commit (\S+)$/m.exec(outputOf(executable, ["--version"]))?.[1];
  if (!commit) throw new Error("The executable was built, but does not answer --version.");

  // Helm gives its archive the same name as npm does.
  outputOf("helm", ["package", CHART, "--destination", work]);
  fs.renameSync(join(work, `${STEM}.tgz`), join(folder, `${name}-chart-${version}.tgz`));

  const lines = fs.readFileSync(metafiles, "utf8").trimEnd().split("\n");
  const packages = bundledPackages(lines.map(line => JSON.parse(line)));
  write("THIRD-PARTY-NOTICES.txt", notices(packages, licence));
  write(`${STEM}-sbom.cdx.json`, sbom({ name, version, commit }, packages));
  write(`${name}.schema.json`, fs.readFileSync(`crds/schema/${name}.schema.json`, "utf8"));
  write("SHA256SUMS", checksums(folder));
  return folder;
}

const work = fs.mkdtempSync(join(tmpdir(), "waitrequest-release-"));
try {
  // First, so that a failure cannot leave an earlier release to be taken for this one.
  fs.rmSync(OUT, { recursive: true, force: true });
  fs.cpSync(assemble(process.argv[2] ?? "", work), OUT, { recursive: true });
  for (const file of fs.readdirSync(OUT).sort()) console.log(join(OUT, file));
} catch (error) {
  console.error(errorText(error));
  process.exitCode = 1;
} finally {
  fs.rmSync(work, { recursive: true, force: true });
}
