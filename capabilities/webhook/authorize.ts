import { setMaxListeners } from "node:events";
import { uniqBy } from "ramda";
import { targetNeeds } from "../api/needs";
import type { Plan } from "../api/plan";
import { sourceOf } from "../api/release";
import { lacking, type User } from "../kube/access-review";
import type { Call, Caller } from "../kube/client";
import type { Cluster } from "../kube/cluster";
import { FairLimiter } from "../targets/shared/fair-limiter";

/** One for each of a request's 1,000 names, and some for its kinds and Secrets. */
const MOST_REVIEWS = 1_500;
const TOO_MANY = `spec.targets: checking the author's rights takes over ${MOST_REVIEWS} access reviews; give each target's apiVersion, grant the rights without resourceNames, or split the request`;

const limiter = new FairLimiter({ total: 128, perNamespace: 32 });

interface Asker {
  user: User;
  namespace: string;
  /** What `whyNarrowed` said. */
  narrowed?: string;
  signal: AbortSignal;
}

/** A request may look only at what its author could. Returns a line for each missing permission. */
export async function authorize(
  { client, discovery }: Cluster,
  plan: Plan,
  { user, namespace, narrowed, signal }: Asker,
): Promise<string[]> {
  const source = sourceOf(plan);
  const needs = await Promise.all(
    [...plan.targets, ...(source ? [source] : [])].map(async (target, index) => {
      const own = await targetNeeds(target, { author: user, namespace, narrowed, discovery });
      const path =
        target === source ? "spec.release.from" : `spec.targets[${index}].${target.typeName}`;
      return own.map(need => ({ ...need, field: need.field ? `${path}.${need.field}` : path }));
    }),
  );
  let reviews = 0;
  const rationed: Caller = {
    call<T>(call: Call): Promise<T> {
      if (++reviews > MOST_REVIEWS) return Promise.reject(new Error(TOO_MANY));
      return limiter.run(namespace, signal, () => client.call<T>({ ...call, signal }));
    },
  };
  // Each review listens to it.
  setMaxListeners(0, signal);
  const refusals = await Promise.all(
    uniqBy(need => JSON.stringify([need.user === user, need.permission]), needs.flat()).map(
      async need => {
        const missing = await lacking(rationed, need.user, need.permission);
        return missing ? [`${need.field}: ${need.refusal(missing)}`] : [];
      },
    ),
  ).catch((error: unknown) => (reviews > MOST_REVIEWS ? [[TOO_MANY]] : Promise.reject(error)));
  return refusals.flat();
}
