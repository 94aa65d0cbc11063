// One mistake in many workloads gives a cause in each. Pure.
import { groupBy } from "ramda";
import type { Cause } from "../../capabilities/readiness/causes/cause";

/** More than this of one kind, side by side, are said once. */
export const MOST_ALIKE = 3;

const PULLS_FROM = /^(?:ImagePullBackOff|ErrImagePull) [^"]*"([^"/]+)\//;

/** For the id of each cause that says the same as many others, a key that they share. */
export function sharedKeys(causes: readonly Cause[]): Map<string, string> {
  const groups = Object.entries(groupBy(gistOf, causes.filter(mayBeShared)));
  return new Map(
    groups.flatMap(([gist, same = []]) => {
      const ids = [...new Set(same.map(({ id }) => id))];
      return ids.length > MOST_ALIKE ? ids.map(id => [id, gist] as const) : [];
    }),
  );
}

/** What keeps pods from starting. Containers that crash in the same words may each have their own reason. */
function mayBeShared({ object, reason, container, path }: Cause): boolean {
  const holdsPod = object.kind === "PersistentVolumeClaim" && path.length > 1;
  return container?.run === "none" || reason === "FailedCreate" || holdsPod;
}

/** Without what differs between workloads: the container, the image's path, and what is asked of a quota. */
function gistOf({ object, message }: Cause): string {
  const text = message.replace(
    /^(init )?container \S+: |, requested: .*|(?<=: must specify) .*/g,
    "",
  );
  const registry = PULLS_FROM.exec(text)?.[1];
  return `${object.namespace} ${registry ? `pulls from ${registry}` : text}`;
}
