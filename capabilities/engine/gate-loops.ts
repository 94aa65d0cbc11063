// Gates that name each other could stay open for ever, each reopening while `closeAfter` holds the next.

/** A gate that another gate names, and has found open. */
export interface Link {
  uid: string;
  /** It is not met, and only `closeAfter` makes up for that. */
  isExcused: boolean;
}

export interface Linked {
  readonly links: Link[];
}

/** The Continuous runs of one operator, by their request's UID. */
export class GateLoops {
  readonly #runs = new Map<string, Linked>();

  add(uid: string, run: Linked): void {
    this.#runs.set(uid, run);
  }

  remove(uid: string, run: Linked): void {
    if (this.#runs.get(uid) === run) this.#runs.delete(uid);
  }

  /** Whether `gate` leads back to `asker` by way of a link that is excused. */
  leadsBack(gate: string, asker: string): boolean {
    const seen = new Map([[gate, false]]);
    const queue: Link[] = [{ uid: gate, isExcused: false }];
    for (const from of queue) {
      for (const { uid, isExcused: own } of this.#runs.get(from.uid)?.links ?? []) {
        const isExcused = from.isExcused || own;
        if (uid === asker && isExcused) return true;
        if (uid === asker || seen.get(uid) === true || seen.get(uid) === isExcused) continue;
        seen.set(uid, isExcused);
        queue.push({ uid, isExcused });
      }
    }
    return false;
  }
}
