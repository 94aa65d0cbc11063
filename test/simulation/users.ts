import { cacheID as cacheIDOf, type WaitRequest } from "../../capabilities/api/wait-request";
import { KINDS, type Plural } from "./api-server";
import { EPOCH } from "./clock";
import type { Run } from "./history";
import { specOf, type Edit, type Request } from "./scenario";
import type { State, Thing } from "./things";
import type { World } from "./world";

const NAMESPACE = "default";

/** Does to an object what its owner and its controller would. */
export function applyStep({ storage }: World, thing: Thing, state: State): void {
  const plural = `${thing.kind.toLowerCase()}s` as Plural;
  const { name, set } = thing;
  const namespace = set ?? NAMESPACE;
  if (state === "absent") return storage.delete(plural, namespace, name);
  const metadata = { name, namespace, generation: 1, ...(set && { labels: { set } }) };
  storage.put(plural, { ...KINDS[plural], metadata, ...bodyOf(thing, state) });
}

function bodyOf({ kind, name }: Thing, state: State): object {
  if (kind === "ConfigMap") return {};
  if (kind === "Job") {
    const conditions = [{ type: state === "ready" ? "Complete" : "Failed", status: "True" }];
    return { spec: {}, status: state === "pending" ? { active: 1 } : { conditions } };
  }
  const availableReplicas = state === "ready" ? 1 : 0;
  return {
    spec: { replicas: 1, selector: { matchLabels: { app: name } } },
    status: { observedGeneration: 1, replicas: 1, updatedReplicas: 1, availableReplicas },
  };
}

/** Creates and edits one request, and records where by the docs each of its runs begins. */
export class Author {
  #run?: Run;
  #runIds = 0;
  /** After two edits that it missed, the operator has to assume a new run. So a run gets one. */
  #editedInRun = false;

  constructor(
    private readonly world: World,
    private readonly request: Request,
  ) {}

  create(): void {
    const metadata = { name: this.request.name, namespace: NAMESPACE, generation: 1 };
    const status = { observedGeneration: -1 };
    const object = { ...KINDS.waitrequests, metadata, spec: specOf(this.request), status };
    this.#begin(this.world.storage.put("waitrequests", object) as WaitRequest);
  }

  edit({ kind }: Edit): void {
    const { storage } = this.world;
    const old = this.#stored();
    if (!old) return;
    switch (kind) {
      case "cancel":
        return this.#editInRun({ cancel: true });
      case "overrule":
        return this.#overrule(old);
      case "ttl":
        return this.request.continuous
          ? undefined
          : this.#editInRun({ ttlSecondsAfterFinished: 2 });
      case "runId":
        // Clearing `cancel` is enough to start a cancelled wait again.
        if (old.status?.phase === "Cancelled" && old.spec.cancel)
          return this.#rerun(old.spec.runId);
        return this.#rerun(`run-${++this.#runIds}`);
      case "undone":
        this.#rerun(`run-${++this.#runIds}`);
        return this.#rerun(old.spec.runId);
      case "recreate":
      case "restore":
        storage.delete("waitrequests", NAMESPACE, this.request.name);
        this.create();
        if (kind === "recreate") return;
        storage.put("waitrequests", { ...(this.#stored() as WaitRequest), status: old.status });
    }
  }

  override(until: number | undefined): void {
    const override = until && { until: new Date(EPOCH + until).toISOString(), reason: "incident" };
    this.#update({ override: override || undefined });
  }

  /** As a former leader does, whose last write arrives late: a verdict, or a start of its own. */
  #overrule({ status: ours, ...old }: WaitRequest): void {
    if (ours?.phase !== "Waiting" || !this.#run) return;
    const { timeline, storage, random } = this.world;
    const later = (time: string): string => new Date(Date.parse(time) + 1).toISOString();
    const now = new Date(EPOCH + timeline.now + timeline.wallStep).toISOString();
    const change = random.pick([
      { phase: "Failed" as const, completionTime: now },
      { startTime: later(ours.startTime), deadline: later(ours.deadline) },
    ]);
    const status = { ...ours, ...change, cacheID: cacheIDOf(old.metadata.uid, "another-1") };
    this.#run.to = timeline.now;
    this.#run.overruled = { status, later: [] };
    storage.put("waitrequests", { ...old, status });
  }

  #stored(): WaitRequest | undefined {
    return this.world.storage.get("waitrequests", NAMESPACE, this.request.name) as WaitRequest;
  }

  #rerun(runId: string | undefined): void {
    this.#begin(this.#update({ runId, cancel: undefined }));
  }

  #editInRun(change: Partial<WaitRequest["spec"]>): void {
    if (this.#editedInRun || !this.#run) return;
    this.#editedInRun = true;
    if (change.cancel) this.#run.cancelledAt = this.world.timeline.now;
    this.#update(change);
  }

  #update(change: Partial<WaitRequest["spec"]>): WaitRequest {
    const old = this.#stored() as WaitRequest;
    const metadata = { ...old.metadata, generation: old.metadata.generation + 1 };
    const next = { ...old, metadata, spec: { ...old.spec, ...change } };
    return this.world.storage.put("waitrequests", next) as WaitRequest;
  }

  #begin({ metadata: { uid, generation } }: WaitRequest): void {
    const { now } = this.world.timeline;
    if (this.#run) this.#run.to = now;
    this.#run = { request: this.request, uid, generation, from: now, to: Infinity, writes: [] };
    this.#editedInRun = false;
    this.world.runs.push(this.#run);
  }
}
