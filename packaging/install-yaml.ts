import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";

/** What `kubectl apply -k manifests` installs, as one file, with `image` in place of `standard`. */
export function installYaml(image: string, standard: string): string {
  if (!/^\w[\w.:/@-]*$/.test(image)) {
    throw new Error(`IMG=${JSON.stringify(image)} is not an image. Give REGISTRY/NAME:TAG.`);
  }
  const text = yamlOf("manifests");
  const line = ` image: ${standard}\n`;
  if (!text.includes(line)) throw new Error(`manifests/ lacks ${standard}. Run "make generate".`);
  return text.replaceAll(line, ` image: "${image}"\n`);
}

/** A kustomization's objects as one file. */
export function yamlOf(folder: string): string {
  return filesOf(folder)
    .map(file => readFileSync(file, "utf8").replace(/^(#.*\n)+/, ""))
    .join("---\n");
}

/** In the order listed, which has the namespace before what is in it. */
function filesOf(path: string): string[] {
  if (statSync(path).isFile()) return [path];
  const file = join(path, "kustomization.yaml");
  const kustomization = parse(readFileSync(file, "utf8"));
  const other = Object.keys(kustomization).find(key => !/^(apiVersion|kind|resources)$/.test(key));
  if (other) throw new Error(`${file} has "${other}", which the install YAML would leave out.`);
  return kustomization.resources.flatMap((resource: string) => filesOf(join(path, resource)));
}
