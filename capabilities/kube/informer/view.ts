import type { KubeObject } from "../objects";
import { isAfter, versionOf, type Version } from "../version";
import { queryId, type Query } from "./source";
import { ObjectSet, type Store, type Measured } from "./store";

export interface Change {
  key: string;
  object: KubeObject;
  /** `unselected`: it still exists, but its labels no longer match. */
  what: "present" | "deleted" | "unselected";
  /** No event said so: a list did not find it. */
  inferred?: true;
  /** An event that arrived after a newer list. It is history, and the view does not hold it. */
  late?: true;
}

/** One event or one list. With no changes and no gap, only `hasSynced` may have changed. */
export interface Update {
  source: "live" | "watch";
  changes: Change[];
  /** States may have come and gone unseen since the last update. */
  gap: boolean;
}

export type Listener = (update: Update) => void;

/** The objects that match one query: set by a list, then kept up by the informer's watch. */
export abstract class View<T extends KubeObject = KubeObject> {
  readonly queryId: string;
  closed = false;
  held: ObjectSet;
  /** The version of the last list. Events up to it are already reflected. */
  version: Version = "";
  /** When that list was asked for. */
  askedAt = -Infinity;
  /** Until the next list: `overdue` events may yet come, and `lost` ones will not. */
  events: "flowing" | "overdue" | "lost" = "lost";
  /** Why it does not fit. Until the next list, it stays as it was: emptied, it would look like deletions. */
  refusal?: unknown;

  constructor(
    readonly query: Query,
    readonly store: Store,
  ) {
    this.queryId = queryId(query);
    this.held = new ObjectSet(store);
  }

  /** Called by the informer, once every view has taken the change. */
  abstract notify(update: Update): void;

  get objects(): ReadonlyMap<string, T> {
    return this.held.objects as Map<string, T>;
  }

  /** Any change to a present object raises its version, so a list alone shows whether it had one. */
  get showsItsHistory(): boolean {
    return "name" in this.query && this.objects.size > 0;
  }

  /** Takes an event. */
  apply(change: Change, found: Measured): Update | undefined {
    if (this.refusal) return undefined;
    const late = !isAfter(versionOf(change.object), this.version);
    if (late) return { source: "watch", changes: [{ ...change, late }], gap: true };
    const refusal = this.held.set(change.key, change.what === "present" ? found : undefined);
    if (refusal) return this.refuse(refusal);
    // Listeners keep what they are told, so that must be the copy that is paid for.
    const object = this.objects.get(change.key) ?? change.object;
    return { source: "watch", changes: [{ ...change, object }], gap: false };
  }

  /** Its reader learns the reason from the next read. */
  refuse(refusal: unknown): Update | undefined {
    this.refusal = refusal;
    return this.events === "lost" ? undefined : this.interrupt(true);
  }

  /** Its reader answers with a read, which syncs it again. */
  interrupt(lost: boolean): Update {
    this.events = lost || this.events === "lost" ? "lost" : "overdue";
    return { source: "watch", changes: [], gap: false };
  }

  /** What would have to change for it to hold these. Versions can go back, so any that differs counts. */
  diff({ objects }: ObjectSet): Change[] {
    const changes: Change[] = [];
    for (const [key, object] of this.objects) {
      const found = objects.get(key);
      if (!found || found.metadata.uid !== object.metadata.uid) {
        changes.push({ key, object, what: "deleted", inferred: true });
      }
    }
    for (const [key, object] of objects) {
      const old = this.objects.get(key);
      if (!old || !sameVersion(old, object)) changes.push({ key, object, what: "present" });
    }
    return changes;
  }

  /** Takes what a list found. Where no watch is allowed, lists are samples, and only a deletion is a gap. */
  replace(found: ObjectSet, list: { version: Version; askedAt: number }, watched: boolean): Update {
    const changes = this.diff(found);
    this.held.clear();
    this.held = found;
    const missed = this.events === "lost" && !this.showsItsHistory;
    const gap = watched ? changes.length > 0 || missed : changes.some(change => change.inferred);
    this.version = list.version;
    this.askedAt = list.askedAt;
    this.events = "flowing";
    return { source: "live", changes, gap };
  }
}

function sameVersion({ metadata: a }: KubeObject, { metadata: b }: KubeObject): boolean {
  return Boolean(a.resourceVersion) && a.resourceVersion === b.resourceVersion && a.uid === b.uid;
}
