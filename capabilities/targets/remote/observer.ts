import { equals } from "ramda";
import { wideAbortController } from "../../base/abort";
import { hasCode, LookError } from "../../kube/errors";
import { CLUSTER_CHANGED, type Observation } from "../observation";
import { untilAborted } from "../shared/network/failures";
import type { Look, Observer, ObserverScope } from "../target";
import { acquire, idOf, type Connection } from "./connection";
import { clusterName, type ClusterSpec, type Located } from "./schema";
import { KubeconfigSecret, type StoredKubeconfig } from "./secret";

type Open<Seen> = (scope: ObserverScope<Seen>) => Observer<Seen>;

/** A target's memory here: the cluster that it is about, and then the target's own. */
const MEMORY = /^@([0-9a-f]{16}) ?(.*)$/s;

/** The observer that `open` makes, in the cluster that the spec names. */
export function observerIn<Seen>(
  { cluster }: Located,
  scope: ObserverScope<Seen>,
  open: Open<Seen>,
): Observer<Seen> {
  return cluster ? new RemoteObserver(cluster, scope, open) : open(scope);
}

interface Link<Seen> {
  config: StoredKubeconfig;
  connection: Connection;
  observer: Observer<Seen>;
  /** Cuts off its look. */
  end: AbortController;
}

/** Gives an observer the cluster in a Secret, and starts a new one when the Secret names another. */
class RemoteObserver<Seen> implements Observer<Seen> {
  readonly clusterName: string;
  readonly #secret: KubeconfigSecret;
  #link?: Link<Seen>;
  /** The cluster that was last looked at, and what was remembered of it when its link ended. */
  #last?: { id: string; memory?: string };
  /** The latest look was given up for a change of the Secret, so the next need not back off. */
  #lookAgain = false;
  #isReading = false;

  constructor(
    private readonly spec: ClusterSpec,
    private readonly scope: ObserverScope<Seen>,
    private readonly open: Open<Seen>,
  ) {
    this.clusterName = clusterName(spec);
    this.#secret = new KubeconfigSecret(spec, scope, () => this.#onSecret());
    const [, id, memory] = MEMORY.exec(scope.memory ?? "") ?? [];
    if (id) this.#last = { id, memory: memory || undefined };
  }

  get hasSynced(): boolean {
    const link = this.#link;
    if (!link?.observer.hasSynced || !this.#secret.hasSynced) return false;
    return equals<unknown>(this.#secret.current, link.config);
  }

  get memory(): string | undefined {
    if (this.scope.memoryRoom === 0) return undefined;
    const { id, memory } = this.#last ?? {};
    return id && `@${id} ${(this.#link ? this.#link.observer.memory : memory) ?? ""}`.trimEnd();
  }

  get explaining(): Observer<Seen>["explaining"] {
    return this.#link?.observer.explaining;
  }

  get label(): Observer<Seen>["label"] {
    return this.#link?.observer.label;
  }

  get blockers(): Observer<Seen>["blockers"] {
    return this.#link?.observer.blockers;
  }

  get causes(): Observer<Seen>["causes"] {
    return this.#link?.observer.causes;
  }

  get count(): Observer<Seen>["count"] {
    return this.#link?.observer.count;
  }

  get namespaced(): boolean {
    return this.#link?.observer.namespaced ?? false;
  }

  get busy(): Observer<Seen>["busy"] {
    return this.#link?.observer.busy;
  }

  get trouble(): Observer<Seen>["trouble"] {
    return this.#link?.observer.trouble;
  }

  get watchTrouble(): Observer<Seen>["watchTrouble"] {
    return this.#link?.observer.watchTrouble;
  }

  async look(look: Look): Promise<Observation<Seen>> {
    const { observer, end } = await this.#connect(look.signal);
    const both = wideAbortController();
    const stop = (): void => both.abort(end.signal.reason ?? look.signal.reason);
    for (const signal of [look.signal, end.signal]) signal.addEventListener("abort", stop);
    if (look.signal.aborted || end.signal.aborted) stop();
    try {
      const { signal } = both;
      return believed(await untilAborted(signal, () => observer.look({ ...look, signal })));
    } catch (error) {
      this.#lookAgain = end.signal.aborted;
      if (!hasCode(error, 401)) throw error;
      const message = `the API server refuses the credentials in Secret ${this.spec.secret}; renew them`;
      throw new LookError("Unauthorized", message);
    } finally {
      for (const signal of [look.signal, end.signal]) signal.removeEventListener("abort", stop);
    }
  }

  judged(): void {
    this.#link?.observer.judged?.();
    if (this.#lookAgain) this.scope.unsynced();
    this.#lookAgain = false;
  }

  close(): void {
    this.#disconnect();
    this.#secret.close();
  }

  async #connect(signal: AbortSignal): Promise<Link<Seen>> {
    this.#isReading = true;
    await this.#secret.read(signal).finally(() => (this.#isReading = false));
    const config = this.#secret.current;
    try {
      if (config instanceof LookError) throw config;
      await this.scope.checkSecret?.(this.spec.secret, config.version);
    } catch (error) {
      this.#disconnect();
      throw error;
    }
    // A look can outlive its run, and must then take no connection that nobody will release.
    signal.throwIfAborted();
    if (!isSameCluster(config, this.#secret.current)) throw this.#giveUp();
    if (!isSameCluster(config, this.#link?.config)) this.#disconnect();
    const id = idOf(config.server);
    const hasMoved = this.#last !== undefined && this.#last.id !== id;
    if (this.#last?.id !== id) this.#last = { id };
    // A look that fails breaks every streak, also one that a restart would take over from status.
    if (hasMoved) throw this.#giveUp();
    const link = (this.#link ??= this.#linkTo(config));
    link.config = config;
    link.connection.login = config.login;
    return link;
  }

  #linkTo(config: StoredKubeconfig): Link<Seen> {
    const { scope } = this;
    const connection = acquire(config, scope);
    const end = new AbortController();
    const observer = this.open({
      ...scope,
      cluster: connection.cluster,
      memory: this.#last?.memory,
      // The author's rights here say nothing about that cluster. Whoever may use the Secret has its rights.
      review: undefined,
      // A request there may have the same name.
      self: undefined,
      observed: observation => end.signal.aborted || scope.observed(believed(observation)),
    });
    return { config, connection, observer, end };
  }

  #onSecret(): void {
    if (this.#link && !isSameCluster(this.#link.config, this.#secret.current)) this.#disconnect();
    if (!this.#isReading && !this.hasSynced) this.scope.unsynced();
  }

  #giveUp(): LookError {
    this.#lookAgain = true;
    return this.#changed;
  }

  get #changed(): LookError {
    return new LookError(CLUSTER_CHANGED, `Secret ${this.spec.secret} has changed`);
  }

  #disconnect(): void {
    const link = this.#link;
    if (!link) return;
    this.#link = undefined;
    this.#last!.memory = link.observer.memory;
    link.end.abort(this.#changed);
    link.observer.close();
    link.connection.release();
  }
}

function isSameCluster(config: StoredKubeconfig, other?: StoredKubeconfig | LookError): boolean {
  if (!other || other instanceof LookError) return false;
  return config.source === other.source && equals(config.server, other.server);
}

/** This operator cannot have another cluster's gate look at its targets, so `validUntil` is all there is. */
function believed<Seen>(observation: Observation<Seen>): Observation<Seen> {
  return { ...observation, gates: undefined };
}
