// The format of a rules file, which docs/add-a-rule.md explains. Import only its types where zod
// is not needed.
import * as z from "zod";
import { errorText } from "../../base/text";
import { compileCel } from "../../expr/cel";

const matching = (pattern: RegExp, form: string): z.ZodString =>
  z.string().regex(pattern, `write it like ${form}`);
const some = <Item extends z.ZodType>(item: Item): z.ZodType<z.infer<Item> | z.infer<Item>[]> =>
  z.union([item, z.array(item).min(1)]);

const text = z.string().min(1);
const path = matching(/^[\w$-]+(\.[\w$-]+)*$/, "status.phase, with no braces and no index");
const type = matching(/^[^\s=,]+$/, "Ready, or [Ready, Synced]");
const state = matching(/^[^\s=,]+(=\w+)?$/, "Stalled, or Ready=False");
const values = some(z.union([text, z.number(), z.boolean()]));
const reasons = some(text).optional();
const pair = z.array(path).length(2);
const cel = text.superRefine((source, context) => {
  try {
    compileCel(source, ["metadata", "spec", "status"]);
  } catch (error) {
    const message = `bad CEL: ${errorText(error)}; write it like status.shards == spec.shards`;
    context.addIssue({ code: "custom", message });
  }
});

function form<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const fix = `it does not belong here: use ${Object.keys(shape).join(", ")}, or start a new item`;
  return z.strictObject(shape, {
    error: ({ code }) => (code === "unrecognized_keys" ? fix : undefined),
  });
}

const LEAVES = {
  is: form({ is: some(type), reasons }),
  isIfPresent: form({ isIfPresent: some(type), reasons }),
  isFirstOf: form({ isFirstOf: z.array(type).min(2) }),
  isNot: form({ isNot: some(type) }),
  reasonIs: form({ reasonIs: type, reasons: some(text) }),
  heldBy: form({ heldBy: state, reasons }),
  failsOn: form({ failsOn: state, reasons }),
  field: form({ field: path, in: values.optional() }),
  fieldIfSet: form({ fieldIfSet: path, in: values }),
  fieldNot: form({ fieldNot: path, in: values.optional() }),
  failsAt: form({ failsAt: path, in: values.optional() }),
  ends: form({ ends: path, in: values, fails: values }),
  same: form({ same: pair }),
  sameIfSet: form({ sameIfSet: pair }),
  hasEntries: form({ hasEntries: path }),
  counts: form({ counts: some(path), wanted: path }),
  countsIfSet: form({ countsIfSet: path, wanted: path }),
  atLeast: form({ atLeast: path, wanted: z.union([path, z.number()]) }),
  totals: form({ totals: path, of: path, key: text, unset: z.number().optional() }),
  observedAt: form({ observedAt: path }),
  handled: form({ handled: text, at: path }),
  noRequest: form({ noRequest: text, in: some(text).optional() }),
  pausedBy: form({ pausedBy: path, in: values.optional() }),
  pausedByAnnotation: form({ pausedByAnnotation: text, value: text.optional() }),
  pausedByLabel: form({ pausedByLabel: text, value: text.optional() }),
  reportedElsewhere: form({ reportedElsewhere: text }),
  cel: form({ cel, message: text }),
  named: form({ named: text }),
};

const TESTS = {
  has: form({ has: path, in: values.optional() }),
  shows: form({ shows: state, reasons }),
  publishes: form({ publishes: type }),
  annotated: form({ annotated: text, value: text }),
  named: LEAVES.named,
};

export type Leaves = { [Verb in keyof typeof LEAVES]: z.infer<(typeof LEAVES)[Verb]> };
/** A check that holds no other. */
export type Leaf = Leaves[keyof Leaves];

export type TestData =
  | z.infer<(typeof TESTS)[keyof typeof TESTS]>
  | { anyOf: TestData[] }
  | { allOf: TestData[] }
  | { not: TestData };

