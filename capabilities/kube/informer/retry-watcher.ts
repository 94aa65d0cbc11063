import { backOff } from "../../base/back-off";
import { sleep } from "../../base/clock";
import { coalesce } from "../../base/coalesce";
import { hasCode, LookError, retryAfterOf } from "../errors";
import { ONLY_METADATA, watch, WATCH_SILENT, type Link, type WatchEvent } from "../list-watch";
import { later, versionOf, type Version } from "../version";
import { deliversEvents } from "./delivery";
import { wantsOnlyMetadata, type Source } from "./source";

/** Short, because a watch that has gone silent shows only by outliving its timeout. */
const WATCH_SECONDS = 35;
/** So that watches that opened together do not end together. */
const SPREAD = 0.3;
/** A watch that ends sooner than this did not work, whatever its HTTP status. */
const SHORTEST_WATCH = 800;
/** A watch that ends this long before its timeout was ended by something in between. */
const EARLY = 2_000;
/** After a refusal with a longer Retry-After, readers list instead of waiting. */
const LONGEST_PAUSE = 1_000;

export interface WatchHandlers {
  event(event: WatchEvent): void;
  /** Events may be overdue. If `lost`, nobody may count on them. */
  interrupted(lost: boolean): void;
}

/** Keeps one watch open, resuming where it stopped. */
export class RetryWatcher {
  /** The collection may not be watched, so its history cannot be had. */
  refused = false;
  #cursor?: Version;
  /** Ends the open watch, or the back-off before the next. Set exactly while `#run` runs. */
  #attempt?: AbortController;
  #onCaughtUp?: (caughtUp: boolean) => void;
  #failures = 0;
  /** It was found not to deliver, and has sent nothing since. */
  #mute = false;
  /** Whether the latest caller of `catchUp` knew of an object in the collection. */
  #hasObjects = false;
  #hasOpened = false;
  #error?: unknown;

  /**
   * The API server has no call for this, but a one-second watch that ends cleanly has replayed all
   * history since the cursor, provided that events get through.
   */
  readonly #replay = coalesce(async () => {
    if (!this.healthy) return false;
    const replayed = new Promise<boolean>(resolve => (this.#onCaughtUp = resolve));
    this.reconnect();
    const delivers = await deliversEvents(this.link, this.source, this.#hasObjects).catch(
      () => undefined,
    );
    if (delivers === false) this.distrust();
    return delivers === true && replayed;
  });

  constructor(
    private readonly link: Link,
    private readonly source: Source,
    private readonly handlers: WatchHandlers,
  ) {}

  /** True while every change since the start is on its way, for all that is known. */
  get healthy(): boolean {
    return this.#isOpen && !this.#mute;
  }

