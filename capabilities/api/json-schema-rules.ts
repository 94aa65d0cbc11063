// The checks of each target type's `problems` that a JSON Schema can also make.
import { DURATION_PATTERN } from "../expr/duration";
import { POWER_STATES } from "../targets/azure/schema";
import { GOALS } from "../targets/eks/schema";

export type Schema = Record<string, unknown>;

export function isSet(field: string, as: Schema = { not: { type: "null" } }): Schema {
  return { required: [field], properties: { [field]: as } };
}

function anySet(...fields: string[]): Schema {
  return { anyOf: fields.map(field => isSet(field)) };
}

function never(...together: Schema[]): Schema {
  return { not: { allOf: together } };
}

/** JSON Schema has no flag for this. */
function anyCase(words: string[]): string {
  const spelt = words
    .join("|")
    .replace(/[a-z]/gi, it => `[${it.toUpperCase()}${it.toLowerCase()}]`);
  return `(${spelt})`;
}

function oneOfWords(...words: string[]): string {
  return `^${anyCase([...new Set(words)])}$`;
}

function text(pattern: string): Schema {
  return { type: "string", pattern };
}

const FIELD_TEST = `^${anyCase(["condition"])}=[^=]|^${anyCase(["jsonpath", "cel"])}=[\\s\\S]`;
const DELETE = ["delete", "deleted"];
const DELETES = text(oneOfWords(...DELETE));
const NAMED = anySet("name", "names");
const FILLED_LIST = { type: "array", minItems: 1 };

const LABEL_NAME = "[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?";
const LABEL_KEY = { pattern: `^([a-z0-9]([-a-z0-9.]*[a-z0-9])?/)?${LABEL_NAME}$` };
const LABEL_VALUE = { pattern: `^(${LABEL_NAME})?$` };

const COPIES = { type: "object", ...isSet("copyFrom") };

/** By the field's path, which for a target starts at its type. */
// prettier-ignore
export const FURTHER_RULES: [where: RegExp, rule: Schema][] = [
  [/^metadata$/, anySet("name", "generateName")],
  [/^spec$/, never(isSet("mode", { const: "Continuous" }), { anyOf: [isSet("ttlSecondsAfterFinished"), isSet("targets", { contains: isSet("file", COPIES) })] })],
  [/^spec$/, { if: { allOf: [isSet("mode", { const: "Continuous" }), isSet("targets", { contains: isSet("job") })] }, then: isSet("release") }],
  [/^spec$/, { if: isSet("closeAfter", text("[1-9]")), then: isSet("mode", { const: "Continuous" }) }],

  [/^metadata\.labels$|\.matchLabels$/, { propertyNames: LABEL_KEY, additionalProperties: LABEL_VALUE }],
  [/\.selector$/, { anyOf: [isSet("matchLabels", { type: "object", minProperties: 1 }), isSet("matchExpressions", FILLED_LIST)] }],
  [/\.matchExpressions\[\]$/, { if: isSet("operator", { enum: ["In", "NotIn"] }), then: isSet("values", FILLED_LIST), else: never(isSet("values", FILLED_LIST)) }],
  [/\.matchExpressions\[\]\.key$/, LABEL_KEY],
  [/\.matchExpressions\[\]\.values\[\]$/, LABEL_VALUE],

  [/^resource$/, never(NAMED, { anyOf: [anySet("minCount", "fieldSelector"), isSet("namespace", { const: "*" })] })],
  [/^resource$/, never(isSet("for", DELETES), { anyOf: [isSet("when", FILLED_LIST), isSet("failOn", { type: "array", contains: DELETES })] })],
  [/^resource\.all$/, { const: true }],
  [/^(resource|azureVM)\.names$/, { uniqueItems: true }],
  [/^resource\.atLeast$/, { minimum: 1, pattern: "^([1-9][0-9]{0,8}|([1-9][0-9]?|100)%)$" }],
  [/^resource\.for$/, { pattern: `${oneOfWords("ready", "create", "exists", ...DELETE)}|^available$|${FIELD_TEST}` }],
  [/^resource\.failOn\[\]$/, { pattern: `${oneOfWords("stuck", ...DELETE)}|^${anyCase(["stuck"])}=${DURATION_PATTERN.slice(1)}|${FIELD_TEST}` }],
  [/^resource\.when\[\]$/, { pattern: FIELD_TEST }],

  [/^spec\.targets\[\]$/, { if: isSet("failureThreshold"), then: { anyOf: [isSet("prometheus"), isSet("http", { type: "object", ...isSet("failOn") }), isSet("resource", { type: "object", ...isSet("failOn", FILLED_LIST) })] } }],
  [/^stableFor$|^spec\.closeAfter$/, { pattern: DURATION_PATTERN }],
  [/^time$/, { if: isSet("after"), then: never(anySet("from", "until", "days", "timeZone")), else: { allOf: [isSet("from"), isSet("until")] } }],
  [/^time\.(from|until)$/, { pattern: "^[0-2]?[0-9]:[0-5][0-9]$" }],
  [/^dryRun\.object$/, { required: ["apiVersion", "kind", "metadata"] }],

  [/^eks$/, never(isSet("nodegroup"), isSet("addon"))],
  [/^eks$/, never(isSet("version"), isSet("for", DELETES))],
  [/^eks\.for$/, { pattern: oneOfWords(...Object.values(GOALS).flat(), ...DELETE) }],
  [/^azureVM\.for$/, { pattern: oneOfWords(...POWER_STATES, ...DELETE) }],

  [/^file$/, never(isSet("sha256"), isSet("copyFrom", { type: "object", not: isSet("key") }))],
  [/^file\.path$/, { pattern: "^/" }],
  [/^(http|prometheus)\.url$/, { pattern: `^\\s*${anyCase(["http", "https"])}:` }],
  [/^http$/, never(isSet("method", { const: "HEAD" }), anySet("body", "bodyContains", "cel", "failOn"))],
  [/^(http|prometheus|tcp|grpc)$/, never(isSet("insecureSkipVerify", { const: true }), anySet("clientCertSecret", "headersSecret", "headersFrom", "basicAuth", "caConfigMap", "caSecret"))],
  [/^(http|prometheus|tcp|grpc)$/, never(isSet("caConfigMap"), isSet("caSecret"))],
  [/^(tcp|grpc)$/, { if: { anyOf: [anySet("caConfigMap", "caSecret", "serverName", "clientCertSecret"), isSet("insecureSkipVerify", { const: true })] }, then: isSet("tls", { const: true }) }],
  [/^(http|prometheus)\.basicAuth$/, { oneOf: [isSet("user"), isSet("userFrom")] }],
  [/^(http|prometheus)\.headers(From)?$/, { maxProperties: 32, propertyNames: { pattern: "^[-A-Za-z0-9_!#$%&'*+.^`|~]+$" } }],
  [/^(tcp|grpc)\.address$/, { pattern: "^([-A-Za-z0-9_.]+|\\[[0-9A-Fa-f:.]+\\]):[0-9]{1,5}$" }],
  [/^prometheus$/, anySet("min", "max")],
  [/^dns\.name$/, { pattern: "^[-A-Za-z0-9_.]+$" }],
];
