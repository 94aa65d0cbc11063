// How a request's targets stand now, by the engine's own observers and with the caller's rights.
import type { Plan, PlannedTarget } from "../../capabilities/api/plan";
import type { TargetStatus } from "../../capabilities/api/status";
import { systemClock } from "../../capabilities/base/clock";
import { at } from "../../capabilities/base/json";
import { memoryOf } from "../../capabilities/controller/rerun";
import type { KubeClient } from "../../capabilities/kube/client";
import type { Cluster } from "../../capabilities/kube/cluster";
import { Tenant } from "../../capabilities/kube/tenant";
import { Discovery } from "../../capabilities/kube/discovery";
import { InformerFactory } from "../../capabilities/kube/informer/factory";
import type { Query, Source } from "../../capabilities/kube/informer/source";
import type { Subscription } from "../../capabilities/kube/informer/subscription";
import type { Listener } from "../../capabilities/kube/informer/view";
import type { KubeObject } from "../../capabilities/kube/objects";
import type { Result } from "../../capabilities/readiness/result";

export interface Sight {
  result: Result;
  /** All that the result rests on: the members, and such others as a Service's endpoints. */
  objects: KubeObject[];
}

class RecordingInformers extends InformerFactory {
  readonly #subscriptions: Subscription[] = [];

  get objects(): KubeObject[] {
    return this.#subscriptions.flatMap(each => (each.hasRead ? [...each.objects.values()] : []));
  }

  override subscribe<T extends KubeObject>(
    source: Source,
    query: Query,
    listener: Listener,
  ): Subscription<T> {
    const subscription = super.subscribe<T>(source, query, listener);
    this.#subscriptions.push(subscription);
    return subscription;
  }
}

/**
 * By target. Undefined where it cannot be read, and for one that is polled or in another cluster:
 * the caller's network and cloud credentials are not the operator's.
 */
export function lookAt(
  client: KubeClient,
  { targets }: Plan,
  { namespace, stored }: { namespace: string; stored?: TargetStatus[] },
): Promise<(Sight | undefined)[]> {
  const shared = { client, clock: systemClock, discovery: new Discovery(client, systemClock) };
  return Promise.all(
    targets.map((target, index) =>
      lookAtOne(target, shared, { namespace, memory: memoryOf(target, stored?.[index]) }),
    ),
  );
}

async function lookAtOne(
  { type, spec }: PlannedTarget,
  shared: Omit<Cluster, "informers" | "tenant">,
  { namespace, memory }: { namespace: string; memory?: string },
): Promise<Sight | undefined> {
  if (!("watch" in type) || type.hasSideEffects || at(spec, "cluster")) return undefined;
  const tenant = new Tenant();
  const informers = new RecordingInformers({ ...shared, mayGet: true }, tenant);
  const observer = type.watch(spec, {
    ...{ namespace, memory, startTime: Date.now(), memoryRoom: Infinity, allowLoopback: false },
    index: 0,
    cluster: { ...shared, informers, tenant },
    observed: () => undefined,
    unsynced: () => undefined,
  });
  try {
    const { value } = await observer.look({
      signal: new AbortController().signal,
      notBefore: shared.clock.now(),
      catchUp: false,
      urgent: true,
    });
    return { result: type.judge(spec, value), objects: informers.objects };
  } catch {
    return undefined;
  } finally {
    observer.close();
    informers.close();
  }
}
