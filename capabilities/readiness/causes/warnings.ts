import { at, listAt, textAt } from "../../base/json";
import { clip } from "../../base/text";
import { nameOf, uidOf } from "../identity";
import type { Related } from "../related";

const PROBE_FAILED = /^(Readiness|Liveness|Startup) probe (failed|errored)/;
/** The kubelet adds a hook's output, or the body of a probe's redirect, to these. */
const QUOTES_OUTPUT = ["FailedPostStartHook", "FailedPreStopHook", "ProbeWarning"];

/** The latest Warning Event about `subject`. */
export function lastWarning(subject: unknown, { events = [] }: Related): string | undefined {
  const when = (event: unknown): string =>
    textAt(event, "lastTimestamp") ?? textAt(event, "eventTime") ?? "";
  const last = events
    .filter(event => textAt(event, "involvedObject", "uid") === uidOf(subject))
    .sort((a, b) => when(a).localeCompare(when(b)) || nameOf(a).localeCompare(nameOf(b)))
    .at(-1);
  if (!last) return undefined;
  const reason = textAt(last, "reason") ?? "";
  if (QUOTES_OUTPUT.includes(reason)) return `${reason}: see the pod's Events`;
  const message = withoutOutput(steady(textAt(last, "message") ?? ""), subject);
  return `${reason}: ${clip(message, 400)}`;
}

/** The kubelet quotes the output of a probe's command, which must not reach status. */
function withoutOutput(message: string, pod: unknown): string {
  const [opening, probe] = PROBE_FAILED.exec(message) ?? [];
  if (!probe) return message;
  const runsCommand = ["containers", "initContainers"]
    .flatMap(key => listAt(pod, "spec", key))
    .some(container => at(container, `${probe.toLowerCase()}Probe`, "exec"));
  if (!runsCommand) return message;
  const timedOut = /^[^:]+: command (timed out|".*" timed out)/.test(message);
  return `${opening}: ${timedOut ? "its command timed out" : "its command's output is in the pod's Events"}`;
}

/**
 * Each failed attempt has a new pod name or a new source port in its message. Dropping those saves
 * a status write per attempt.
 */
export function steady(message: string): string {
  return message
    .replace("(combined from similar events): ", "")
    .replace(/pods "[^"]*" is/, "a pod is")
    .replace(/ tcp \S+->/, " tcp ");
}
