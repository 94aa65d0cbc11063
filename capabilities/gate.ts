import { a, Capability } from "pepr";
import { GATE_LABEL } from "./webhook/gate-configuration";
import { missingGate } from "./webhook/gate-label";

/** Turns a pod's label into a scheduling gate. Few charts let one set a gate, but most take labels. */
export function gateCapability(): Capability {
  const capability = new Capability({
    name: "gate",
    description: `Gives a pod the scheduling gate that its label ${GATE_LABEL} names`,
  });
  capability
    .When(a.Pod, { group: "", version: "v1", kind: "Pod" })
    .IsCreated()
    .WithLabel(GATE_LABEL)
    .Mutate(request => {
      const { spec } = request.Raw;
      const name = missingGate(request.Raw);
      if (name && spec) spec.schedulingGates = [...(spec.schedulingGates ?? []), { name }];
    });
  return capability;
}

interface Reply {
  allowed: boolean;
  patch?: string;
  patchType?: string;
  result?: unknown;
  warnings?: string[];
  status?: { code?: number; message?: string };
}

/**
 * For Pepr's `afterHook`. Pepr annotates whatever it mutates, and puts the reason for a refusal
 * in a warning, which a ReplicaSet's Event does not show.
 */
export function amendMutation(reply: Reply): void {
  if (reply.result) {
    const message = reply.warnings?.join("; ").replace(/^Action failed: /, "");
    Object.assign(reply, { status: { code: 422, message }, warnings: undefined });
  }
  if (!reply.patch) return;
  const steps = JSON.parse(Buffer.from(reply.patch, "base64").toString()) as { path: string }[];
  const ours = steps.filter(({ path }) => path.startsWith("/spec/schedulingGates"));
  reply.patch = Buffer.from(JSON.stringify(ours)).toString("base64");
}
