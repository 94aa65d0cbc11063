// The field reference, from the schema in the CRD.
import { waitRequestCrd } from "../capabilities/api/crd";
import { at } from "../capabilities/base/json";
import { DURATION_PATTERN } from "../capabilities/expr/duration";
import { TARGET_TYPE_NAMES, type TargetTypeName } from "../capabilities/targets/registry";
import { literal, table } from "./markdown";

interface Schema {
  type?: string;
  format?: string;
  description?: string;
  default?: unknown;
  enum?: string[];
  pattern?: string;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema;
  items?: Schema;
  "x-kubernetes-int-or-string"?: boolean;
  "x-kubernetes-validations"?: { rule: string; message: string }[];
}

const INTRO = `<!-- Generated from the schema in capabilities/ by \`make generate\`. Do not edit. -->

# Field reference

\`\`\`sh
kubectl explain wr.spec.targets.http   # the same text, from a cluster
\`\`\`

Every field of a WaitRequest, \`waitrequest.dev/v1alpha1\`. A field inside an optional object is required only
if that object is set. A duration is written like \`90s\`, \`1h30m\` or \`2d\`. [Limits](limits.md) has the limits
on a request as a whole.
`;

const PAGES: Record<TargetTypeName, string> = {
  resource: "resources.md",
  eks: "eks.md",
  azureVM: "azure.md",
  exec: "pods.md",
  file: "pods.md",
  http: "probes.md#http",
  tcp: "probes.md#tcp",
  dns: "probes.md#dns",
  grpc: "probes.md#grpc",
  postgres: "databases.md",
  mysql: "databases.md",
  redis: "databases.md#redis",
  prometheus: "metrics.md",
  dryRun: "dry-run.md",
  job: "job.md",
  time: "time.md",
};

const PATTERN_NAMES: Record<string, string> = {
  "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$": "a DNS label",
  "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$": "a DNS subdomain",
};

/** Inside `targets` the schema has no defaults, so a description states its own. */
const STATED_DEFAULT = / ?Default: (.*?)\.(?= |$)/;
const INT32_MAX = 2 ** 31 - 1;

function rulesOf(schema: Schema): string[] {
  return (schema["x-kubernetes-validations"] ?? [])
    .filter(({ rule }) => !rule.includes(DURATION_PATTERN))
    .map(({ message }) => `Rule: ${message}.`);
}

function typeOf(schema: Schema): string {
  if (schema.items) return `list of ${typeOf(schema.items)}s`;
  if (schema.additionalProperties) return `map of ${typeOf(schema.additionalProperties)}s`;
  if (schema.format === "date-time") return "time";
  if (schema["x-kubernetes-validations"]?.some(({ rule }) => rule.includes(DURATION_PATTERN)))
    return "duration";
  return schema["x-kubernetes-int-or-string"] ? "integer or string" : schema.type!;
}

function range(least: number | undefined, most: number | undefined, unit = ""): string[] {
  const [from, to] = [least, most].map(bound => bound?.toLocaleString("en"));
  if (from && to) return [`${from} to ${to}${unit}`];
  if (to) return [`up to ${to}${unit}`];
  return from ? [`at least ${from}${unit}`] : [];
}

function limitsOf(schema: Schema): string[] {
  const { pattern, maximum } = schema;
  const inner = schema.items ?? schema.additionalProperties;
  const each = inner ? limitsOf(inner).join(", ") : "";
  return [
    ...(schema.enum ? [schema.enum.map(choice => `\`${choice}\``).join(", ")] : []),
    ...range(schema.minimum, maximum === INT32_MAX ? undefined : maximum),
    ...range(schema.minLength, schema.maxLength, " characters"),
    ...range(schema.minItems, schema.maxItems, " items"),
    ...(pattern ? [PATTERN_NAMES[pattern] ?? `matches \`${pattern}\``] : []),
    ...(each ? [`each: ${each}`] : []),
  ];
}

function row(path: string, schema: Schema, required: boolean): string[] {
  const { description = "" } = schema;
  const stated = literal(STATED_DEFAULT.exec(description)?.[1] ?? "");
  const fallback = schema.default === undefined ? stated : `\`${String(schema.default)}\``;
  return [
    `\`${path}\``,
    typeOf(schema),
    required ? "required" : fallback,
    limitsOf(schema).join("; "),
    literal([description.replace(STATED_DEFAULT, ""), ...rulesOf(schema)].join(" ").trim()),
  ];
}

/** The fields in `apart` have sections of their own. */
function rows(parent: Schema, prefix: string, apart: string[] = []): string[][] {
  return Object.entries(parent.properties ?? {}).flatMap(([name, field]) => {
    const path = prefix + name;
    const own = row(path, field, parent.required?.includes(name) ?? false);
    if (apart.includes(name)) return [own.with(0, `[${own[0]}](#${name.toLowerCase()})`)];
    return [own, ...(field.items ? rows(field.items, `${path}[].`) : rows(field, `${path}.`))];
  });
}

function section(title: string, schema: Schema, page: string, apart?: string[]): string {
  const about = [schema.description, ...rulesOf(schema)].filter(Boolean).join(" ");
  const fields = table(
    ["Field", "Type", "Default", "Limits", "Description"],
    rows(schema, "", apart),
  );
  return `## ${title}\n\n${literal(about)} [How it works](${page}).\n\n${fields}\n`;
}

export function referencePage(): string {
  const [version] = at(waitRequestCrd(), "spec", "versions") as unknown[];
  const root = at(version, "schema", "openAPIV3Schema") as Schema;
  const { spec, status } = root.properties as { spec: Schema; status: Schema };
  const target = spec.properties!.targets!.items!;
  const entry = { ...target, description: "One entry of spec.targets." };
  return [
    INTRO,
    section("spec", spec, "api.md", ["targets"]),
    section("targets", entry, "api.md#targets", TARGET_TYPE_NAMES),
    ...TARGET_TYPE_NAMES.map(name => section(name, target.properties![name]!, PAGES[name])),
    section("status", status, "status.md"),
  ].join("\n");
}
