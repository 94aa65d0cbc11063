import * as z from "zod";
import { fieldSelectorProblem } from "../../expr/field-selector";
import { parseFailTest, parseFieldTest, parseGoal } from "../../expr/goal";
import { selectorProblems } from "../../expr/selector";
import { labelSelector } from "../../expr/selector-schema";
import {
  exactlyOne,
  exactlyOneRule,
  problemIf,
  rules,
  syntaxProblems,
  under,
} from "../shared/fields";
import { clusterSchema } from "../remote/schema";
import type { FieldError } from "../target";
import { nameProblem } from "./names";

export const MOST_NAMES = 1_000;
const MOST_EXPRESSION_BYTES = 4_096;

const DELETE = /^deleted?$/i;
const PICKERS = ["name", "names", "selector", "all"];

const objectName = z
  .string()
  .min(1)
  .max(253)
  .regex(/^[^/%]+$/);

export const resourceSchema = z
  .object({
    kind: z
      .string()
      .max(320)
      .regex(/^[A-Za-z][-A-Za-z0-9.]*$/)
      .describe("Whatever kubectl takes, in any case: Deployment, deploy, deployments.apps."),
    apiVersion: z
      .string()
      .max(320)
      .regex(/^([a-z0-9][-a-z0-9.]*\/)?[a-z][-a-z0-9]*$/)
      .optional()
      .describe("Default: the server's preferred version."),
    namespace: z
      .string()
      .max(63)
      .regex(/^([*]|[a-z0-9]([-a-z0-9]*[a-z0-9])?)$/)
      .optional()
      .describe(
        'Default: the request\'s. "*" for all, with selector or all. Ignored for cluster-scoped kinds.',
      ),
    cluster: clusterSchema.optional(),
    name: objectName.optional().describe("One object."),
    names: z
      .array(objectName)
      .min(1)
      .max(MOST_NAMES)
      .optional()
      .describe("Several objects. One that is missing counts as Pending."),
    selector: labelSelector
      .optional()
      .describe("The objects with these labels. They may come and go during the wait."),
    all: z.boolean().optional().describe("true: every object of the kind in the namespace."),
    fieldSelector: z
      .string()
      .min(1)
      .max(MOST_EXPRESSION_BYTES)
      .optional()
      .describe("Narrows selector or all, as in kubectl: spec.nodeName=node-1."),
    minCount: z
      .int32()
      .min(0)
      .optional()
      .describe("With selector or all: fewer matches is Pending. 0 lets none pass. Default: 1."),
    atLeast: z.union([z.int32(), z.string()]).optional().meta({
      description:
        'How many of the set must be met: a number, or a percentage like "80%", rounded up. Default: all.',
      "x-kubernetes-int-or-string": true,
    }),
    when: z
      .array(z.string().max(MOST_EXPRESSION_BYTES))
      .max(16)
      .optional()
      .describe(
        "Tests that say which version of the object is meant: condition=, jsonpath= or cel=. Until all hold, neither for nor failOn is tried.",
      ),
    for: z
      .string()
      .max(MOST_EXPRESSION_BYTES)
      .optional()
      .describe(
        "The goal: ready, available, create, delete, condition=Type[=Status], jsonpath={path}[=value] or cel=expression. Default: ready.",
      ),
    failOn: z
      .array(z.string().max(MOST_EXPRESSION_BYTES))
      .max(16)
      .optional()
      .describe(
        "Tests that fail the object at once, and outrank for: condition=, jsonpath=, cel=, delete, stuck, or stuck=2m for any root cause that stands for that long.",
      ),
    ignoreGeneration: z
      .boolean()
      .optional()
      .describe(
        "Skip the stale-status check, for controllers that never advance observedGeneration.",
      ),
  })
  .meta({
    description: "Any Kubernetes object, or a set of them.",
    ...rules(exactlyOneRule(PICKERS)),
  });

