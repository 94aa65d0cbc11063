// Judges an object that comes from a file or a program, and not from a cluster.
import { isRecord, textAt } from "../base/json";
import { errorText, plainText } from "../base/text";
import { parseFailTest, parseFieldTest, parseGoal } from "../expr/goal";
import { definitionOf, kindDefinedBy, type KindDefinition } from "./definition";
import { asOf, withExpiry } from "./expiry";
import { explain } from "./explain";
import { kindOf } from "./identity";
import type { Tests } from "./object";
import { pending, type Result } from "./result";

export interface Judgement extends Result {
  kind: string;
  namespace?: string;
  name: string;
  rule?: string;
  check?: string;
}

interface TestTexts {
  for?: string;
  when?: readonly string[];
  failOn?: readonly string[];
}

/** An error starts with what `nameOf` calls the field. */
export function parseTests(texts: TestTexts, nameOf: (field: string) => string): Tests {
  function parsed<Test>(field: string, text: string, parse: (text: string) => Test): Test {
    try {
      return parse(text);
    } catch (error) {
      throw new TypeError(`${nameOf(field)}: ${errorText(error)}`, { cause: error });
    }
  }
  return {
    when: texts.when?.map(text => parsed("when", text, parseFieldTest)),
    goal: parsed("for", texts.for ?? "ready", parseGoal),
    failOn: (texts.failOn ?? []).map(text => parsed("failOn", text, parseFailTest)),
    named: true,
    ignoreGeneration: false,
  };
}

export function judgementOf(
  object: unknown,
  tests: Tests,
  { crds, explained }: { crds: Map<string, unknown>; explained?: boolean },
): Judgement {
  if (!isRecord(object))
    return about(object, pending("NotAnObject", "this item of the list is not an object"));
  const current = asOf(object, Date.now());
  const { result, rule, check } = explain(current, {
    ...tests,
    definition: definitionFor(object, crds),
  });
  const why = { rule: plainText(rule), check: check && plainText(check) };
  return { ...about(object, withExpiry(result, current)), ...(explained && why) };
}

/** The CustomResourceDefinitions among `objects`, by the `Kind.group` that each defines. */
export function crdsAmong(objects: readonly unknown[]): [string, unknown][] {
  return objects
    .filter(object => kindOf(object) === "CustomResourceDefinition.apiextensions.k8s.io")
    .map(crd => [kindDefinedBy(crd), crd]);
}

function definitionFor(object: unknown, crds: Map<string, unknown>): KindDefinition | undefined {
  const crd = crds.get(kindOf(object));
  return crd ? definitionOf(crd, textAt(object, "apiVersion")?.split("/")[1] ?? "") : undefined;
}

function about(object: unknown, { state, reason, message }: Result): Judgement {
  const field = (...path: string[]): string => plainText(textAt(object, ...path) ?? "");
  return {
    kind: field("kind"),
    namespace: field("metadata", "namespace") || undefined,
    name: field("metadata", "name"),
    state,
    reason: plainText(reason),
    message: plainText(message),
  };
}
