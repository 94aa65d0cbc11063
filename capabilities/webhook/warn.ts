import { LRUCache } from "lru-cache";
import { uniq } from "ramda";
import type { Plan } from "../api/plan";
import { credentialWarnings, fieldsRead, resourceSpecs, warningsOf } from "../api/warnings";
import { plainText } from "../base/text";
import type { Cluster } from "../kube/cluster";
import type { APIResource } from "../kube/kinds";
import { fetchSchema, type KindSchema } from "../kube/openapi";
import type { ResourceSpec } from "../targets/resource/schema";
import { FairLimiter } from "../targets/shared/fair-limiter";

/** A warning is a courtesy, so a slow schema must not hold up the request. */
const SCHEMA_LIMIT = 2_000;
const MOST_WARNINGS = 16;

interface Turn {
  namespace: string;
  signal: AbortSignal;
}

/** Returns a function that gives the admission warnings for a plan. */
export function warner({
  client,
  clock,
  discovery,
}: Cluster): (plan: Plan, turn: Turn) => Promise<string[]> {
  // A group's document can be megabytes.
  const schemas = new LRUCache<string, { schema?: KindSchema }, APIResource>({
    max: 8,
    ttl: 30_000,
    ttlAutopurge: true,
    fetchMethod: async (_, __, { context }) => ({
      schema: await fetchSchema(client, context, AbortSignal.timeout(SCHEMA_LIMIT)).catch(
        () => undefined,
      ),
    }),
  });
  // Each is parsed in one go, so a request that names many kinds must not have them arrive together.
  const fetching = new FairLimiter({ total: 4, perNamespace: 1 });
  const schemaOf = async (
    spec: ResourceSpec,
    { namespace, signal }: Turn,
    until: number,
  ): Promise<KindSchema | undefined> => {
    const [resource, other] = (await discovery.resolve(spec)).candidates;
    if (!resource || other) return undefined;
    const key = [resource.group, resource.version, resource.kind].join("/");
    const fetch = async (): Promise<{ schema?: KindSchema } | undefined> =>
      clock.now() < until ? schemas.fetch(key, { context: resource }) : undefined;
    return (schemas.get(key) ?? (await fetching.run(namespace, signal, fetch)))?.schema;
  };
  return async (plan, turn) => {
    const until = clock.now() + SCHEMA_LIMIT;
    const specs = resourceSpecs(plan).flatMap(spec =>
      spec && !spec.cluster && fieldsRead(spec).length > 0 ? spec : [],
    );
    const found = await Promise.all(
      specs.map(spec => schemaOf(spec, turn, until).catch(() => undefined)),
    );
    const warnings = [
      ...credentialWarnings(plan),
      ...warningsOf(plan, spec => found[specs.indexOf(spec)], MOST_WARNINGS),
    ];
    return uniq(warnings.map(({ field, message }) => plainText(`${field}: ${message}`))).slice(
      0,
      MOST_WARNINGS,
    );
  };
}
