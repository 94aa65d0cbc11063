import { hash } from "node:crypto";
import { union } from "ramda";
import { isOverridden, OVERRIDDEN } from "../api/override";
import type { Status } from "../api/status";
import { ownStatus, type WaitRequest } from "../api/wait-request";
import { clip, errorText, plainText } from "../base/text";
import { hasCode } from "../kube/errors";
import { pathOf, type KubeObject } from "../kube/objects";
import { log } from "../telemetry/log";
import { wholeSeconds } from "./desired-status";
import type { WriterContext } from "./known-requests";

const EVENTS = { group: "", version: "v1", plural: "events" };
/** Long enough for whoever awaits the verdict to be served first. */
const EVENT_DELAY = 100;
const MOST_UNCOUNTED = 1_000;
const OCCASION = "waitrequest.dev/occasion";

export interface Event {
  type: "Normal" | "Warning";
  reason: string;
  message: string;
  /** Tells this occasion from others. The same occasion is recorded once, across restarts too. */
  occasion: string;
  /** Later occasions of the same reason raise the count of one Event. */
  counted?: true;
}

export function verdictEvent(request: WaitRequest): Event | undefined {
  const status = ownStatus(request);
  const { phase, completionTime } = status ?? {};
  if (!phase || !completionTime) return undefined;
  const message = messageOf(status);
  // Its message has who, until when and why, so it tells one override from the next.
  if (isOverridden(status))
    return { type: "Warning", reason: OVERRIDDEN, message, occasion: status?.message ?? "" };
  const type = phase === "Succeeded" ? "Normal" : "Warning";
  return { type, reason: phase, message, occasion: completionTime, counted: true };
}

/** A run for another release has taken the place of what status said. */
export function releaseEvent(request: WaitRequest, previous: WaitRequest): Event | undefined {
  const [now, before] = [ownStatus(request), ownStatus(previous)];
  if (!now?.release || !before?.phase || now.release === before.release) return undefined;
  const last = before.release ? `; release ${clip(before.release, 200)} was ${before.phase}` : "";
  const message = `a run for release ${clip(now.release, 200)} has begun${last}`;
  const occasion = now.startTime ?? "";
  return { type: "Normal", reason: "NewRelease", message, occasion, counted: true };
}

function messageOf({ release, message = "" }: Partial<Status> = {}): string {
  return release ? `release ${clip(release, 200)}: ${message}` : message;
}

/** A Continuous request has left Succeeded by itself, and not because it was edited. */
export function relapseEvent(request: WaitRequest, previous: WaitRequest): Event | undefined {
  const [now, before] = [ownStatus(request), ownStatus(previous)];
  const sameRun = now?.observedGeneration === before?.observedGeneration && !isOverridden(before);
  if (!sameRun || before?.phase !== "Succeeded" || now?.phase !== "Waiting") return undefined;
  return {
    type: "Warning",
    reason: "NoLongerMet",
    message: messageOf(now),
    occasion: now.startTime ?? "",
    counted: true,
  };
}

export class EventRecorder {
  /** By Event name, the occasions that it may not have counted yet. */
  readonly #pending = new Map<string, string[]>();

  constructor(private readonly context: WriterContext) {}

  record(about: KubeObject, event: Event | undefined): void {
    if (!event) return;
    const body = bodyOf(about, event);
    const { name, namespace } = body.metadata;
    const occasions = union(this.#pending.get(name) ?? [], [event.occasion]).slice(-MOST_UNCOUNTED);
    this.#pending.set(name, occasions);
    const task = async (): Promise<void> => {
      await this.#write(body, occasions).catch((error: unknown) => {
        // It is forbidden, as by a quota, or invalid, or its namespace is gone. client-go gives up too.
        if (!hasCode(error, 403, 404, 422)) throw error;
        log.warn({ namespace, name, error: errorText(error) }, "gave up on an Event");
      });
      if (this.#pending.get(name) === occasions) this.#pending.delete(name);
    };
    this.context.queue.add(`event ${name}`, task, { delay: EVENT_DELAY, namespace });
  }

  isPending(about: KubeObject, event: Event): boolean {
    return this.#pending.has(nameOf(about, event));
  }

  /** To be called when the queue is cleared. */
  clear(): void {
    this.#pending.clear();
  }

  async #write(event: EventBody, occasions: string[]): Promise<void> {
    const { client, clock } = this.context;
    const { name, namespace, annotations } = event.metadata;
    const events = { resource: EVENTS, namespace };
    const now = wholeSeconds(clock.wall());
    try {
      const body = { ...event, firstTimestamp: now, lastTimestamp: now, count: occasions.length };
      return await client.call({ method: "POST", path: pathOf(events), body });
    } catch (error) {
      if (!hasCode(error, 409)) throw error;
    }
    if (!annotations) return;
    const path = pathOf(events, name);
    const patch = (body: object): Promise<KubeObject & { count?: number }> =>
      client.call({ method: "PATCH", path, body });
    // A patch that changes nothing reads it, with no need for the right to get Events.
    const { metadata, count = 1 } = await patch({ metadata: {} });
    // The Event names the last occasion that it has counted, so a lost reply or a restart counts none twice.
    const more = occasions.length - 1 - occasions.indexOf(metadata.annotations?.[OCCASION] ?? "");
    if (more === 0) return;
    await patch({
      metadata: { resourceVersion: metadata.resourceVersion, annotations },
      message: event.message,
      lastTimestamp: now,
      count: count + more,
    });
  }
}

interface EventBody extends Record<string, unknown> {
  metadata: { name: string; namespace?: string; annotations?: Record<string, string> };
}

function bodyOf(about: KubeObject, event: Event): EventBody {
  const { name, namespace, uid } = about.metadata;
  const annotations = event.counted && { [OCCASION]: event.occasion };
  return {
    metadata: { name: nameOf(about, event), namespace, annotations },
    involvedObject: { apiVersion: about.apiVersion, kind: about.kind, name, namespace, uid },
    type: event.type,
    reason: event.reason,
    message: plainText(event.message),
    source: { component: "waitrequest" },
    reportingComponent: "waitrequest",
  };
}

function nameOf({ metadata }: KubeObject, { reason, occasion, counted }: Event): string {
  const digest = hash("sha256", `${metadata.uid} ${reason} ${counted ? "" : occasion}`);
  return `${metadata.name.slice(0, 236).replace(/[-.]+$/, "")}.${digest.slice(0, 16)}`;
}
