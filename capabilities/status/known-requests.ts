import type { WaitRequest } from "../api/wait-request";
import type { Clock } from "../base/clock";
import type { RetryQueue } from "../base/retry-queue";
import type { Caller } from "../kube/client";
import { hasCode } from "../kube/errors";

/** What writers need of the request cache: the copy to write over, and a place for the reply. */
export interface KnownRequests {
  get(uid: string): WaitRequest | undefined;
  record(request: WaitRequest): void;
  refresh(request: WaitRequest): Promise<void>;
}

/** What every writer works with. */
export interface WriterContext {
  client: Caller;
  clock: Clock;
  requests: KnownRequests;
  queue: RetryQueue;
}

/** How the API server refuses a write over a copy that is out of date. A failed JSON Patch test is a 422. */
export const CONFLICTS = [404, 409, 422];

/** Writes over the latest copy, if there is one. After a conflict it reads the request, for the retry. */
export async function withLatest(
  requests: KnownRequests,
  uid: string,
  write: (latest: WaitRequest) => Promise<unknown>,
): Promise<void> {
  const latest = requests.get(uid);
  if (!latest) return;
  try {
    await write(latest);
  } catch (error) {
    if (hasCode(error, ...CONFLICTS)) await requests.refresh(latest);
    if (requests.get(uid)) throw error;
  }
}
