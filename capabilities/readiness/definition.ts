import { at, isRecord, listAt, textAt } from "../base/json";
import { parseAlarm, parseFieldTest, type FieldTest } from "../expr/goal";
import { SyntaxProblem } from "../expr/syntax";
import { nameOf } from "./identity";

export const READY_ANNOTATION = "waitrequest.dev/ready";
export const FAILED_ANNOTATION = "waitrequest.dev/failed";

/** What the cluster says of a kind, in discovery and in its CustomResourceDefinition. */
export interface KindDefinition {
  /** Objects of this kind can never have a status, so existing is all they can do. */
  statusless?: boolean;
  /** The CRD's name. */
  crd?: string;
  ready?: FieldTest;
  failed?: FieldTest;
  /** Why one of the two annotations does not parse. */
  problem?: string;
}

export function definitionOf(crd: unknown, version: string): KindDefinition {
  const definition = { crd: nameOf(crd), statusless: declaresNoStatus(crd, version) };
  try {
    const ready = testIn(crd, READY_ANNOTATION, parseFieldTest);
    const failed = testIn(crd, FAILED_ANNOTATION, parseAlarm);
    return { ...definition, ready, failed };
  } catch (error) {
    if (error instanceof SyntaxProblem) return { ...definition, problem: error.message };
    throw error;
  }
}

/** `Kind.group`, as `kindOf` gives it for an object of that kind. */
export function kindDefinedBy(crd: unknown): string {
  return `${textAt(crd, "spec", "names", "kind")}.${textAt(crd, "spec", "group")}`;
}

function testIn(
  crd: unknown,
  annotation: string,
  parse: (text: string) => FieldTest,
): FieldTest | undefined {
  const value = at(crd, "metadata", "annotations", annotation);
  if (value === undefined) return undefined;
  try {
    // A YAML block scalar ends with a newline.
    return parse(String(value).trim());
  } catch (error) {
    if (!(error instanceof SyntaxProblem)) throw error;
    throw new SyntaxProblem(`annotation ${annotation} of CRD ${nameOf(crd)}: ${error.message}`);
  }
}

/**
 * The API server prunes what the schema does not declare. Generators give a kind that nobody
 * reports on a `status` with no fields.
 */
function declaresNoStatus(crd: unknown, version: string): boolean {
  const served = listAt(crd, "spec", "versions").find(entry => textAt(entry, "name") === version);
  const schema = at(served, "schema", "openAPIV3Schema");
  if (!isRecord(schema) || at(crd, "spec", "preserveUnknownFields")) return false;
  const status = at(schema, "properties", "status");
  return status === undefined ? !isOpen(schema) : isEmptyObject(status);
}

function isOpen(schema: unknown): boolean {
  return ["x-kubernetes-preserve-unknown-fields", "additionalProperties"].some(key =>
    at(schema, key),
  );
}

function isEmptyObject(schema: unknown): boolean {
  const fields = Object.keys(at(schema, "properties") ?? {});
  return textAt(schema, "type") === "object" && fields.length === 0 && !isOpen(schema);
}
