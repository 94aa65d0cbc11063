import type { Socket } from "node:net";
import type { ConnectionOptions } from "node:tls";

/**
 * Go, and so kubectl, trusts any certificate in a CA bundle, where OpenSSL trusts only roots.
 * It is off for the default store, from which Node.js 20 would then drop NODE_EXTRA_CA_CERTS.
 */
export function anyAnchorOf(ca: unknown): { allowPartialTrustChain: boolean } {
  return { allowPartialTrustChain: Boolean(ca) };
}

export interface Credentials {
  /** A list is sent as one header for each item. */
  headers: Record<string, string | string[]>;
  tls: Pick<
    ConnectionOptions,
    "ca" | "cert" | "key" | "servername" | "checkServerIdentity" | "rejectUnauthorized"
  > &
    ReturnType<typeof anyAnchorOf>;
  /** Epoch milliseconds, if they say when they end. */
  expires?: number;
}

/** Where an API server is, and how to be let in. */
export interface Access {
  server: URL;
  proxy?: URL;
  /** Opens each socket, with its TLS, for a server that not every address may stand for. */
  dial?(tls: Credentials["tls"] & Pick<ConnectionOptions, "secureContext">): Promise<Socket>;
  /** Ends what closing a pool does not: sockets that are still connecting. */
  signal?: AbortSignal;
  /** The current ones, since tokens and certificates rotate. `refused` says that the last got a 401. */
  credentials(refused?: boolean): Promise<Credentials>;
}

/** What proves who is calling. */
export interface Proof {
  authorization?: string;
  cert?: string | Buffer;
  key?: string | Buffer;
  /** Epoch milliseconds. */
  expires?: number;
}
