import { fewOf } from "../../base/text";
import { LookError, retryAfterOf } from "../../kube/errors";
import { couldNotLook, met, pending, type Result } from "../../readiness/result";
import { goalOf, POWER_STATES, type AzureSpec } from "./schema";

/** `missing` is the part that ARM says does not exist. */
export type Answer = { missing: "VM" | "resource group" } | VmState;

export interface VmState {
  power?: string;
  /** In lower case. */
  provisioning?: string;
  /** Set if provisioning failed: Azure's code for why, or empty. */
  failure?: string;
}

const PROVISIONING_STATES = ["creating", "updating", "succeeded", "failed", "deleting"];
/** A VM has power before its OS is set up, after that has failed, and while it is deleted. */
const PROVISIONED = ["succeeded", "updating"];

export type Sighting = { name: string; answer: Answer };
export type Miss = { name: string; error: unknown };

/** Reads the codes of an instance view's top-level statuses, whose order and case vary. */
export function stateOf(codes: string[]): VmState {
  const find = (pattern: RegExp): RegExpExecArray | undefined =>
    codes.map(code => pattern.exec(code)).find(match => match !== null);
  const power = find(/^PowerState\/(.*)$/i)?.[1]?.toLowerCase();
  const provisioning = find(/^ProvisioningState\/([^/]*)/i)?.[1]?.toLowerCase();
  const failed = find(/^ProvisioningState\/failed(?:\/(\w{1,80})$|\/|$)/i);
  return {
    power: power && (POWER_STATES.includes(power) ? power : "in an unknown power state"),
    provisioning:
      provisioning && (PROVISIONING_STATES.includes(provisioning) ? provisioning : "not finished"),
    failure: failed && (failed[1] ?? ""),
  };
}

function reached(spec: AzureSpec, { answer }: Sighting): boolean {
  const goal = goalOf(spec);
  if ("missing" in answer) return goal === "delete";
  const { power, provisioning = "succeeded" } = answer;
  // A VM whose last operation failed is stopped all the same, and a new one starts while it is created.
  const excused =
    goal !== "running" && provisioning === (goal === "starting" ? "creating" : "failed");
  return power === goal && (PROVISIONED.includes(provisioning) || excused);
}

function describe({ name, answer }: Sighting): string {
  if ("missing" in answer) {
    return `${name} does not exist${answer.missing === "VM" ? "" : ", nor does its resource group"}`;
  }
  const { power, failure, provisioning = "succeeded" } = answer;
  const state = power ? `${name} is ${power}` : `${name} has no power state yet`;
  if (failure !== undefined)
    return `${state}, and its provisioning failed${failure && ` (${failure})`}`;
  return PROVISIONED.includes(provisioning)
    ? state
    : `${state}, and its provisioning state is ${provisioning}`;
}

function tally(spec: AzureSpec, count: number, details: string[]): string {
  const goal = goalOf(spec).replace(/^delete$/, "deleted");
  return `${count} of ${spec.names.length} VMs ${goal}${details.length ? `: ${fewOf(details)}` : ""}`;
}

/** An AKS node, by its name in Kubernetes or in Azure. AKS keeps it in a resource group of its own, so it is easily sought in the wrong one. */
const AKS_NODE = /^aks.*-vmss(_\d+|[0-9a-z]{6})$/i;

export function judgeVms(spec: AzureSpec, seen: Sighting[]): Result {
  const unfound = seen.filter(({ answer }) => "missing" in answer && answer.missing === "VM");
  const node = goalOf(spec) === "delete" && unfound.find(({ name }) => AKS_NODE.test(name));
  if (node) {
    return pending(
      "ScaleSetInstance",
      `${node.name} is named like an AKS node, which may be in another resource group; wait for its Node instead`,
    );
  }
  return judgeStates(spec, seen);
}

function judgeStates(spec: AzureSpec, seen: Sighting[]): Result {
  const laggards = seen.filter(vm => !reached(spec, vm));
  const count = seen.length - laggards.length;
  const deleting = goalOf(spec) === "delete";
  if (count === spec.names.length) {
    const notable = seen.filter(
      ({ answer }) => "missing" in answer || answer.failure !== undefined,
    );
    return met(
      deleting ? "Deleted" : "PowerStateReached",
      tally(spec, count, notable.map(describe)),
    );
  }
  const message = tally(spec, count, laggards.map(describe));
  if (deleting) return pending("StillExists", message);
  const absent = laggards.some(({ answer }) => "missing" in answer);
  return pending(absent ? "NotFound" : "PowerStateDiffers", message);
}

/**
 * The error for a look that could not read some VMs. It causes a back-off, and its message still
 * reports the VMs that were read.
 */
export function partialLook(spec: AzureSpec, seen: Sighting[], misses: Miss[]): LookError {
  const namesByCause = new Map<string, string[]>();
  for (const { name, error } of misses) {
    const { message } = couldNotLook(error);
    namesByCause.set(message, [...(namesByCause.get(message) ?? []), name]);
  }
  const causes = [...namesByCause].map(([cause, names]) => {
    const rest = names.length > 3 ? ` and ${names.length - 3} more` : "";
    return `${names.slice(0, 3).join(", ")}${rest} could not be read: ${cause}`;
  });
  const laggards = seen.filter(vm => !reached(spec, vm));
  return new LookError(
    couldNotLook(misses[0]?.error).reason,
    tally(spec, seen.length - laggards.length, [...causes, ...laggards.map(describe)]),
    Math.max(...misses.map(({ error }) => retryAfterOf(error))) || undefined,
  );
}
