// Reads a rules file as a user wrote it.
import { isAlias, isCollection, isMap, isNode, isSeq, visit, type Document } from "yaml";
import type { z } from "zod";
import { at, isRecord, listAt, textAt } from "../../base/json";
import { nearest } from "../../base/nearest";
import { clip, errorText } from "../../base/text";
import { SyntaxProblem } from "../../expr/syntax";
import { bounded, breaksIn, valueOf, yamlDocuments, YamlError } from "../../expr/yaml";
import { syntaxProblem } from "../../expr/yaml-advice";
import { isBuiltIn } from "../../kube/kinds";
import { UnknownName, type Code } from "./compile";
import { rulesFileSchema, type RulesFile } from "./format";
import { keysOf } from "./kind-keys";
import { compileRule, type Project } from "./rule-set";

type Path = PropertyKey[];
type Issue = z.core.$ZodIssue;

interface Fault {
  path: Path;
  fix: string;
}

interface Setting {
  /** For a project of this repository: the functions that it may name, beside the common ones. */
  code?: Code;
  /** The other files that are in force with it. */
  beside?: Project[];
}

const MOST_BYTES = 2 ** 20;

/**
 * Parses, checks and compiles a file, for `ruleSet`. Throws a SyntaxProblem that names the line,
 * the field and the fix.
 */
export function parseRules(text: string, setting?: Setting): Project {
  const { document, value } = read(text);
  const found = checkRules(value, setting);
  if ("fix" in found) throw problemAt(text, offsetOf(document, found.path), faultText(found));
  return found;
}

/** As `parseRules`, for a file's content. */
export function checkRules(value: unknown, { code, beside = [] }: Setting = {}): Project | Fault {
  const { data, error } = rulesFileSchema.safeParse(value, { reportInput: true });
  const misnamed = misnamedKind(value);
  if (error) return misnamed ?? faultOf(error.issues);
  const project = { ...data, code };
  return misnamed ?? repeatedKind(data, beside) ?? unknownName(project) ?? project;
}

export function faultText({ path, fix }: Fault): string {
  const field = path.map(key => (typeof key === "number" ? `[${key}]` : `.${String(key)}`));
  return `${clip(field.join("").slice(1), 200) || "the file"}: ${fix}`;
}

function problemAt(text: string, offset: number | undefined, what: string): SyntaxProblem {
  return new SyntaxProblem(`line ${breaksIn(text.slice(0, offset ?? 0)) + 1}: ${what}`);
}

function read(text: string): { document: Document; value: unknown } {
  try {
    if (Buffer.byteLength(text) > MOST_BYTES) throw new Error("it is over the limit of 1 MiB");
    const [first, second] = [...yamlDocuments(text)]
      .map(document => ({ document, value: valueOf(document, text) }))
      .filter(({ value }) => value !== null);
    if (!first) throw problemAt(text, 0, "the file is empty: start it with rules:");
    if (second) {
      throw problemAt(text, second.document.range[0], "a second document: join the two lists");
    }
    bounded(first.value, text.length);
    refuseRepeatedKeys(first.document, text);
    return first;
  } catch (error) {
    if (error instanceof SyntaxProblem) throw error;
    if (!(error instanceof YamlError)) throw new SyntaxProblem(errorText(error));
    throw new SyntaxProblem(syntaxProblem(text, error.line - 1, error.kind));
  }
}

/** The last would win, and a check would be lost. */
function refuseRepeatedKeys(document: Document, text: string): void {
  visit(document, {
    Map(_, { items }) {
      const seen = new Set<string>();
      for (const { key } of items) {
        const name = String(key);
        if (seen.has(name)) {
          const what = `${clip(name)} is given twice: remove one, or start a new item with a dash`;
          throw problemAt(text, startOf(key), what);
        }
        seen.add(name);
      }
    },
  });
}

const startOf = (node: unknown): number | undefined => (isNode(node) ? node.range?.[0] : undefined);

/** Of the field, or else of the nearest one around it. */
function offsetOf(document: Document, path: Path): number | undefined {
  let node: unknown = document.contents;
  let offset = startOf(node);
  for (const step of path) {
    if (isAlias(node)) node = node.resolve(document);
    if (!isCollection(node)) break;
    const pair = isMap(node) ? node.items.find(({ key }) => String(key) === step) : undefined;
    node = isSeq(node) ? node.items[Number(step)] : pair?.value;
    offset = startOf(pair?.key ?? node) ?? offset;
  }
  return offset;
}

const TYPES: Record<string, string> = { string: "text", array: "a list", object: "a map" };