export type CheckData =
  | Leaf
  | { all: CheckData[] }
  | { when: TestData; then?: CheckData[]; else?: CheckData[] }
  | { explained: string | string[]; checks: CheckData[] }
  | { within: string; checks: CheckData[] }
  | { each: string; checks: CheckData[] }
  | { eachIfAny: string; checks: CheckData[] }
  | { eachValue: string; checks: CheckData[] };

/** The first key of each form says which it is. */
function oneOf(forms: z.ZodObject[]): z.ZodType {
  return z.union(forms, { error: () => forms.map(({ shape }) => Object.keys(shape)[0]).join() });
}

const test: z.ZodType = z
  .lazy(() =>
    oneOf([
      ...Object.values(TESTS),
      form({ anyOf: z.array(test).min(1) }),
      form({ allOf: z.array(test).min(1) }),
      form({ not: test }),
    ]),
  )
  .meta({ id: "test" });

const check = z
  .lazy((): z.ZodType => {
    const checks = z.array(check).min(1);
    return oneOf([
      ...Object.values(LEAVES),
      form({ all: checks }),
      form({ when: test, then: checks.optional(), else: checks.optional() }).refine(
        branches => branches.then ?? branches.else,
        "add then, else or both",
      ),
      form({ explained: some(path), checks }),
      form({ within: text, checks }),
      form({ each: path, checks }),
      form({ eachIfAny: path, checks }),
      form({ eachValue: path, checks }),
    ]);
  })
  .meta({ id: "check" }) as z.ZodType<CheckData>;

const source = { repository: matching(/^[\w.-]+(\/[\w.-]+)+$/, "kedacore/keda"), path: text };
const commit = matching(/^[0-9a-f]{7,40}$/, '"4f2a9c1e07", in quotes');

const evidence = z.discriminatedUnion("level", [
  form({ level: z.literal("run"), ...source, commit: commit.optional() }),
  form({ level: z.literal("controller"), ...source, commit }),
  form({ level: z.literal("docs"), ...source }).partial({ repository: true, path: true }),
]);

const DEFAULTS =
  "status|contradictions|generation|observedGeneration|paused|otherStamps|counts|versions|errors";

const waiver = z
  .string()
  .regex(
    new RegExp(`^(${DEFAULTS}|condition=[^\\s=]+|status(\\.[\\w$-]+)+)$`),
    `use condition=Type, a path such as status.phase, or one of ${DEFAULTS.replaceAll("|", ", ")}`,
  );

const rule = form({
  kinds: matching(
    /^(\*\*?|[A-Za-z]\w*(,[A-Za-z]\w*)*(\.\*\*)?)(\.[a-z0-9-]+){2,}$/,
    "Database.example.com, Database,Replica.example.com or *.example.com",
  ).describe("Kind.group. *.group is a whole group, and **.domain also the groups below it."),
  evidence: evidence.optional().describe("What the rule rests on."),
  stamps: z
    .array(check)
    .optional()
    .describe("How the status shows that it is about an earlier spec."),
  checks: z
    .array(check)
    .describe("The first that objects gives the verdict. With none, the kind is plain data."),
  waives: z
    .record(waiver, z.string("give the reason, as text").min(1))
    .optional()
    .describe("The defaults that do not apply, each with the reason."),
});

export const rulesFileSchema = form({
  project: text.optional().describe("The name that explanations show."),
  shared: z.array(z.unknown()).optional().describe("A place for YAML anchors. It is not read."),
  rules: z.array(rule),
}).meta({ title: "WaitRequest rules" });

export type RuleData = z.infer<typeof rule>;
export type RulesFile = z.infer<typeof rulesFileSchema>;
export type Evidence = z.infer<typeof evidence>;

export function rulesJsonSchema(): object {
  return z.toJSONSchema(rulesFileSchema, { target: "draft-7", io: "input" });
}
