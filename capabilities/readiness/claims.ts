import { textAt } from "../base/json";
import { conditionOf, describeCondition, isTrue } from "../expr/conditions";
import { pending, type Result } from "./result";

const QUANTITY = /^([\d.]+(?:e\d+)?)(?:([kKMGTPE])(i?))?$/;

function bytesOf(quantity = ""): number {
  const [, digits, prefix, binary] = QUANTITY.exec(quantity) ?? [];
  const power = prefix ? "KMGTPE".indexOf(prefix.toUpperCase()) + 1 : 0;
  return Number(digits) * (binary ? 1024 : 1000) ** power;
}

const UNFINISHED = [
  "ControllerResizeError",
  "NodeResizeError",
  "ModifyVolumeError",
  "ModifyingVolume",
];

/** Pending while the storage driver works on an edit, or has failed at it. */
export function unfinishedEdit(claim: unknown): Result | undefined {
  // Resizing stays True beside FileSystemResizePending, which lasts until a pod mounts the claim.
  const types = isTrue(claim, "FileSystemResizePending") ? UNFINISHED : [...UNFINISHED, "Resizing"];
  const condition = types
    .map(type => conditionOf(claim, type))
    .find(each => each && each.status !== "False");
  if (condition) return pending("Updating", `Bound, but ${describeCondition(condition)}`);
  const resize = textAt(claim, "status", "allocatedResourceStatuses", "storage");
  if (resize && resize !== "NodeResizePending")
    return pending("Updating", `Bound, but its resize is unfinished (${resize})`);
  const change = textAt(claim, "status", "modifyVolumeStatus", "status");
  return change
    ? pending("Updating", `Bound, but the change of its VolumeAttributesClass is ${change}`)
    : undefined;
}

/** The last step of a resize may wait for a pod, and a volume with no resizer never grows. */
export function resizeNote(claim: unknown): string | undefined {
  const wanted = textAt(claim, "spec", "resources", "requests", "storage");
  const capacity = textAt(claim, "status", "capacity", "storage");
  const stage = isTrue(claim, "FileSystemResizePending") && "FileSystemResizePending";
  const short = bytesOf(capacity) < bytesOf(wanted);
  if (!stage && !short) return undefined;
  const details = [short && `${capacity} of ${wanted}`, stage].filter(Boolean).join(", ");
  return `its resize is unfinished (${details})`;
}
