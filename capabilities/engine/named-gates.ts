// A target that names a Continuous request is met only once that request has looked at its own targets.
import { fewOf } from "../base/text";
import { LookError } from "../kube/errors";
import type { KubeObject } from "../kube/objects";
import { pending, type Result } from "../readiness/result";
import type { GateLoops } from "./gate-loops";

/**
 * Resolves with when the looks that confirm a gate's success were asked for, which is `moment` or
 * later, or with undefined if it no longer holds.
 */
export type ConfirmGate = (
  gate: KubeObject,
  moment: number,
  signal: AbortSignal,
) => Promise<number | undefined>;

export function unconfirmed(gates: KubeObject[]): Result {
  const names = fewOf(gates.map(({ metadata }) => `${metadata.namespace}/${metadata.name}`));
  return pending("Unconfirmed", `no operator has confirmed that ${names} still holds`);
}

/** Resolves with the time of the oldest confirmation. Rejects as soon as one gate does not hold. */
export async function confirmAll(
  gates: KubeObject[],
  confirm: (gate: KubeObject) => ReturnType<ConfirmGate>,
): Promise<number> {
  const times = gates.map(async gate => {
    const at = await confirm(gate);
    if (at !== undefined) return at;
    const { reason, message } = unconfirmed([gate]);
    throw new LookError(reason, message);
  });
  return (await Promise.all(times)).reduce((a, b) => Math.min(a, b));
}

/** Throws if a gate is open only because `closeAfter` runs while it waits on `asker`. */
export function refuseLoop(gates: KubeObject[], asker: string, loops: GateLoops): void {
  const gate = gates.find(({ metadata }) => loops.leadsBack(metadata.uid, asker));
  if (!gate) return;
  const { namespace, name } = gate.metadata;
  throw new LookError(
    "Cycle",
    `${namespace}/${name} waits for this request in turn, and only closeAfter keeps it open`,
  );
}
