import {
  CACHE_ID_LABEL,
  isLabelled,
  requestPath,
  STATUS_VERSION_ANNOTATION,
  type WaitRequest,
} from "../api/wait-request";
import type { RetryQueue } from "../base/retry-queue";
import { FIELD_MANAGER, MERGE_PATCH } from "../kube/client";
import { isTooLarge, savesRoom } from "./cut-short";
import { verdictEvent, type EventRecorder } from "./events";
import { withLatest, type WriterContext } from "./known-requests";

/** Long enough that a short wait is labelled once. */
const LABEL_DELAY = 1_500;

/** Copies `status.cacheID` to its label. The API server drops labels sent to /status, so it is a write of its own. */
export class LabelWriter {
  constructor(
    private readonly context: WriterContext,
    private readonly queue: RetryQueue,
    private readonly events: EventRecorder,
  ) {}

  label(uid: string): void {
    const { requests } = this.context;
    const request = requests.get(uid);
    if (!request || isLabelled(request) || savesRoom(request)) return;
    const task = (): Promise<void> => withLatest(requests, uid, latest => this.#write(latest));
    this.queue.add(`label ${uid}`, task, { delay: LABEL_DELAY, lane: request.metadata.namespace });
  }

  /** For when the Event that held the label back has been recorded. */
  labelUnlessDue(uid: string): void {
    if (!this.queue.has(`label ${uid}`)) this.label(uid);
  }

  forget(uid: string): void {
    this.queue.remove(`label ${uid}`);
  }

  async #write(request: WaitRequest): Promise<void> {
    // After a crash, only a missing label shows that the verdict's Event may be missing. So it goes last.
    const event = verdictEvent(request);
    if (isLabelled(request) || savesRoom(request)) return;
    if (event && this.events.isPending(request, event)) return;
    const { uid, resourceVersion } = request.metadata;
    const labels = { [CACHE_ID_LABEL]: request.status?.cacheID };
    const annotations = { [STATUS_VERSION_ANNOTATION]: resourceVersion };
    const updated = await this.context.client
      .call<WaitRequest>({
        method: "PATCH",
        path: requestPath(request),
        query: FIELD_MANAGER,
        contentType: MERGE_PATCH,
        body: { metadata: { uid, labels, annotations } },
      })
      .catch((error: unknown) => (isTooLarge(error) ? undefined : Promise.reject(error)));
    if (updated) this.context.requests.record(updated);
  }
}
