import type { RequestCache } from "../api/request-cache";
import { CACHE_ID_LABEL, requestPath, type WaitRequest } from "../api/wait-request";
import { FIELD_MANAGER, MERGE_PATCH, type Caller } from "../cluster/client";
import { hasCode } from "../cluster/errors";
import type { KubeObject } from "../cluster/objects";
import type { Chores } from "./chores";
import { eventName, recordEvent, type Notice } from "./events";

/** Long enough for whoever awaits the verdict to be served first. */
const EVENT_DELAY = 100;
/** Long enough that a short wait is labelled once. */
const LABEL_DELAY = 1_500;

/** The writes that follow a status: its Event, its label, and in the end the TTL's delete. */
export class Trailer {
  readonly #client: Caller;
  readonly #requests: RequestCache;
  readonly #chores: Chores;

  constructor(client: Caller, requests: RequestCache, chores: Chores) {
    this.#client = client;
    this.#requests = requests;
    this.#chores = chores;
  }

  notify(about: KubeObject, notice: Notice): void {
    const key = `event ${eventName(about, notice)}`;
    this.#chores.add(key, EVENT_DELAY, () => recordEvent(this.#client, about, notice));
  }

  announceVerdict(request: WaitRequest): void {
    const { phase, message = "", completionTime } = request.status ?? {};
    if (!phase || !completionTime) return;
    const type = phase === "Succeeded" ? "Normal" : "Warning";
    this.notify(request, { type, reason: phase, message, occasion: completionTime });
  }

  /** The API server drops labels sent to /status, so the label is a write of its own. */
  label(request: WaitRequest): void {
    const { uid } = request.metadata;
    if (isLabelled(request)) return;
    this.#chores.add(`label ${uid}`, LABEL_DELAY, () =>
      this.#withLatest(uid, async latest => {
        if (isLabelled(latest)) return;
        const updated = await this.#client.call<WaitRequest>({
          method: "PATCH",
          path: requestPath(latest),
          query: FIELD_MANAGER,
          contentType: MERGE_PATCH,
          body: { metadata: { uid, labels: { [CACHE_ID_LABEL]: latest.status?.cacheID } } },
        });
        this.#requests.record(updated);
      }),
    );
  }

  /** Deletes the request, unless it is edited first. */
  expire({ metadata: { uid, generation } }: WaitRequest): void {
    this.#chores.add(`expire ${uid}`, EVENT_DELAY, () =>
      this.#withLatest(uid, async latest => {
        if (latest.metadata.generation !== generation) return;
        const preconditions = { uid, resourceVersion: latest.metadata.resourceVersion };
        const body = { apiVersion: "v1", kind: "DeleteOptions", preconditions };
        await this.#client.call({ method: "DELETE", path: requestPath(latest), body });
      }),
    );
  }

  forget(uid: string): void {
    this.#chores.remove(`label ${uid}`);
    this.#chores.remove(`expire ${uid}`);
  }

  async #withLatest(uid: string, write: (latest: WaitRequest) => Promise<void>): Promise<void> {
    const latest = this.#requests.get(uid);
    if (!latest) return;
    try {
      await write(latest);
    } catch (error) {
      if (hasCode(error, 404, 409, 422)) await this.#requests.refresh(latest);
      if (this.#requests.get(uid)) throw error;
    }
  }
}

export function isLabelled({ metadata, status }: WaitRequest): boolean {
  return !status?.cacheID || metadata.labels?.[CACHE_ID_LABEL] === status.cacheID;
}
