// A request judges each object alone, so --print-request settles from the manifests what is idle.
import { dissocPath } from "ramda";
import { at } from "../../capabilities/base/json";
import { isMeantIdle } from "../../capabilities/readiness/idle";
import { Release } from "../../capabilities/readiness/release";
import type { Manifest } from "../input/manifests";

/** The test that stands in for `ready`, for each object that nothing is meant to use yet. */
export function idleTests(
  manifests: Manifest[],
  namespace: string | undefined,
): Map<Manifest, string> {
  // Without -n, those that name no namespace may be in any of the others'.
  const blurs = !namespace && manifests.some(each => !each.namespace);
  const bodies = manifests.map(({ body }) =>
    blurs ? dissocPath<object>(["metadata", "namespace"], body) : body,
  );
  const release = new Release(bodies, namespace ?? "", 0);
  return new Map(
    manifests.flatMap((manifest, index) => {
      if (!isMeantIdle(release.placed(bodies[index]), release)) return [];
      const balances = at(manifest.body, "spec", "type") === "LoadBalancer";
      return [[manifest, balances ? "jsonpath={.status.loadBalancer.ingress}" : "create"]];
    }),
  );
}