/** What only a wait in the caller's own process can ask for. */
interface LocalFields {
  /** The kubeconfig's context that it is looked for in. It only goes into its name. */
  context?: string;
  /** Field tests that must hold on the same version as `for`. */
  alsoFor?: string[];
  /** With `for: delete`: it must be seen to exist first. */
  mustAppear?: boolean;
  /** A name that does not exist counts as met. */
  ifPresent?: boolean;
  /** By name. An object counts only once the cluster holds what its manifest says. */
  manifests?: ReadonlyMap<string, unknown>;
}

/** What `withRelease` adds. */
interface Filled {
  release?: string;
}

export type ResourceSpec = z.infer<typeof resourceSchema> & LocalFields & Filled;

/** The objects asked for by name. Undefined for a live set. */
export function namesOf(spec: ResourceSpec): string[] | undefined {
  return spec.name === undefined ? spec.names : [spec.name];
}

export function resourceProblems(spec: ResourceSpec): FieldError[] {
  const names = namesOf(spec);
  return [
    ...exactlyOne(spec, PICKERS),
    ...problemIf(spec.all === false, "all", "must be true; leave it out otherwise"),
    ...problemIf(names && new Set(names).size < names.length, "names", "lists a name twice"),
    ...nameProblems(spec),
    ...fieldSelectorProblems(spec),
    ...whenProblems(spec),
    ...problemIf(names && spec.namespace === "*", "namespace", '"*" needs selector or all'),
    ...problemIf(names && spec.minCount !== undefined, "minCount", "needs selector or all"),
    ...under("selector", spec.selector ? selectorProblems(spec.selector) : []),
    ...atLeastProblems(spec.atLeast, names),
    ...expressionProblems("for", spec.for ?? "ready", parseGoal),
    ...(spec.failOn ?? []).flatMap((text, index) => [
      ...expressionProblems(`failOn[${index}]`, text, parseFailTest),
      ...problemIf(
        DELETE.test(text) && DELETE.test(spec.for ?? ""),
        `failOn[${index}]`,
        "delete is also the goal; remove one of them",
      ),
    ]),
  ];
}

function nameProblems(spec: ResourceSpec): FieldError[] {
  return (namesOf(spec) ?? []).flatMap((name, index) => {
    const problem = nameProblem(spec, name);
    return problemIf(problem, spec.names ? `names[${index}]` : "name", problem ?? "");
  });
}

function fieldSelectorProblems(spec: ResourceSpec): FieldError[] {
  if (spec.fieldSelector === undefined) return [];
  const narrowsASet = spec.selector ?? spec.all;
  const problem = narrowsASet
    ? fieldSelectorProblem(spec.fieldSelector)
    : "needs selector or all: true";
  return problemIf(problem, "fieldSelector", problem ?? "");
}

function whenProblems({ when = [], for: goal = "" }: ResourceSpec): FieldError[] {
  return [
    ...problemIf(
      when.length > 0 && DELETE.test(goal),
      "when",
      "does not go with for: delete; remove one of them",
    ),
    ...when.flatMap((text, index) => expressionProblems(`when[${index}]`, text, parseFieldTest)),
  ];
}

function expressionProblems(
  field: string,
  text: string,
  parse: (text: string) => unknown,
): FieldError[] {
  if (Buffer.byteLength(text) <= MOST_EXPRESSION_BYTES) {
    return syntaxProblems(field, () => parse(text));
  }
  return [{ field, message: `is over the limit of ${MOST_EXPRESSION_BYTES} bytes (4 KiB)` }];
}

function atLeastProblems(atLeast: ResourceSpec["atLeast"], names?: string[]): FieldError[] {
  if (atLeast === undefined) return [];
  if (!/^([1-9]\d{0,8}|([1-9]\d?|100)%)$/.test(String(atLeast))) {
    const message = 'must be a number from 1, or a percentage from "1%" to "100%"';
    return [{ field: "atLeast", message }];
  }
  const tooMany = names && Number(atLeast) > names.length;
  return problemIf(tooMany, "atLeast", `is more than the ${names?.length} named`);
}
