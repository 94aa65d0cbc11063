import type { Server } from "node:https";
import type { ListenOptions } from "node:net";
import type { Cluster } from "../kube/cluster";
import type { Scope } from "../targets/target";
import type { KeyPair } from "../webhook/certificates";
import type { Health } from "./health";

export interface Settings extends Pick<Scope, "allowLoopback" | "userRules"> {
  /** `all` is for outside a cluster: it installs what a chart would, and does both jobs. */
  role: "all" | "admission" | "watcher";
  trustAllAuthors: boolean;
  /** User names whose reach into other namespaces is never narrowed. */
  trustedAuthors: string[];
  /** Milliseconds between reviews of an author's rights. */
  rightsInterval: number;
  podGates: boolean;
  /** Undefined for the default shard, which leaves `otherShards` alone. */
  shard?: string;
  otherShards: string[];
  metricsAddress: ListenOptions;
  metricsPerRequest?: boolean;
  webhookAddress: ListenOptions;
  /** Milliseconds. */
  certificateLifetime: number;
  /** Bytes. */
  cacheMemory?: number;
  namespaceMemory?: number;
}

/** What a role is given to run with. */
export interface Stage {
  settings: Settings;
  cluster: Cluster;
  health: Health;
  /** False once a local run has found that it may not register the webhook that records authors. */
  authors: { recording: boolean };
  /** Starts Pepr with this role's capabilities, however long the API server takes to appear. */
  boot(listen: ListenOptions, tls: KeyPair): Promise<Server>;
}
