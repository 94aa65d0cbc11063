import { whyNarrowed, type Author } from "../api/author";
import { targetNeeds } from "../api/needs";
import type { PlannedTarget } from "../api/plan";
import { describePermission, type Permission } from "../kube/access-review";
import type { Cluster } from "../kube/cluster";
import { LookError } from "../kube/errors";
import type { SharedReviews } from "../kube/shared-reviews";
import { pending, type Result } from "../readiness/result";
import type { Review } from "../targets/target";

const REASON = "AuthorForbidden";
/** After a review that got no answer. */
const RETRY = 30_000;

/** What all runs share. */
export interface Rights {
  reviews: SharedReviews;
  trustedAuthors: readonly string[];
}

export interface AccessContext {
  namespace: string;
  cluster: Cluster;
  /** Without both, no rights are reviewed. */
  rights?: Rights;
  /** It can change during a run. */
  author?(): Author | undefined;
}

/** For what the walk reaches by a name: the author must have been able to make it a target. */
export async function reviewAuthor(
  context: AccessContext,
  permission: Permission,
): ReturnType<Review> {
  const { reviews } = context.rights!;
  const author = context.author?.();
  if (!author) return { refusal: "the request has no recorded author", until: Infinity };
  const anyAge = { grant: -Infinity, refusal: -Infinity };
  const { missing, until } = await reviews.review(author, permission, anyAge);
  return {
    refusal: missing && `user "${author.username}" needs ${describePermission(missing)}`,
    until,
  };
}

/** Whether the author of one running target still has the rights that it needs. */
export class TargetAccess {
  readonly #context: AccessContext;
  readonly #rights: Rights;
  readonly #target: PlannedTarget;
  /** Admission may just have seen a right that an earlier review refused. */
  readonly #began: number;
  #reviewed?: Author;
  #dueAt = -Infinity;
  #review?: Promise<void>;
  /** Versions of Secrets that were first seen up to this moment may be used. */
  #clearedUpTo = -Infinity;
  /** Set while a right is missing. A review that gets no answer leaves it as it is. */
  refusal?: Result;

  constructor(context: AccessContext, rights: Rights, target: PlannedTarget) {
    this.#context = context;
    this.#rights = rights;
    this.#target = target;
    this.#began = context.cluster.clock.now();
  }

  get hasBeenReviewed(): boolean {
    return this.#reviewed !== undefined;
  }

  get isReviewing(): boolean {
    return this.#review !== undefined;
  }

  get dueAt(): number {
    return this.#reviewed === this.#context.author?.() ? this.#dueAt : -Infinity;
  }

  /** Never rejects. */
  review(): Promise<void> {
    const { cluster } = this.#context;
    const author = this.#context.author?.();
    return (this.#review ??= this.#ask(-Infinity)
      .catch(() => {
        this.#dueAt = cluster.clock.now() + Math.min(RETRY, this.#rights.reviews.period);
      })
      .finally(() => {
        this.#reviewed = author;
        this.#review = undefined;
      }));
  }

  /** Throws unless a review that was asked for after this version was first seen allows its use. */
  async beforeUse(secret: string, version: string): Promise<void> {
    const seenAt = this.#rights.reviews.firstSeen(version);
    if (seenAt <= this.#clearedUpTo && !this.refusal) return;
    await this.#ask(seenAt).catch(() => {
      throw new LookError(
        "RightsUnknown",
        `Secret ${secret} is not used until the API server answers a review of the author's rights`,
      );
    });
    if (this.refusal) throw new LookError(REASON, this.refusal.message);
    this.#clearedUpTo = Math.max(this.#clearedUpTo, seenAt);
  }

  /** Throws unless a review that is asked for now allows the target. */
  async reviewAgain(): Promise<void> {
    await this.#ask(this.#context.cluster.clock.now());
    if (this.refusal) throw new LookError(REASON, this.refusal.message);
  }

  async #ask(grant: number): Promise<void> {
    const { namespace, cluster } = this.#context;
    const author = this.#context.author?.();
    const { reviews, trustedAuthors } = this.#rights;
    const needs = author
      ? await targetNeeds(this.#target, {
          ...{ author, namespace, narrowed: whyNarrowed(author, namespace, trustedAuthors) },
          discovery: { resolve: name => cluster.discovery.resolve(name, { cached: true }) },
        })
      : [];
    let dueAt = cluster.clock.now() + reviews.period;
    // A kind that is not served has nothing to show, and a wait for its removal must go on.
    for (const need of needs.filter(({ permission }) => permission.resource !== "*")) {
      const fresh = { grant, refusal: this.#began };
      const { missing, until } = await reviews.review(need.user, need.permission, fresh);
      dueAt = Math.min(dueAt, until);
      if (!missing) continue;
      this.#dueAt = until;
      this.refusal = pending(
        REASON,
        [need.field, need.refusal(missing)].filter(Boolean).join(": "),
      );
      return;
    }
    this.#dueAt = dueAt;
    this.refusal = undefined;
  }
}
