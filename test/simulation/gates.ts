// What acts on a Continuous gate: gated pods, and requests that name it.
import type { WaitRequest } from "../../capabilities/api/wait-request";
import { KINDS } from "./api-server";
import { EPOCH, seconds } from "./clock";
import { CALL_FAULTS, isOneOf, QUIET_WATCH_FAULTS, WATCH_FAULTS, type Fault } from "./faults";
import type { Run } from "./history";
import type { Follower, Request } from "./scenario";
import type { Stored } from "./storage";
import { stateAt, type Thing } from "./things";
import type { World } from "./world";

export const GATE = "gate";
/** A follower of a gate that stays open gets through in this long. */
export const PASSAGE = 15_000;
/** How old the look behind a pod's release may be, while no call is slow. */
const FRESH = 5_000;
const VALIDITY = 120_000;

export function createFollower({ storage }: World, { name, kind, on }: Follower): void {
  const metadata = { name, namespace: "default", generation: 1 };
  if (kind === "pod") {
    const spec = { nodeName: "", schedulingGates: [{ name: `waitrequest.dev/${on}` }] };
    storage.put("pods", { ...KINDS.pods, metadata, spec, status: { phase: "Pending" } });
    return;
  }
  const targets = [{ resource: { kind: "WaitRequest", name: on } }];
  const spec = { targets, mode: kind === "gate" ? "Continuous" : "Once", timeout: "60s" };
  const status = { observedGeneration: -1 };
  storage.put("waitrequests", { ...KINDS.waitrequests, metadata, spec, status });
}

export function hasPassed(object: Stored): boolean {
  return object.kind === "Pod" || (object as WaitRequest).status?.phase === "Succeeded";
}

/** Whether the gate's targets were ready at `some` time in a span, each by itself, or at `every` time. */
function wasOpen(gate: Request, from: number, to: number, when: "some" | "every"): boolean {
  const ready = (thing: Thing): boolean =>
    [from, ...thing.steps.map(([at]) => at).filter(at => from < at && at <= to)][when](
      time => stateAt(thing, time) === "ready",
    );
  return gate.targets[gate.require === "Any" ? "some" : "every"](({ things }) =>
    things.every(ready),
  );
}

/** No pod is released, no request passes and no success is renewed on evidence older than the act. */
export function* checkActs({ scenario, passed, runs }: World): Generator<string> {
  const { requests, followers, faults } = scenario;
  const gate = requests.find(({ name }) => name === GATE);
  if (!gate) return;
  const prompt = !faults.some(fault => isOneOf(CALL_FAULTS, fault));
  const calm = faults.every(
    fault => fault.on === "targets" && isOneOf([...WATCH_FAULTS, ...QUIET_WATCH_FAULTS], fault),
  );
  for (const { name, kind, createdAt } of followers) {
    const at = passed.get(name) ?? Infinity;
    const since = Math.max(createdAt, kind === "pod" && prompt ? at - FRESH : 0);
    if (at < Infinity && !wasOpen(gate, since, at, "some"))
      yield `${name} passed at ${seconds(at)}, though its gate was shut since ${seconds(since)}`;
    const by = createdAt + PASSAGE;
    if (calm && at > by && wasOpen(gate, 0, by, "every"))
      yield `${name} had not passed at ${seconds(by)}, though its gate was open`;
  }
  for (const run of runs) if (run.request === gate) yield* checkRenewals(run, faults);
}

/** The writes that only moved `validUntil`. */
export function renewalsOf({ writes }: Run): Run["writes"] {
  return writes.filter(({ status }, i) => status.cacheID === writes[i - 1]?.status.cacheID);
}

function* checkRenewals(run: Run, faults: Fault[]): Generator<string> {
  if (faults.some(({ kind }) => kind === "clockStep")) return;
  for (const { at, status } of renewalsOf(run)) {
    const seenAt = Date.parse(status.validUntil ?? "") - EPOCH - VALIDITY;
    if (!wasOpen(run.request, seenAt, at, "some"))
      yield `${GATE} was renewed at ${seconds(at)}, though it was shut since ${seconds(seenAt)}`;
  }
}