  /** Resuming mends one cut, but not two in a row. */
  get #isOpen(): boolean {
    return this.#cursor !== undefined && this.#failures < 2;
  }

  /** Why the very first watch was refused. A later refusal may only be an API server that is starting. */
  get denial(): unknown {
    return !this.#hasOpened && hasCode(this.#error, 401, 403) ? this.#error : undefined;
  }

  /** Why a watch that is allowed keeps failing. */
  get failure(): unknown {
    return this.#failures < 2 || this.refused ? undefined : this.#error;
  }

  /** Starts watching from a list's version, unless it is watching already. */
  start(version: Version): void {
    if (this.#cursor !== undefined) return;
    this.refused ||= !version;
    if (!version) return;
    this.#cursor = version;
    this.#mute = false;
    if (!this.#attempt) void this.#run();
  }

  /**
   * Resolves true once every change from before the call has been delivered. Also true where lists
   * have taken the place of a watch that does not deliver.
   */
  async catchUp(hasObjects: boolean, signal?: AbortSignal): Promise<boolean> {
    if (this.#mute) return this.#isOpen;
    this.#hasObjects = hasObjects;
    return this.#replay(signal);
  }

  /** For a watch that is not delivering. Readers list until it sends something. */
  distrust(): void {
    if (!this.healthy) return;
    this.#mute = true;
    this.handlers.interrupted(true);
  }

  /** Ends the watch and forgets its cursor, until the next `start`. */
  stop(): void {
    this.#cursor = undefined;
    this.reconnect();
  }

  /** Replaces the connection, and resumes from the cursor. */
  reconnect(): void {
    this.#attempt?.abort();
  }

  async #run(): Promise<void> {
    while (this.#cursor !== undefined) {
      const { signal } = (this.#attempt = new AbortController());
      const onCaughtUp = this.#onCaughtUp;
      this.#onCaughtUp = undefined;
      const error = await this.#watchOnce(this.#cursor, Boolean(onCaughtUp), signal).catch(
        (cause: unknown) => cause,
      );
      onCaughtUp?.(!error);
      if (error && !signal.aborted) await this.#recover(error, signal);
    }
    this.#attempt = undefined;
    this.#onCaughtUp?.(false);
  }

  async #watchOnce(from: Version, brief: boolean, signal: AbortSignal): Promise<void> {
    const { clock } = this.link;
    const began = clock.now();
    const usual = Math.floor(
      (this.source.watchSeconds ?? WATCH_SECONDS) * (1 + SPREAD * clock.jitter()),
    );
    let proof;
    try {
      const options = {
        from,
        accept: wantsOnlyMetadata(this.source) ? ONLY_METADATA : undefined,
        seconds: brief ? 1 : usual,
        signal,
        // A 200 proves little: a 410 arrives inside one.
        onOpen: (): void => {
          this.#hasOpened = true;
          proof = clock.after(SHORTEST_WATCH, () => this.#onWorking());
        },
        onEvent: (event: WatchEvent): void => this.#take(event, from),
      };
      await watch(this.link, this.source, options);
    } finally {
      clock.cancel(proof);
    }
    signal.throwIfAborted();
    const lasted = clock.now() - began;
    if (lasted < SHORTEST_WATCH) throw new Error("the watch ended at once");
    // Whatever ended it may also have kept its events back, and only a list can tell.
    if (!brief && this.#cursor === from && lasted < usual * 1000 - EARLY)
      this.handlers.interrupted(false);
  }

  #take(event: WatchEvent, from: Version): void {
    this.#cursor = later(this.#cursor ?? from, versionOf(event.object));
    if (event.type !== "BOOKMARK") this.handlers.event(event);
    if (!this.#mute) return;
    this.#mute = false;
    this.handlers.interrupted(false);
  }

  async #recover(error: unknown, signal: AbortSignal): Promise<void> {
    const { clock } = this.link;
    const silent = error instanceof LookError && error.reason === WATCH_SILENT;
    this.#error = error;
    this.refused = hasCode(error, 403, 405);
    // A new watch could be silent too, so after one that was, readers list instead of waiting.
    const before = this.#failures;
    this.#failures = Math.max(before + 1, retryAfterOf(error) > LONGEST_PAUSE ? 2 : 1);
    if ((before < 2 && this.#failures === 2) || silent) this.handlers.interrupted(false);
    const cap = hasCode(error, 401, 403, 404, 405) ? 30_000 : 4_000;
    const delay =
      this.#failures > 1 ? backOff(this.#failures - 1, { first: 250, cap }, clock.jitter()) : 0;
    await sleep(clock, Math.max(delay, retryAfterOf(error)), signal);
    if (!hasCode(error, 410) || this.#cursor === undefined) return;
    this.#cursor = undefined;
    this.handlers.interrupted(true);
  }

  #onWorking(): void {
    const wasOpen = this.#isOpen;
    this.#failures = 0;
    this.refused = false;
    // Readers that were polling learn from one more list that they can stop.
    if (!wasOpen) this.handlers.interrupted(false);
  }
}
