import { textAt } from "../base/json";
import { quote } from "../base/text";
import { GATE_PREFIX, gatesOf } from "../readiness/causes/pod";
import { GATE_LABEL } from "./gate-configuration";

const OBJECT_NAME = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/;
/** Kubernetes' limit for what follows the slash in a gate's name. */
const LONGEST_NAME = 63;

/** The gate that a pod's label asks for and that it lacks. Throws if it cannot have one. */
export function missingGate(pod: unknown): string | undefined {
  const name = textAt(pod, "metadata", "labels", GATE_LABEL) ?? "";
  if (textAt(pod, "spec", "nodeName")) {
    throw new Error(
      `label ${GATE_LABEL}: Kubernetes cannot hold a pod that has spec.nodeName: ` +
        "choose the node with a nodeSelector, or remove the label",
    );
  }
  if (name.length > LONGEST_NAME || !OBJECT_NAME.test(name)) {
    throw new Error(
      `label ${GATE_LABEL}: ${quote(name)} cannot name a WaitRequest: ` +
        `use up to ${LONGEST_NAME} lower-case letters, digits, - and ., or remove the label`,
    );
  }
  return gatesOf(pod).includes(GATE_PREFIX + name) ? undefined : GATE_PREFIX + name;
}
