import { backOff } from "../../base/back-off";
import type { Timer } from "../../base/clock";
import { errorText } from "../../base/text";
import { hasCode } from "../../kube/errors";
import type { Subscription } from "../../kube/informer/subscription";
import { TRIMMED } from "../../kube/informer/transform";
import type { APIResource } from "../../kube/kinds";
import type { Answer, Want } from "../../readiness/causes/world";
import type { WalkScope } from "../target";

const RETRY = { first: 2_000, cap: 60_000 };

/** Keeps the answer to one want of the walk current, for as long as the author may have it. */
export class WalkSource {
  readonly #want: Want;
  readonly #scope: WalkScope;
  /** `first`: it may have been loading until now. */
  readonly #changed: (first: boolean) => void;
  #subscription?: Subscription;
  /** The answer while there is no subscription. */
  #otherwise: Answer;
  #isForbidden = false;
  #timer?: Timer;
  #tries = 0;
  #closed = false;

  constructor(want: Want, scope: WalkScope, changed: (first: boolean) => void) {
    this.#want = want;
    this.#scope = scope;
    this.#changed = changed;
    void this.#open();
  }

  get answer(): Answer {
    const subscription = this.#subscription;
    if (!subscription) return this.#otherwise;
    const { hasRead, error, objects } = subscription;
    if (hasRead && !hasCode(error, 403)) return [...objects.values()];
    return error ? { refused: errorText(error) } : undefined;
  }

  /** A right is missing. Other errors come and go, and would make a message flicker. */
  get isForbidden(): boolean {
    return this.#isForbidden || hasCode(this.#subscription?.error, 403);
  }

  /** Its objects are only the last that were known. */
  get isOutdated(): boolean {
    return Boolean(this.#subscription?.hasRead && this.#subscription.error);
  }

  close(): void {
    this.#closed = true;
    this.#scope.cluster.clock.cancel(this.#timer);
    this.#subscription?.close();
  }

  async #open(): Promise<void> {
    const { clock } = this.#scope.cluster;
    const later = clock.now() + backOff(++this.#tries, RETRY, clock.jitter());
    const againAt = await this.#connect(later).catch(error => {
      this.#answerWith({ refused: errorText(error) });
      return later;
    });
    if (this.#closed || againAt === Infinity) return;
    this.#timer = clock.after(
      Math.max(againAt - clock.now(), RETRY.first),
      () => void this.#open(),
    );
  }

  /** Returns when to do this again. */
  async #connect(later: number): Promise<number> {
    const want = this.#want;
    const { cluster, review } = this.#scope;
    // A release often brings its own CRDs, so a kind that is not served may be by the next try.
    const cached = this.#tries === 1 || this.#subscription !== undefined;
    const { candidates } = await cluster.discovery.resolve(want, { cached });
    const [resource] = candidates;
    if (!resource || candidates.length > 1 || isSecret(resource))
      return (this.#answerWith([]), later);
    const namespace = resource.namespaced ? want.namespace : undefined;
    const asked =
      "name" in want.query ? { verb: "get", names: [want.query.name] } : { verb: "list" };
    const permission = { ...asked, group: resource.group, resource: resource.plural, namespace };
    const { refusal, until } = want.named && review ? await review(permission) : ALLOWED;
    if (refusal) this.#answerWith({ refused: refusal }, true);
    else this.#subscribe(resource, namespace);
    return until;
  }

  #subscribe(resource: APIResource, namespace: string | undefined): void {
    if (this.#closed || this.#subscription) return;
    const { query, fieldSelector, guess } = this.#want;
    const { watchable } = resource;
    const from = { resource, namespace, fieldSelector, watchable, transform: TRIMMED };
    const subscription = this.#scope.cluster.informers.subscribe(from, query, ({ source }) => {
      // Asking again for what may not even exist would fill the audit log.
      if (guess && this.isForbidden) this.#answerWith(this.answer, true);
      else this.#changed(source === "live");
    });
    this.#isForbidden = false;
    this.#subscription = subscription.keepSynced();
  }

  #answerWith(answer: Answer, isForbidden = false): void {
    if (this.#closed) return;
    this.#subscription?.close();
    this.#subscription = undefined;
    this.#otherwise = answer;
    this.#isForbidden = isForbidden;
    this.#changed(true);
  }
}

const ALLOWED = { refusal: undefined, until: Infinity };

function isSecret({ group, plural }: APIResource): boolean {
  return group === "" && plural === "secrets";
}
