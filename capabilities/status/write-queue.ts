import { backOff } from "../base/back-off";
import type { Clock } from "../base/clock";
import { RetryQueue } from "../base/retry-queue";
import { errorText } from "../base/text";
import { log } from "../telemetry/log";
import type { KnownRequests } from "./known-requests";

/** Of status writes. Events, labels and deletions come last. */
export const PRIORITY = { verdict: 0, state: 1, progress: 2 };
/** Each `most` is above every `shared`, so that writes that hang starve no lower priority. */
const SLOTS = [
  { namespace: 32, shared: 32, most: 128 },
  { namespace: 12, shared: 16, most: 48 },
  { namespace: 4, shared: 8, most: 40 },
  { namespace: 4, shared: 8, most: 40 },
];

/** The queue for all writes but a pod's release. A key is what is written, and then a UID or a name. */
export function writeQueue(clock: Clock, requests: KnownRequests): RetryQueue {
  return new RetryQueue({
    clock,
    slots: SLOTS,
    backOff: failures => backOff(failures, { first: 100, cap: 3_000 }, clock.jitter()),
    onFailure({ key, namespace }, error): void {
      const [what, id = ""] = key.split(" ");
      const name = requests.get(id)?.metadata.name ?? id;
      log.warn({ namespace, name, error: errorText(error) }, `${what} write failed; retrying`);
    },
  });
}
