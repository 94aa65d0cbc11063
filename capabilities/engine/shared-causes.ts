// A Service and its Deployment wait for the same pod, which a request's message names once. Pure.
import type { TargetStatus } from "../api/status";
import { blame } from "../readiness/causes/blame";
import { describeCause, type Cause } from "../readiness/causes/cause";
import type { Count } from "../targets/target";

/** What is known beyond status of the target at that index. */
export type Below = (index: number) => { causes?: Cause[]; count?: Count } | undefined;

/** Those of `named` whose every cause is in the message of another, which is to blame for it. */
export function repeatsOf(
  targets: TargetStatus[],
  named: TargetStatus[],
  below: Below,
): Set<TargetStatus> {
  const wanted = new Set(named);
  const explained = targets.flatMap((target, index) => {
    const { causes, count } = (wanted.has(target) && below(index)) || {};
    return causes?.length && count ? { target, state: target.state, causes, count } : [];
  });
  const blamed = blame(explained);
  const repeats = explained.filter(each => {
    const { causes, count } = each;
    // A member with no cause, such as one that is not found, is named only by its own target.
    const members = new Set(causes.map(({ path }) => JSON.stringify(path[0]!.object)));
    const isSaid = ({ id }: Cause): boolean => {
      const { on, cause } = blamed.get(id)!;
      return on !== each && on.target.message.includes(describeCause(cause));
    };
    return members.size === count.total - count.met && causes.every(isSaid);
  });
  return new Set(repeats.map(({ target }) => target));
}
