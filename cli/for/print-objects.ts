// What -o name, -o yaml and -o jsonpath print after a success.
import { dissocPath, partition } from "ramda";
import { textAt } from "../../capabilities/base/json";
import { errorText } from "../../capabilities/base/text";
import { parseGoal } from "../../capabilities/expr/goal";
import { selectorText } from "../../capabilities/expr/selector";
import { hasCode } from "../../capabilities/kube/errors";
import { pathOf, type KubeObject } from "../../capabilities/kube/objects";
import { picksJobPods } from "../../capabilities/readiness/ended-jobs";
import { kindOf } from "../../capabilities/readiness/identity";
import { judgeMember } from "../../capabilities/targets/resource/member";
import { namesOf, type ResourceSpec } from "../../capabilities/targets/resource/schema";
import type { Scope } from "../../capabilities/targets/target";
import { inert } from "../report/inert";
import { inertYaml } from "../report/inert-yaml";
import type { ForFlags } from "./flags";
import { parseTemplate } from "./template";
import type { Target } from "./wait-line";

type Printer = (objects: KubeObject[]) => string;

/** Throws for a bad template, so it is called before the wait. */
export function printerOf({ output = "", showManagedFields }: ForFlags): Printer {
  if (output === "name")
    return all =>
      all.map(each => inert(`${kindOf(each).toLowerCase()}/${each.metadata.name}\n`)).join("");
  if (output === "yaml") {
    const shown = (object: KubeObject): unknown =>
      showManagedFields ? object : dissocPath(["metadata", "managedFields"], object);
    const options = { indentSeq: false, sortMapEntries: true };
    return all => all.map(each => inertYaml(shown(each), options)).join("---\n");
  }
  try {
    const template = parseTemplate(output.slice("jsonpath=".length));
    return all => all.map(template).join("");
  } catch (error) {
    throw new Error(`-o jsonpath: ${errorText(error)}`, { cause: error });
  }
}

/**
 * Call it before the wait, and its result after. The engine keeps only the fields that it tests, so
 * the objects are read again. Those that are to go are read at the start, since kubectl prints them too.
 */
export function objectsOf(targets: Target[], scope: Scope): () => Promise<KubeObject[]> {
  const specs = targets.flatMap(({ resource }) => resource ?? []);
  const readAll = async (some: ResourceSpec[]): Promise<KubeObject[]> => {
    const found: KubeObject[][] = [];
    for (const spec of some) found.push(await read(spec, scope));
    return found.flat();
  };
  const [going, staying] = partition(spec => spec.for === "delete", specs);
  // The wait meets the same trouble, and reports it.
  const gone = readAll(going).catch(() => []);
  return async () => [...(await gone), ...(await readAll(staying))];
}

async function read(spec: ResourceSpec, scope: Scope): Promise<KubeObject[]> {
  const { client, discovery } = scope.cluster;
  const [resource] = (await discovery.resolve(spec)).candidates;
  if (!resource) return [];
  const { namespace = scope.namespace, selector, fieldSelector } = spec;
  const from = { resource, namespace: resource.namespaced && namespace !== "*" ? namespace : "" };
  const names = namesOf(spec);
  const objects: KubeObject[] = [];
  for (const name of names ?? []) {
    await client.call<KubeObject>({ path: pathOf(from, name) }).then(
      object => objects.push(object),
      // A Job may be cleaned up as soon as it has ended.
      (error: unknown) => hasCode(error, 404) || Promise.reject(error),
    );
  }
  if (names) return objects;
  const { apiVersion, items } = await client.call<{ apiVersion: string; items: KubeObject[] }>({
    path: pathOf(from),
    query: { labelSelector: selector && selectorText(selector), fieldSelector },
  });
  const tests = { goal: parseGoal(spec.for ?? "ready"), named: false, ignoreGeneration: false };
  const completed = (item: unknown): boolean =>
    picksJobPods(selector) && textAt(item, "status", "phase") === "Succeeded";
  return items
    .map(item => ({ apiVersion, kind: resource.kind, ...item }))
    .filter(item => completed(item) || !judgeMember(item, undefined, tests).ignored);
}
