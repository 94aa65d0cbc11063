import { sortBy } from "ramda";
import { at, listAt, textAt } from "../../base/json";
import { clip } from "../../base/text";
import { nameOf, namespaceOf, uidOf } from "../identity";
import type { Visit } from "./world";

const PROBE_FAILED = /^(Readiness|Liveness|Startup) probe (failed|errored)/;
/** The kubelet adds a hook's output, or the body of a probe's redirect, to these. */
const QUOTES_OUTPUT = ["FailedPostStartHook", "FailedPreStopHook", "ProbeWarning"];

/** The Events about the object, oldest first. Those of a cluster-scoped one are kept in `default`. */
export function eventsOf({ object, read }: Visit, guess = false): unknown[] {
  const [about, namespace = "default"] = [uidOf(object), namespaceOf(object)];
  const events = about ? read({ kind: "Event", namespace, query: { about }, guess }) : [];
  return sortBy(event => `${timeOf(event)} ${nameOf(event)}`, events ?? []);
}

/** To the second, which is all that `lastTimestamp` has. */
function timeOf(event: unknown): string {
  const time = textAt(event, "series", "lastObservedTime") ?? textAt(event, "lastTimestamp");
  return (
    time ??
    textAt(event, "eventTime") ??
    textAt(event, "metadata", "creationTimestamp") ??
    ""
  ).slice(0, 19);
}

/** The latest Warning, unless an Event with one of the reasons in `progress` came after it. */
export function lastWarning(
  subject: unknown,
  events: unknown[],
  progress: string[] = [],
): string | undefined {
  const last = events.findLast(
    event =>
      textAt(event, "type") === "Warning" || progress.includes(textAt(event, "reason") ?? ""),
  );
  return textAt(last, "type") === "Warning" ? lastEvent(subject, [last]) : undefined;
}

export function lastEvent(subject: unknown, events: unknown[]): string | undefined {
  const last = events.at(-1);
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
    .replace(/^(Error creating|create Pod \S+ in StatefulSet \S+ failed error): /i, "")
    .replace(/pods "[^"]*" is/, "a pod is")
    .replace(/ tcp \S+->/, " tcp ");
}
