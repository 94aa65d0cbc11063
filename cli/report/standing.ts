// How each target and each blocking object stands by itself, apart from what is below it. Pure.
import { countBy, groupBy, partition } from "ramda";
import type { TargetStatus } from "../../capabilities/api/status";
import { at as fieldOf, listAt, numberAt, textAt } from "../../capabilities/base/json";
import { fewOf, MOST_NAMED } from "../../capabilities/base/text";
import { NOT_STARTED, placed } from "../../capabilities/engine/run-status";
import { describeCauses, type Cause } from "../../capabilities/readiness/causes/cause";
import { clusterSuffix, type Located } from "../../capabilities/targets/remote/schema";
import type { Blocker, Count } from "../../capabilities/targets/target";
import type { Wait } from "./wait";

/** Its text is not yet safe to print. */
export interface Standing extends Pick<TargetStatus, "name" | "state" | "reason" | "message"> {
  causes: readonly Cause[];
}

export interface TargetStanding extends Standing {
  /** Of a set: all that block, worst first. `message` then does not name them. */
  members: Standing[];
  /** Its members say all that its own message does. */
  redundant: boolean;
  /** It stands for several named objects. */
  isGroup: boolean;
}

export function standingsOf(wait: Wait): TargetStanding[] {
  const targets = wait.status.targets ?? [];
  const uses = countBy(({ name }) => name, targets);
  return targets.map((target, at) => {
    const spec = wait.specs[at];
    // A folder can hold the same object for several namespaces.
    const twin = !wait.name && uses[target.name]! > 1 && textAt(spec, "resource", "namespace");
    const isGroup = listAt(spec, "resource", "names").length > 1;
    return { ...standingOf(wait, at, twin ? ` in ${twin}` : ""), isGroup };
  });
}

function standingOf(wait: Wait, at: number, where: string): Omit<TargetStanding, "isGroup"> {
  const [target, spec, count] = [wait.status.targets![at]!, wait.specs[at], wait.counts?.[at]];
  const alone = { ...target, name: target.name + where, causes: [], members: [], redundant: false };
  if (!isBlocking(target)) return alone;
  const [blockers, causes = []] = [wait.blockers?.[at], wait.causes?.[at]];
  if (!blockers) return { ...alone, ...withoutCauses(alone, causes, count) };
  const kind = textAt(spec, "name") ? textAt(spec, "resource", "kind") : target.name.split("/")[0];
  const cluster = clusterSuffix(fieldOf(spec, "resource") as Located | undefined);
  const members = membersOf(blockers, causes, count, key => `${kind}/${key}${cluster}${where}`);
  const message = withoutMembers(target, blockers);
  return {
    ...alone,
    message,
    members,
    redundant: members.length > 0 && endsInCount(message, count),
  };
}

/** Nothing follows the count, such as how many are needed or what is wrong with the server. */
function endsInCount(message: string, count: Count | undefined): boolean {
  return count !== undefined && message.endsWith(`${count.met} of ${count.total} met`);
}

export function isBlocking({ state, reason }: Pick<Standing, "state" | "reason">): boolean {
  return state !== "Met" && reason !== NOT_STARTED;
}

function membersOf(
  blockers: Blocker[],
  causes: Cause[],
  count: Count | undefined,
  nameOf: (key: string) => string,
): Standing[] {
  const spansNamespaces = blockers[0]?.key.includes("/");
  const byKey = new Map(
    Object.entries(
      groupBy(({ path: [start] }) => {
        const { namespace, name } = start!.object;
        return spansNamespaces ? `${namespace}/${name}` : name;
      }, causes),
    ),
  );
  return blockers.map(({ key, state, reason, message }) =>
    withoutCauses({ name: nameOf(key), state, reason, message }, byKey.get(key) ?? [], count),
  );
}

/** A message ends in the causes below its object, which get lines of their own here. */
function withoutCauses(item: Omit<Standing, "causes">, causes: Cause[], count?: Count): Standing {
  const [below, own] = partition(({ path }) => path.length > 1, causes);
  const rest = describeCauses(below).reduce(
    // After a colon, it is what `failOn: stuck` has failed on.
    (text, cause) => text.replace(`; ${cause}`, "").replace(`: ${cause}`, ""),
    item.message,
  );
  // The message may have been cut short, or be a moment older than the walk.
  const step = below[0]?.path[0]!.message;
  const kept = step && rest === item.message && rest.includes(`${step}; `) ? step : rest;
  const news = describeCauses(own).filter(fault => !kept.includes(fault));
  return { ...item, message: placed([kept, ...news].join("; "), count?.elsewhere), causes };
}

/** A set's message names its first few blockers, which get lines of their own here. */
function withoutMembers({ state, message }: TargetStatus, blockers: Blocker[]): string {
  const named = blockers.filter(blocker => blocker.state === state);
  if (named.length === 0) return message;
  const first = named.slice(0, MOST_NAMED).map(each => `${each.key}: ${each.message}`);
  return message.replace(`; ${fewOf(first, named.length)}`, "");
}

/** Like `33/35`. Stored status does not say how far a set has come, so there it counts targets. */
export function progressOf({ status, specs, counts }: Wait): string | undefined {
  let [met, total] = [0, 0];
  for (const [at, target] of (counts && status.targets ? status.targets : []).entries()) {
    const share = shareOf(target, specs[at], counts![at]);
    met += share.met;
    total += share.total;
  }
  return total > 0 ? `${met}/${total}` : status.progress;
}

function shareOf(target: TargetStatus, spec: unknown, count: Count | undefined): Count {
  const { members = 1 } = target;
  if (target.state === "Met") return count ?? { met: members, total: members };
  const names = listAt(spec, "resource", "names").length;
  const total = Math.max(1, names, numberAt(spec, "resource", "minCount") ?? 0, count?.total ?? 0);
  // A set can be held back though all its members are met, and must then not read as complete.
  const met = target.reason === NOT_STARTED ? 0 : Math.min(count?.met ?? 0, total - 1);
  return { met, total };
}
