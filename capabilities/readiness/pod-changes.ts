// A pod stays Ready while the kubelet has yet to act on an edit of its images or its resources.
import { at, listAt, numberAt, textAt } from "../base/json";
import { conditionOf, describeCondition } from "../expr/conditions";
import { writeTimesOf } from "../kube/objects";
import { pending, type Result } from "./result";

/** Pending if the pod's status shows that its spec is not in force. */
export function unfinishedChange(pod: unknown): Result | undefined {
  return oldImage(pod) ?? unfinishedResize(pod);
}

function unfinishedResize(pod: unknown): Result | undefined {
  const condition = ["PodResizePending", "PodResizeInProgress"]
    .map(type => conditionOf(pod, type))
    .find(each => each && each.status !== "False");
  // Before Kubernetes 1.33, a field took the place of those conditions.
  const stage = condition ? describeCondition(condition) : textAt(pod, "status", "resize");
  return stage ? pending("Resizing", `its resize is unfinished: ${stage}`) : undefined;
}

function oldImage(pod: unknown): Result | undefined {
  const specs = ["containers", "initContainers"].flatMap(key => listAt(pod, "spec", key));
  const images = new Map(specs.map(spec => [textAt(spec, "name"), textAt(spec, "image")]));
  const statuses = ["containerStatuses", "initContainerStatuses"].flatMap(key =>
    listAt(pod, "status", key),
  );
  for (const status of statuses) {
    const [name, running] = [textAt(status, "name"), textAt(status, "image")];
    const wanted = images.get(name);
    if (!wanted || !running || at(status, "state", "terminated")) continue;
    if (reportsImage(status, wanted) || !mayPredateImage(pod, status)) continue;
    return pending("Updating", `container ${name} still runs ${running}, not ${wanted}`);
  }
  return undefined;
}

/** A runtime completes a short name with a registry and a tag, and gives the digest as `imageID`. */
function reportsImage(status: unknown, wanted: string): boolean {
  const [name = "", digest] = wanted.split("@");
  if (digest) return ["image", "imageID"].some(key => textAt(status, key)?.endsWith(digest));
  const short = name.replace(/^(index\.)?docker\.io\//, "");
  const tagged = /:[^/]*$/.test(short) ? short : `${short}:latest`;
  const reported = `/${textAt(status, "image")}`;
  return reported.endsWith(`/${tagged}`) || reported.endsWith(`/${short}`);
}

/**
 * containerd reports the first name that the node has for an image, which can be another tag of the
 * same digest. So another name means an old container only if the image was edited after it started.
 */
function mayPredateImage(pod: unknown, status: unknown): boolean {
  const generation = numberAt(pod, "metadata", "generation");
  if (generation === 1) return false;
  const edits = writeTimesOf(pod)?.images;
  // Without managed fields there are no times, and a bare image ID contradicts no name.
  if (!edits) return generation !== undefined || !textAt(status, "image")?.startsWith("sha256:");
  const edited = edits.get(textAt(status, "name") ?? "");
  if (edited === undefined) return false;
  const started = Date.parse(textAt(status, "state", "running", "startedAt") ?? "") || 0;
  // The times count whole seconds. A container that replaces another counts as a restart.
  return edited > started || (edited === started && !numberAt(status, "restartCount"));
}
