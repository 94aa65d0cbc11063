// An esbuild plugin that builds the projects' rules in, as JSON, so that a run parses no YAML.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "yaml";

function moduleFor(root) {
  const having = file => readdirSync(root).filter(folder => existsSync(join(root, folder, file)));
  const data = having("rules.yaml").map(folder => {
    const text = readFileSync(join(root, folder, "rules.yaml"), "utf8");
    const { project, rules } = parse(text, { merge: true });
    return { folder, project, rules };
  });
  const coded = having("checks.ts");
  return `
    ${coded.map((folder, at) => `import * as code${at} from "./${folder}/checks.ts";`).join("")}
    const code = { ${coded.map((folder, at) => `"${folder}": code${at}`).join()} };
    export const projects = () =>
      JSON.parse(${JSON.stringify(JSON.stringify(data))})
        .map(project => ({ ...project, code: code[project.folder] }));`;
}

const modules = new Map();

export const projectRules = {
  name: "project-rules",
  setup(build) {
    build.onLoad({ filter: /readiness.custom.projects\.ts$/ }, ({ path }) => {
      const root = join(dirname(path), "../projects");
      if (!modules.has(root)) modules.set(root, moduleFor(root));
      return { contents: modules.get(root), resolveDir: root };
    });
  },
};