/** A misspelt key comes first, since it is also why another is missing. */
function faultOf(issues: Issue[], base: Path = []): Fault {
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0]!;
  const path = [...base, ...issue.path];
  switch (issue.code) {
    case "invalid_union":
      return faultInUnion(issue, path);
    case "unrecognized_keys":
      return { path: [...path, issue.keys[0]!], fix: issue.message };
    case "invalid_key":
      return faultOf(issue.issues, path);
    case "invalid_type":
      if (path.at(-2) === "waives") return { path, fix: issue.message };
      return { path, fix: typeFix(issue.input, TYPES[issue.expected] ?? "a map") };
    case "too_small":
    case "too_big":
      return { path, fix: sizeFix(issue) };
    default:
      return { path, fix: issue.message };
  }
}

function typeFix(input: unknown, wanted: string): string {
  if (input === undefined) return `it is missing: add it, as ${wanted}`;
  const unquoted = wanted === "text" && typeof input !== "object";
  return `it must be ${wanted}${unquoted ? ": put it in quotes" : ""}`;
}

function sizeFix(issue: z.core.$ZodIssueTooSmall | z.core.$ZodIssueTooBig): string {
  const size = "minimum" in issue ? issue.minimum : issue.maximum;
  if (size === 1) return "it is empty: fill it in, or remove it";
  return `give ${issue.exact ? "exactly" : "at least"} ${size} items`;
}

function faultInUnion(issue: z.core.$ZodIssueInvalidUnion, path: Path): Fault {
  const { input, errors, message } = issue;
  if (errors.length === 0) return { path, fix: "use run, controller or docs" };
  // The message of a choice of forms is the first key of each.
  const verbs = message.split(",");
  if (verbs.length !== errors.length) return faultOf(errors[Array.isArray(input) ? 1 : 0]!, path);
  const keys = Object.keys(isRecord(input) ? input : {});
  const index = verbs.indexOf(keys.find(key => verbs.includes(key)) ?? "");
  if (index >= 0) return faultOf(errors[index]!, path);
  const meant = keys[0] && nearest(keys[0], verbs);
  const fix = meant
    ? `did you mean ${meant}?`
    : `write it as a key and a value, where the key is one of ${verbs.join(", ")}`;
  return { path: [...path, ...keys.slice(0, 1)], fix };
}

/** Such a rule would match nothing, and another would judge in its place without a word. */
function misnamedKind(file: unknown): Fault | undefined {
  for (const [index, rule] of listAt(file, "rules").entries()) {
    const fix = kindsFix(textAt(rule, "kinds") ?? "");
    if (fix) return { path: ["rules", index, "kinds"], fix };
  }
  return undefined;
}

function kindsFix(kinds: string): string | undefined {
  const [names = "", ...labels] = kinds.split(".");
  const instead = "a built-in kind takes no rule: give its target a for or failOn test";
  if (labels.length === 0) return kinds && `add the group, like Database.example.com (${instead})`;
  if (isBuiltIn(labels.join("."))) return instead;
  return /(^|,)[a-z0-9]+s(,|$)/.test(names)
    ? "write the kind as its objects do, like Database.example.com, and not the CRD's name"
    : undefined;
}

function repeatedKind({ rules }: RulesFile, beside: Project[]): Fault | undefined {
  const seen = new Map(
    beside.flatMap(file =>
      file.rules.flatMap(keysOf).map(key => [key.toLowerCase(), ` in ${file.project}`]),
    ),
  );
  for (const [index, rule] of rules.entries()) {
    for (const kind of keysOf(rule)) {
      const key = kind.toLowerCase();
      const fix = `${clip(kind)} has a rule already${seen.get(key)}: keep one`;
      if (seen.has(key)) return { path: ["rules", index, "kinds"], fix };
      seen.set(key, "");
    }
  }
  return undefined;
}

function unknownName(project: Project): Fault | undefined {
  for (const [index, rule] of project.rules.entries()) {
    try {
      compileRule(rule, project);
    } catch (error) {
      if (!(error instanceof UnknownName)) throw error;
      return {
        path: ["rules", index, ...(pathToName(rule, error.wanted) ?? [])],
        fix: error.message,
      };
    }
  }
  return undefined;
}

function pathToName(value: unknown, name: string): Path | undefined {
  if (at(value, "named") === name) return ["named"];
  for (const [key, inner] of Object.entries(typeof value === "object" ? (value ?? {}) : {})) {
    const rest = pathToName(inner, name);
    if (rest) return [Array.isArray(value) ? Number(key) : key, ...rest];
  }
  return undefined;
}
