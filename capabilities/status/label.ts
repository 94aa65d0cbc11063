import {
  CACHE_ID_LABEL,
  isLabelled,
  requestPath,
  STATUS_VERSION_ANNOTATION,
  type WaitRequest,
} from "../api/wait-request";
import { isTooLarge, savesRoom } from "./cut-short";
import { verdictEvent, type EventRecorder } from "./events";
import { withLatest, type WriterContext } from "./known-requests";

/** Long enough that a short wait is labelled once. */
const LABEL_DELAY = 1_500;

/** Copies `status.cacheID` to its label. The API server drops labels sent to /status, so it is a write of its own. */
export function label(context: WriterContext, events: EventRecorder, request: WaitRequest): void {
  if (isLabelled(request) || savesRoom(request)) return;
  const { uid, namespace } = request.metadata;
  const task = (): Promise<void> =>
    withLatest(context.requests, uid, latest => write(context, events, latest));
  context.queue.add(`label ${uid}`, task, { delay: LABEL_DELAY, namespace });
}

async function write(
  context: WriterContext,
  events: EventRecorder,
  request: WaitRequest,
): Promise<void> {
  if (isLabelled(request) || savesRoom(request)) return;
  // After a crash, only a missing label shows that the verdict's Event may be missing. So it goes last.
  const event = verdictEvent(request);
  if (event && events.isPending(request, event)) return label(context, events, request);
  const { uid, resourceVersion } = request.metadata;
  const labels = { [CACHE_ID_LABEL]: request.status?.cacheID };
  const annotations = { [STATUS_VERSION_ANNOTATION]: resourceVersion };
  const updated = await context.client
    .call<WaitRequest>({
      method: "PATCH",
      path: requestPath(request),
      body: { metadata: { uid, labels, annotations } },
    })
    .catch((error: unknown) => (isTooLarge(error) ? undefined : Promise.reject(error)));
  if (updated) context.requests.record(updated);
}
