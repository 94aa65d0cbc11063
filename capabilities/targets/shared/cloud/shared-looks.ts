import { sleep, type Timer } from "../../../base/clock";
import { SharedCall } from "../../../base/coalesce";
import { LookError } from "../../../kube/errors";
import { withTimeout } from "../../../kube/timeout";
import { LOOK_LIMIT, type LookScope } from "../../target";
import { FairLimiter } from "../fair-limiter";

/** A cloud is asked about one resource at most this often. */
const SPACING = 5_000;
/** Or this often, for a final look, which cannot wait for the spacing or for a Retry-After. */
const FINAL_SPACING = 1_000;

/** A look makes up to two calls in turn. Each may wait out the spacing, and is cut off by itself. */
export const CLOUD_LOOK_LIMIT = 2 * (SPACING + LOOK_LIMIT) + 500;

const limiter = new FairLimiter({ total: 256, perNamespace: 64 });

interface Call<T> {
  /** Infinity until it is sent. */
  askedAt: number;
  urgent: boolean;
  shared?: SharedCall<T>;
}

interface Subject<T> {
  latest?: Call<T>;
  lastSent: number;
  /** The refusal whose Retry-After is being honoured. */
  throttle?: { error: LookError; until: number };
  expiry?: Timer;
}

export type Asker = Pick<
  LookScope,
  "namespace" | "signal" | "clock" | "notBefore" | "urgent" | "onSharedReply" | "onQueued"
>;

/** Shares calls between looks. The key must name the resource and the credentials. */
export class SharedLooks<T> {
  readonly #subjects = new Map<string, Subject<T>>();

  async ask(key: string, asker: Asker, fetch: (signal: AbortSignal) => Promise<T>): Promise<T> {
    asker.signal.throwIfAborted();
    const subject = this.#subjects.get(key) ?? { lastSent: -Infinity };
    const { latest, throttle } = subject;
    const wait = freeAt(subject, asker.urgent) - asker.clock.now();
    if (throttle && wait > SPACING) {
      throw new LookError(throttle.error.reason, throttle.error.message, wait);
    }
    this.#subjects.set(key, subject);
    const recent = latest && latest.askedAt >= asker.notBefore && !latest.shared!.abandoned;
    const call =
      recent && (!latest.shared!.settled || wait > 0)
        ? latest
        : this.#schedule(key, subject, asker, fetch);
    call.urgent ||= asker.urgent;
    const reply = await call.shared!.join(asker.signal);
    asker.onSharedReply(call.askedAt);
    return reply;
  }

  #schedule(
    key: string,
    subject: Subject<T>,
    { namespace, clock, urgent, onQueued }: Asker,
    fetch: (signal: AbortSignal) => Promise<T>,
  ): Call<T> {
    const call: Call<T> = { askedAt: Infinity, urgent };
    const send = (signal: AbortSignal): Promise<T> => {
      subject.lastSent = call.askedAt = clock.now();
      subject.throttle = undefined;
      return withTimeout(fetch, LOOK_LIMIT, { clock, signal });
    };
    call.shared = new SharedCall(async signal => {
      try {
        // In short sleeps, since a Retry-After or a final look can arrive meanwhile.
        for (
          let wait;
          !signal.aborted && (wait = freeAt(subject, call.urgent) - clock.now()) > 0;

        ) {
          await sleep(clock, Math.min(wait, FINAL_SPACING / 2), signal);
        }
        return await limiter.run(namespace, signal, () => send(signal), onQueued);
      } catch (error) {
        if (error instanceof LookError && error.retryAfter) {
          subject.throttle = { error, until: clock.now() + error.retryAfter };
        }
        throw error;
      } finally {
        clock.cancel(subject.expiry);
        const forget = (): unknown => subject.latest?.shared!.settled && this.#subjects.delete(key);
        subject.expiry = clock.after(freeAt(subject, false) - clock.now(), forget);
      }
    });
    return (subject.latest = call);
  }
}

function freeAt({ lastSent, throttle }: Subject<unknown>, urgent: boolean): number {
  return urgent
    ? lastSent + FINAL_SPACING
    : Math.max(lastSent + SPACING, throttle?.until ?? -Infinity);
}
