import { ApiClient } from "../capabilities/kube/client";
import { loadKubeconfig, namespaceOf } from "../capabilities/kube/kubeconfig";
import { signIn } from "../capabilities/kube/sign-in";
import type { ClusterFlags } from "./cluster-flags";
import { keepParserUnoptimised } from "./v8-flags";

export interface Connection {
  client: ApiClient;
  /** From -n, the context or the pod. */
  namespace: string;
  /** The server's origin, for errors. */
  server: string;
  context?: string;
}

/** Loads the kubeconfig and gets its credentials. It does not call the API server. */
export async function openConnection(flags: ClusterFlags, timeout?: number): Promise<Connection> {
  const connection = loadConnection(flags);
  // A plugin's prompt must come before the display, and before any deadline starts.
  await signIn(connection.client, timeout);
  return connection;
}

/** The first call gets the credentials. */
export function loadConnection(flags: ClusterFlags): Connection {
  const config = loadKubeconfig(flags);
  const namespace = namespaceOf(config, flags.namespace);
  const client = new ApiClient(config, {
    patient: true,
    timeout: flags.requestTimeout || undefined,
  });
  keepParserUnoptimised();
  return { client, namespace, server: config.server.origin, context: config.context };
}
