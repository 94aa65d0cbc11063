import { equals } from "ramda";
import { backOff } from "../../base/back-off";
import type { Timer } from "../../base/clock";
import { errorText } from "../../base/text";
import { hasCode } from "../../kube/errors";
import type { Subscription } from "../../kube/informer/subscription";
import { TRIMMED } from "../../kube/informer/transform";
import type { APIResource } from "../../kube/kinds";
import { isTooLarge } from "../../kube/tenant";
import type { Answer, Want } from "../../readiness/causes/world";
import type { WalkScope } from "../target";

const RETRY = { first: 2_000, cap: 60_000 };
/** How full memory may be for a watch to be opened, and to be kept. The rest is left for verdicts. */
const FULLNESS = { toOpen: 0.6, toKeep: 0.75 };
const NO_ROOM = { refused: "the operator is short of memory for this namespace" };
/** A list that did not fit takes the same room each time that it is tried. */
const AFTER_NO_ROOM = 10 * 60_000;

/** Keeps the answer to one want of the walk current, for as long as the author may have it. */
export class WalkSource {
  readonly #want: Want;
  readonly #scope: WalkScope;
  /** `first`: it may have been loading until now. */
  readonly #changed: (first: boolean) => void;
  #subscription?: Subscription;
  /** The answer while there is no subscription. */
  #otherwise: Answer;
  #isRefused = false;
  #timer?: Timer;
  #tries = 0;
  #isUnserved = false;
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

  /** A right or memory is lacking. Other errors come and go, and would make a message flicker. */
  get isRefused(): boolean {
    return this.#isRefused || hasCode(this.#subscription?.error, 403);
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
    if (againAt < Infinity) this.#openAfter(Math.max(againAt - clock.now(), RETRY.first));
  }

  #openAfter(delay: number): void {
    const { clock } = this.#scope.cluster;
    clock.cancel(this.#timer);
    if (!this.#closed) this.#timer = clock.after(delay, () => void this.#open());
  }

  /** Returns when to do this again. */
  async #connect(later: number): Promise<number> {
    const want = this.#want;
    const { cluster, review } = this.#scope;
    // A release often brings its own CRDs, so a kind that is not served may be by the next try.
    const cached = !this.#isUnserved;
    const { candidates } = await cluster.discovery.resolve(want, { cached });
    const [resource] = candidates;
    this.#isUnserved = !resource;
    if (!resource || candidates.length > 1 || isSecret(resource))
      return (this.#answerWith([]), later);
    const namespace = resource.namespaced ? want.namespace : undefined;
    const asked =
      "name" in want.query ? { verb: "get", names: [want.query.name] } : { verb: "list" };
    const permission = { ...asked, group: resource.group, resource: resource.plural, namespace };
    const { refusal, until } = want.named && review ? await review(permission) : ALLOWED;
    if (refusal) return (this.#answerWith({ refused: refusal }, true), until);
    return this.#subscribe(resource, namespace) ? until : later;
  }

  /** False if there is no room. */
  #subscribe(resource: APIResource, namespace: string | undefined): boolean {
    if (this.#closed || this.#subscription) return true;
    const { informers, tenant } = this.#scope.cluster;
    if (tenant.fullness >= FULLNESS.toOpen) return (this.#answerWith(NO_ROOM, true), false);
    const { query, fieldSelector, guess } = this.#want;
    const { watchable } = resource;
    const from = { resource, namespace, fieldSelector, watchable, transform: TRIMMED };
    const subscription = informers.subscribe(from, query, ({ source }) => {
      if (tenant.fullness > FULLNESS.toKeep || isTooLarge(this.#subscription?.error)) {
        this.#answerWith(NO_ROOM, true);
        return this.#openAfter(AFTER_NO_ROOM);
      }
      // Asking again for what may not even exist would fill the audit log.
      if (guess && this.isRefused) this.#answerWith(this.answer, true);
      else this.#changed(source === "live");
    });
    this.#isRefused = false;
    this.#subscription = subscription.keepSynced();
    return true;
  }

  #answerWith(answer: Answer, isRefused = false): void {
    if (this.#closed || (!this.#subscription && equals(answer, this.#otherwise))) return;
    this.#subscription?.close();
    this.#subscription = undefined;
    this.#otherwise = answer;
    this.#isRefused = isRefused;
    this.#changed(true);
  }
}

const ALLOWED = { refusal: undefined, until: Infinity };

function isSecret({ group, plural }: APIResource): boolean {
  return group === "" && plural === "secrets";
}
