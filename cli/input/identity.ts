// What every manifest needs, whatever its kind.
import { API_VERSION, WAIT_REQUESTS } from "../../capabilities/api/wait-request";
import { notText } from "../../capabilities/api/wording";
import { at, isRecord, textAt } from "../../capabilities/base/json";
import { nearest } from "../../capabilities/base/nearest";
import { plainText, quote } from "../../capabilities/base/text";
import { groupOf, isBuiltIn } from "../../capabilities/kube/kinds";
import { problemIf } from "../../capabilities/targets/shared/fields";
import type { FieldError } from "../../capabilities/targets/target";

/** Also with a slip in its apiVersion or its kind. Another project may have a kind of the same name. */
export function isMeantAsRequest(object: unknown): boolean {
  const group = groupOf(textAt(object, "apiVersion") ?? "");
  if (group === WAIT_REQUESTS.group) return true;
  if (!nearest(textAt(object, "kind") ?? "", [WAIT_REQUESTS.kind])) return false;
  const hasTargets = at(object, "spec", "targets") !== undefined;
  return hasTargets || isBuiltIn(group) || /wait-?request/i.test(group);
}

export function requestTypeProblems(object: unknown): FieldError[] {
  return Object.entries({ apiVersion: API_VERSION, kind: WAIT_REQUESTS.kind }).flatMap(
    ([field, wanted]) => {
      const given = textAt(object, field);
      const fault = given === undefined ? "is missing" : `${quote(given)} is not known`;
      return problemIf(given !== wanted, field, `${fault}: write ${wanted}`);
    },
  );
}

export function typeProblems(object: unknown): FieldError[] {
  if (isMeantAsRequest(object)) return requestTypeProblems(object);
  const missing = ["apiVersion", "kind"].filter(field => !textAt(object, field));
  if (missing.length === 0) return kindProblems(textAt(object, "kind")!);
  const slips = missing.flatMap(field => slipsFor(object, field, ""));
  const fix = isKustomization(object) ? "; for a kustomization, use -k" : "";
  const message = `the object needs an apiVersion and a kind${fix}`;
  return slips.length > 0 ? slips : [{ field: "", message }];
}

/** A kind that is not served is awaited, since its CRD may come. No CRD can bring one of these. */
function kindProblems(kind: string): FieldError[] {
  // `quote` would drop the space at an end that is the fault.
  const message = `${plainText(JSON.stringify(kind), 80)} cannot be a kind: use plain letters and digits, like Deployment`;
  return problemIf(!/^[a-z][a-z\d-]*(\.[a-z\d-]+)*$/i.test(kind), "kind", message);
}

export function nameProblems(object: unknown): FieldError[] {
  const metadata = at(object, "metadata");
  const given = ["name", "generateName", "namespace"].flatMap(key => {
    const [field, value] = [`metadata.${key}`, at(metadata, key) ?? ""];
    if (typeof value !== "string") return [{ field, message: notText(value) }];
    // These would change the meaning of a URL.
    return problemIf(/^\.\.?$|[/%]/.test(value), field, "may not be . or .., or hold / or %");
  });
  const named = at(metadata, "name") || at(metadata, "generateName") || isKustomization(object);
  const fix = Array.isArray(at(object, "items")) ? "; for a list, write kind: List" : "";
  const unnamed = `the object needs metadata.name or metadata.generateName${fix}`;
  return [...given, ...problemIf(!named && given.length === 0, "metadata", unnamed)];
}

/** Otherwise an object of the same name in the default namespace would be waited for. */
export function namespaceSlips(object: unknown): FieldError[] {
  return slipsFor(at(object, "metadata"), "namespace", "metadata.");
}

function slipsFor(object: unknown, wanted: string, prefix: string): FieldError[] {
  return Object.keys(isRecord(object) ? object : {})
    .filter(key => key !== wanted && nearest(key, [wanted]))
    .map(key => ({ field: prefix + key, message: `is not a field; did you mean ${wanted}?` }));
}

function isKustomization(object: unknown): boolean {
  const apiVersion = textAt(object, "apiVersion");
  return apiVersion
    ? groupOf(apiVersion) === "kustomize.config.k8s.io"
    : at(object, "resources") !== undefined && at(object, "metadata") === undefined;
}
