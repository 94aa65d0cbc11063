import { LRUCache } from "lru-cache";
import type { Clock } from "../base/clock";
import { errorText } from "../base/text";
import { log } from "../telemetry/log";
import { isAllowed, type Permission, type Question, type User } from "./access-review";
import type { Caller } from "./client";

const REMEMBERED = 50_000;
const REVIEW_LIMIT = 5_000;
/** A refusal stands for as long as it has lasted, but at least this, so a slip is soon mended. */
const SHORTEST_REFUSAL = 2_000;
/** A question that is wider than the right only saves others, so its "no" stands for many periods. */
const WIDE_REFUSAL_PERIODS = 6;

interface Answer {
  allowed: boolean;
  askedAt: number;
  /** When it is to be asked again, and since when it has been the same. */
  until: number;
  since: number;
}

/** An answer serves only if it was asked for at or after the moment for its kind. */
export interface Freshness {
  grant: number;
  refusal: number;
}

export interface Finding {
  missing?: Permission;
  until: number;
}

/** Access reviews that all running requests share. Times are monotonic. */
export class SharedReviews {
  /** Callers who want the same answer share the call that fetches it. A failure is not kept. */
  readonly #answers = new LRUCache<string, Answer, [User, Question]>({
    max: REMEMBERED,
    ignoreFetchAbort: true,
    fetchMethod: (_, before, { context }) => this.#ask(...context, before),
  });
  readonly #versions = new LRUCache<string, number>({ max: REMEMBERED });
  #warnedAt = -Infinity;

  constructor(
    private readonly client: Caller,
    private readonly clock: Clock,
    readonly period: number,
  ) {}

  /** When any request first came upon this version of an object. One review after that serves all. */
  firstSeen(version: string): number {
    const at = this.#versions.get(version) ?? this.clock.now();
    this.#versions.set(version, at);
    return at;
  }

  /** Rejects if the API server cannot tell. */
  async review(user: User, permission: Permission, fresh: Freshness): Promise<Finding> {
    const { verb, group, resource, subresource, namespace, names } = permission;
    const everywhere = { verb, group, resource, subresource };
    const here = { ...everywhere, namespace };
    // Widest first, since one "yes" then serves every name and namespace.
    for (const wide of [...(namespace ? [everywhere] : []), ...(names ? [here] : [])]) {
      const { allowed, until } = await this.#answer(user, wide, fresh, true);
      if (allowed) return { until };
    }
    let soonest = Infinity;
    for (const name of names ?? [undefined]) {
      const { allowed, until } = await this.#answer(user, { ...here, name }, fresh, false);
      if (!allowed) return { missing: { ...permission, names: name ? [name] : undefined }, until };
      soonest = Math.min(soonest, until);
    }
    return { until: soonest };
  }

  async #answer(user: User, question: Question, fresh: Freshness, wide: boolean): Promise<Answer> {
    const key = JSON.stringify([user.username, user.uid, user.groups, user.extra, question]);
    const now = this.clock.now();
    const serves = ({ allowed, askedAt, until }: Answer): boolean => {
      if (wide && !allowed) return now < askedAt + this.period * WIDE_REFUSAL_PERIODS;
      return now < until && askedAt >= (allowed ? fresh.grant : fresh.refusal);
    };
    for (let forceRefresh = false; ; forceRefresh = true) {
      const answer = await this.#answers.forceFetch(key, {
        context: [user, question],
        forceRefresh,
      });
      if (serves(answer)) return answer;
    }
  }

  async #ask(user: User, question: Question, before?: Answer): Promise<Answer> {
    const askedAt = this.clock.now();
    const allowed = await isAllowed(this.client, user, question, REVIEW_LIMIT).catch(error => {
      this.#warn(error);
      throw error;
    });
    const since = before?.allowed === allowed ? before.since : askedAt;
    const life = allowed ? Infinity : Math.max(SHORTEST_REFUSAL, askedAt - since);
    return { allowed, askedAt, since, until: this.clock.now() + Math.min(life, this.period) };
  }

  #warn(error: unknown): void {
    if (this.clock.now() - this.#warnedAt < 60_000) return;
    this.#warnedAt = this.clock.now();
    log.warn({ error: errorText(error) }, "cannot review authors' rights");
  }
}
