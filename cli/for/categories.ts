// kubectl's categories, as in `all -l app=web`: a word that stands for several kinds.
import { uniqBy } from "ramda";
import { quote } from "../../capabilities/base/text";
import { selectorText } from "../../capabilities/expr/selector";
import { qualifiedName, type APIResource } from "../../capabilities/kube/kinds";
import { pathOf } from "../../capabilities/kube/objects";
import { namesOf, type ResourceSpec } from "../../capabilities/targets/resource/schema";
import type { Scope } from "../../capabilities/targets/target";
import type { Line, Target } from "./wait-line";

/** Most words are kinds, whose wait reports an outage by itself and must not start late for one. */
const PATIENCE = 2_000;

/** The line with a target for each kind of a category. */
export async function withCategories(line: Line, scope: Scope): Promise<Line> {
  const targets = await Promise.all(
    line.targets.map(async (target): Promise<Target[]> => {
      const spec = target.resource;
      const kinds = spec && !namesOf(spec) ? await kindsOf(spec, scope) : [];
      if (!spec || kinds.length === 0) return [target];
      if (line.settings.require === "Any" || (spec.atLeast ?? spec.minCount) !== undefined) {
        refuse(spec, "it goes with none of --require Any, --at-least and --min-count");
      }
      return (await specsOf(spec, kinds, scope)).map(resource => ({ resource }));
    }),
  );
  return { ...line, targets: targets.flat() };
}

async function kindsOf(spec: ResourceSpec, { cluster }: Scope): Promise<APIResource[]> {
  if (spec.kind.includes(".")) return [];
  const found = await (spec.kind === "all"
    ? cluster.discovery.resolve(spec)
    : cluster.discovery
        .resolve(spec, { signal: AbortSignal.timeout(PATIENCE) })
        .catch(() => undefined));
  if (!found || found.candidates.length > 0) return [];
  const members = found.catalog.resources.filter(each => each.categories?.includes(spec.kind));
  return uniqBy(qualifiedName, members);
}

/** Any kind may have no match, but not all of them: one that has a match now must keep one. */
async function specsOf(
  spec: ResourceSpec,
  kinds: APIResource[],
  scope: Scope,
): Promise<ResourceSpec[]> {
  const specs = kinds.map(kind => ({ ...spec, kind: qualifiedName(kind) }));
  if (spec.for === "delete") return specs;
  const matches = await Promise.all(kinds.map(kind => hasMatch(spec, kind, scope)));
  const matched = specs.filter((_, index) => matches[index]);
  // A set leaves out finished pods, so those of a Job would never count.
  const needed = matched.find(({ kind }) => kind !== "pods") ?? matched[0];
  if (!needed) refuse(spec, "no object of them matches yet");
  return specs.map(each => (each === needed ? each : { ...each, minCount: 0 }));
}

async function hasMatch(spec: ResourceSpec, resource: APIResource, scope: Scope): Promise<boolean> {
  const { namespace = scope.namespace, selector, fieldSelector } = spec;
  const from = { resource, namespace: resource.namespaced && namespace !== "*" ? namespace : "" };
  const { items } = await scope.cluster.client.call<{ items: unknown[] }>({
    path: pathOf(from),
    query: { labelSelector: selector && selectorText(selector), fieldSelector, limit: "1" },
  });
  return items.length > 0;
}

function refuse({ kind }: ResourceSpec, why: string): never {
  throw new Error(`${quote(kind)} stands for several kinds, and ${why}: name the kinds`);
}
