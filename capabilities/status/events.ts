import { hash } from "node:crypto";
import { isOverridden, OVERRIDDEN } from "../api/override";
import type { Status } from "../api/status";
import { ownStatus, type WaitRequest } from "../api/wait-request";
import type { RetryQueue } from "../base/retry-queue";
import { clip, errorText, plainText } from "../base/text";
import { FIELD_MANAGER, MERGE_PATCH } from "../kube/client";
import { hasCode } from "../kube/errors";
import { pathOf, type KubeObject } from "../kube/objects";
import { log } from "../telemetry/log";
import { wholeSeconds } from "./desired-status";
import type { WriterContext } from "./known-requests";

const EVENTS = { group: "", version: "v1", plural: "events" };
const TERMINATING = "because it is being terminated";
/** Long enough for whoever awaits the verdict to be served first. */
const EVENT_DELAY = 100;
/** Doubling, these span about eight minutes. */
const FORBIDDEN = { first: 2_000, tries: 8 };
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

/** The occasions that one Event has yet to count. */
interface Series {
  about: Pick<KubeObject, "apiVersion" | "kind"> & {
    name: string;
    namespace?: string;
    uid: string;
  };
  latest: Event;
  occasions: string[];
  /** Forbidden tries in a row. */
  refusals: number;
  onRecorded?: () => void;
}

interface StoredEvent extends KubeObject {
  count?: number;
}

export class EventRecorder {
  readonly #pending = new Map<string, Series>();

  constructor(
    private readonly context: WriterContext,
    private readonly queue: RetryQueue,
  ) {}

  record({ apiVersion, kind, metadata }: KubeObject, event: Event, onRecorded?: () => void): void {
    const name = nameOf(metadata, event);
    const known = this.#pending.get(name);
    const series: Series = known ?? {
      about: {
        apiVersion,
        kind,
        name: metadata.name,
        namespace: metadata.namespace,
        uid: metadata.uid,
      },
      latest: event,
      occasions: [],
      refusals: 0,
    };
    if (!series.occasions.includes(event.occasion)) series.occasions.push(event.occasion);
    if (series.occasions.length > MOST_UNCOUNTED) series.occasions.shift();
    series.latest = event;
    series.onRecorded = onRecorded;
    this.#pending.set(name, series);
    if (!known) this.#schedule(name, series);
  }

  /** A missing right may come back, or never. So those tries do not count as pending. */
  isPending(about: KubeObject, event: Event): boolean {
    return this.#pending.get(nameOf(about.metadata, event))?.refusals === 0;
  }

  /** To be called when the queue is cleared. */
  clear(): void {
    this.#pending.clear();
  }

  #schedule(name: string, series: Series): void {
    const { about, refusals } = series;
    const delay = refusals > 0 ? FORBIDDEN.first * 2 ** (refusals - 1) : EVENT_DELAY;
    const task = (): Promise<void> => this.#attempt(name, series);
    this.queue.add(`event ${name}`, task, { delay, lane: about.namespace });
  }

  async #attempt(name: string, series: Series): Promise<void> {
    const sent = { ...series, occasions: [...series.occasions] };
    const forbidden = await this.#write(name, sent).then(() => false, isForbidden);
    if (this.#pending.get(name) !== series) return;
    series.refusals = forbidden ? series.refusals + 1 : 0;
    const givenUp = series.refusals > FORBIDDEN.tries;
    if (givenUp) log.warn({ namespace: series.about.namespace, name }, "gave up on an Event");
    if (!forbidden) series.occasions = series.occasions.filter(it => !sent.occasions.includes(it));
    if (givenUp || series.occasions.length === 0) this.#pending.delete(name);
    else this.#schedule(name, series);
    series.onRecorded?.();
  }

  async #write(name: string, series: Series): Promise<void> {
    try {
      await this.#create(name, series);
    } catch (error) {
      // Its namespace is going or gone: trying again cannot help.
      if (hasCode(error, 404, 422) || errorText(error).includes(TERMINATING)) return;
      if (!hasCode(error, 409)) throw error;
      if (series.latest.counted) await this.#count(name, series);
    }
  }

  #create(name: string, { about, latest, occasions }: Series): Promise<unknown> {
    const { namespace } = about;
    const now = wholeSeconds(this.context.clock.wall());
    const body = {
      metadata: { name, namespace, annotations: annotationsOf(latest) },
      involvedObject: about,
      type: latest.type,
      reason: latest.reason,
      message: plainText(latest.message),
      source: { component: "waitrequest" },
      reportingComponent: "waitrequest",
      firstTimestamp: now,
      lastTimestamp: now,
      count: occasions.length,
    };
    const path = pathOf({ resource: EVENTS, namespace });
    return this.context.client.call({ method: "POST", path, query: FIELD_MANAGER, body });
  }

  /** The Event names the last occasion that it has counted, so a lost reply or a restart counts none twice. */
  async #count(name: string, { about, latest, occasions }: Series): Promise<void> {
    const path = pathOf({ resource: EVENTS, namespace: about.namespace }, name);
    const patch = (body: object): Promise<StoredEvent> =>
      this.context.client.call({
        method: "PATCH",
        path,
        query: FIELD_MANAGER,
        contentType: MERGE_PATCH,
        body,
      });
    // A patch that changes nothing reads it, with no need for the right to get Events.
    const { metadata, count = 1 } = await patch({ metadata: {} });
    const more = occasions.length - 1 - occasions.indexOf(metadata.annotations?.[OCCASION] ?? "");
    if (more === 0) return;
    await patch({
      metadata: { resourceVersion: metadata.resourceVersion, annotations: annotationsOf(latest) },
      message: plainText(latest.message),
      lastTimestamp: wholeSeconds(this.context.clock.wall()),
      count: count + more,
    });
  }
}

/** Throws any other error again. */
function isForbidden(error: unknown): true {
  if (!hasCode(error, 403)) throw error;
  return true;
}

function annotationsOf({ counted, occasion }: Event): Record<string, string> | undefined {
  return counted && { [OCCASION]: occasion };
}

function nameOf(
  { name, uid }: KubeObject["metadata"],
  { reason, occasion, counted }: Event,
): string {
  const digest = hash("sha256", `${uid} ${reason} ${counted ? "" : occasion}`);
  return `${name.slice(0, 236).replace(/[-.]+$/, "")}.${digest.slice(0, 16)}`;
}
