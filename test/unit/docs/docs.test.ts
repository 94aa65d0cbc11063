import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { readSpec } from "../../../capabilities/api/plan";
import { kindsPage } from "../../../docs/kinds-page";
import { screenAfter, textOf } from "../../../docs/picture/screen";
import { svgOf } from "../../../docs/picture/svg";
import { referencePage } from "../../../docs/reference-page";
import { bundle } from "../../harness/fixtures";
import { run } from "../../harness/processes";

const translations = [...readFileSync("docs/migrating.md", "utf8").matchAll(/`(\{kind: .*\})`/g)];

it("finds the translations of other tools' commands", () => {
  expect(translations.length).toBeGreaterThan(15);
});

it.each(translations.map(([, text]) => text))("accepts %s", text => {
  expect(readSpec({ targets: [{ resource: parse(text) }] })).toHaveProperty("plan");
});

it("has the table of kinds that make generate writes", () => {
  expect(readFileSync("docs/kinds.md", "utf8")).toBe(kindsPage());
});

it("has the field reference that make generate writes", () => {
  expect(readFileSync("docs/reference.md", "utf8")).toBe(referencePage());
});

it("has a description or a default for every field in the reference", () => {
  expect(referencePage().match(/^.*\| {2}\|[^|]*\| {2}\|$/gm)).toBeNull();
});

it("opens the README with a line and a request that are the same wait", async () => {
  const readme = readFileSync("README.md", "utf8");
  const words = /^waitrequest (for .*)$/m.exec(readme)[1].split(" ");
  const shown = parse(/```yaml\n(.*?)```/s.exec(readme)[1]);
  const args = [await bundle(), ...words, "--print-request"];
  const { code, stdout, stderr } = await run(process.execPath, args);
  expect(code, stderr).toBe(0);
  expect({ ...parse(stdout), metadata: shown.metadata }).toEqual(shown);
}, 120_000);

it.each([
  ["a\r\nb\r\n", "a\nb"],
  ["one\r\ntwo\x1b[1A\x1b[2Gx\x1b[K", "ox\ntwo"],
  ["one\r\ntwo\r\n\x1b[2A\x1b[0Jnew", "new"],
  ["\x1b[?25lold\x1b[2K\x1b[1B\x1b[3G\x1b[32m✓\x1b[39m", "\n  ✓"],
])("draws %j for the picture as a terminal would", (output, text) => {
  expect(textOf(screenAfter(output))).toBe(text);
});

it("keeps colours in the picture, and text as text", () => {
  const svg = svgOf([{ at: 0, lines: screenAfter("\x1b[31m<a>\x1b[39m &") }], 10);
  expect(svg).toMatch(/class="s31">&#60;a&#62;<\/text><text x="\d+" y="\d+">&#38;</);
});

it("shows on the GitOps and gates pages exactly the files that the tests apply", () => {
  const page = ["gates", "guides/argocd", "guides/helm", "guides/flux"]
    .map(name => readFileSync(`docs/${name}.md`, "utf8"))
    .join("");
  const blocks = [...page.matchAll(/(?:<!-- (\S+) -->\s+)?```yaml\n(.*?)```/gs)];
  expect(blocks.length).toBeGreaterThan(5);
  for (const [, file, shown] of blocks) {
    expect(file, shown).toBeDefined();
    expect(shown, file).toBe(readFileSync(file, "utf8"));
  }
});

const PAGES = readdirSync("docs", { recursive: true })
  .filter(name => name.endsWith(".md"))
  .map(name => `docs/${name}`);

const proseOf = page => readFileSync(page, "utf8").replace(/^ *```.*?^ *```/gms, "");

function linksOf(page) {
  const withoutCode = proseOf(page).replace(/`[^`\n]*`/g, "");
  return [...withoutCode.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(
    ([, path, anchor]) => ({ file: path ? join(dirname(page), path) : page, anchor }),
  );
}

/** As GitHub names them. */
function anchorsOf(page) {
  return [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-"),
  );
}

it.each(["README.md", "CHANGELOG.md", "CONTRIBUTING.md", ...PAGES])(
  "links from %s only to files and headings that exist",
  page => {
    const broken = linksOf(page).filter(
      ({ file, anchor }) => !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor)),
    );
    expect(broken).toEqual([]);
  },
);

it("lists every page in the index", () => {
  const listed = linksOf("docs/README.md").map(({ file }) => file);
  expect(PAGES.filter(page => !listed.includes(page))).toEqual(["docs/README.md"]);
});
