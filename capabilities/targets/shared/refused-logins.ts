// Servers lock an account after a few refused logins, and the application that shares it with us too.
import { createHash } from "node:crypto";
import { sleep, type Clock } from "../../base/clock";
import { LookError } from "../../kube/errors";
import type { LookScope } from "../target";
import { NotThere } from "./network/failures";

/** The first is short, since a migration may be about to create the account. */
const PAUSES = [10_000, 60_000, 180_000, 900_000];
const LONGEST_PAUSE = 3_600_000;
/** A slow query, or a hang, holds up the other looks with its login no longer than this. */
const HEAD_START = 3_000;
const MOST_REFUSALS = 10_000;
/** MySQL also counts a login that we break off against the account. */
const REFUSED = ["LoginRefused", "LoginUnsupported"];

interface Refusal {
  count: number;
  until: number;
  error: NotThere;
  path?: string;
}

interface Attempt<T> {
  run(): Promise<T>;
  path?: string;
}

type Scope = Pick<LookScope, "namespace" | "clock" | "signal">;

/** A time means something only on its own clock. A process has one. */
const byClock = new WeakMap<Clock, Logins>();

/**
 * Runs `attempt`, unless the same login was refused a short while ago in this namespace, by any
 * target of any run. `login` is the server, the user and the password. `attempt` reports a refusal
 * by throwing a LookError with the reason LoginRefused. A server may check the login on some paths only,
 * so a refusal is forgotten only after a success on the same `path`.
 */
export function tryLogin<T>(
  login: unknown[],
  scope: Scope,
  attempt: () => Promise<T>,
  path?: string,
): Promise<T> {
  const { namespace, clock, signal } = scope;
  const logins = byClock.get(clock) ?? new Logins(clock);
  byClock.set(clock, logins);
  const key = createHash("sha256").update(JSON.stringify([namespace, login]));
  return logins.try(key.digest("base64"), signal, { run: attempt, path });
}

class Logins {
  readonly #clock: Clock;
  readonly #refusals = new Map<string, Refusal>();
  /** Each aborts when its attempt ends. Looks that start together would each be refused. */
  readonly #first = new Map<string, AbortSignal>();

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  async try<T>(key: string, signal: AbortSignal, attempt: Attempt<T>): Promise<T> {
    const first = this.#first.get(key);
    if (first) {
      await sleep(this.#clock, HEAD_START, AbortSignal.any([first, signal]));
      return this.#unlessPaused(key, attempt);
    }
    const ended = new AbortController();
    this.#first.set(key, ended.signal);
    return this.#unlessPaused(key, attempt).finally(() => {
      this.#first.delete(key);
      ended.abort();
    });
  }

  async #unlessPaused<T>(key: string, { run, path }: Attempt<T>): Promise<T> {
    const paused = this.#paused(key);
    if (paused) throw paused;
    try {
      const value = await run();
      if (this.#refusals.get(key)?.path === path) this.#refusals.delete(key);
      return value;
    } catch (error) {
      if (!(error instanceof LookError && REFUSED.includes(error.reason))) throw error;
      throw this.#paused(key) ?? this.#pause(key, error, path);
    }
  }

  #paused(key: string): NotThere | undefined {
    const refusal = this.#refusals.get(key);
    return refusal && this.#clock.now() < refusal.until ? refusal.error : undefined;
  }

  #pause(key: string, { reason, message }: LookError, path?: string): NotThere {
    const now = this.#clock.now();
    const last = this.#refusals.get(key);
    const count = last && now < last.until + LONGEST_PAUSE ? last.count : 0;
    const pause = PAUSES[count] ?? LONGEST_PAUSE;
    const next = new Date(this.#clock.wall() + pause).toISOString().replace(/\.\d+/, "");
    const error = new NotThere(
      reason,
      `${message}; to avoid locking the account, the next try is at ${next}, or when the password changes`,
    );
    this.#refusals.delete(key);
    this.#refusals.set(key, { count: count + 1, until: now + pause, error, path });
    const [oldest = ""] = this.#refusals.keys();
    if (this.#refusals.size > MOST_REFUSALS) this.#refusals.delete(oldest);
    return error;
  }
}
