import type { Clock } from "../base/clock";
import type { KubeClient } from "./client";
import { Discovery } from "./discovery";
import { InformerFactory } from "./informer/factory";
import { Tenant } from "./tenant";

/** For a wait in the caller's process, which may often have only 1,024 files open. */
const FOR_CALLER = { mayGet: true, manyWatches: 128, listsAtOnce: 32 };

/** What runs share to read the cluster, the clock that times them, and who pays for them. */
export interface Cluster {
  /** Set where one wait may look in several. */
  name?: string;
  client: KubeClient;
  clock: Clock;
  discovery: Discovery;
  informers: InformerFactory;
  tenant: Tenant;
}

export function connect(client: KubeClient, clock: Clock, { mayGet = false } = {}): Cluster {
  const discovery = new Discovery(client, clock);
  const tenant = new Tenant();
  const informers = new InformerFactory({ client, clock, ...(mayGet && FOR_CALLER) }, tenant);
  return { client, clock, discovery, informers, tenant };
}

/** The same cluster and the same watches, at another tenant's expense. */
export function chargedTo(tenant: Tenant, cluster: Cluster): Cluster {
  return {
    ...cluster,
    informers: new InformerFactory(cluster, tenant, cluster.informers.open),
    tenant,
  };
}
