import { isIP } from "node:net";
import { checkServerIdentity, type PeerCertificate } from "node:tls";
import { quote } from "../../base/text";
import { anyAnchorOf, type Access, type Credentials } from "../credentials";
import { choose, type Choice, type Overrides } from "./choose";
import type { Entry } from "./entry";
import { mergeFiles } from "./files";
import { withKuberc } from "./kuberc";
import { proxyFor } from "./proxy-choice";
import { impersonation, proverOf } from "./user";

export type { Overrides };

export interface Kubeconfig extends Access, Omit<Choice, "cluster" | "user"> {
  /** The same for two that name the same cluster and user. It holds their secrets. */
  identity(): string;
}

/** Loads a kubeconfig by kubectl's rules. It runs nothing and calls nothing. `signal` ends its plugin. */
export function loadKubeconfig(
  overrides: Overrides = {},
  env: NodeJS.ProcessEnv = process.env,
  signal?: AbortSignal,
): Kubeconfig {
  const { cluster, user, ...rest } = choose(mergeFiles(overrides.kubeconfig, env), overrides, env);
  const server = serverOf(cluster);
  refuseIdleFlags(overrides, server, user);
  if (server.protocol === "https:") refuseUncheckedAuthority(cluster);
  const headers = { "user-agent": "waitrequest", ...impersonation(user) };
  const prove = proverOf(user, cluster, withKuberc(overrides.kuberc, env), signal);
  const name = nameCheck(cluster.text("tls-server-name"));
  const credentials = async (refused = false): Promise<Credentials> => {
    // kubectl sends no secret in the clear.
    if (server.protocol === "http:") return { headers, tls: anyAnchorOf(undefined) };
    const ca = cluster.contents("certificate-authority");
    const { authorization, cert, key, expires } = await prove(refused);
    const lax = cluster.flag("insecure-skip-tls-verify") && { rejectUnauthorized: false };
    return {
      headers: authorization ? { ...headers, authorization } : headers,
      tls: { ca, cert, key, ...name, ...lax, ...anyAnchorOf(ca) },
      expires,
    };
  };
  const proxy = proxyFor(server, cluster.text("proxy-url"), env);
  const identity = (): string => JSON.stringify([cluster, user, env]);
  return { ...rest, server, proxy, signal, credentials, identity };
}

/** The caller's choice, or else the kubeconfig's. */
export function namespaceOf(config: Kubeconfig, chosen: string | undefined): string {
  const namespace = chosen || config.namespace?.trim() || "default";
  if (/^[a-z0-9-]+$/.test(namespace)) return namespace;
  throw new Error(`${quote(namespace)} is not a namespace: use lower-case letters, digits and -`);
}

/** A flag that would change nothing is refused, since its author counts on it. */
function refuseIdleFlags(flags: Overrides, server: URL, user: Entry): void {
  const { token, username, password, clientCertificate, clientKey } = flags;
  const { certificateAuthority, tlsServerName, insecureSkipTlsVerify } = flags;
  const forTls = [
    token,
    username,
    password,
    clientCertificate,
    clientKey,
    certificateAuthority,
    tlsServerName,
    insecureSkipTlsVerify,
  ];
  const hasCertificate = ["client-certificate", "client-certificate-data"].some(key =>
    user.text(key),
  );
  const objections = [
    server.protocol === "http:" &&
      forTls.some(Boolean) &&
      `${server.origin} gets no credentials and has no certificate: use https://, or drop those flags`,
    certificateAuthority &&
      insecureSkipTlsVerify &&
      "--certificate-authority does not go with --insecure-skip-tls-verify: drop one of the two",
    token &&
      [username, password].some(Boolean) &&
      "--token does not go with --username or --password",
    password && !user.text("username") && "--password needs --username",
    clientKey && !hasCertificate && "--client-key needs --client-certificate",
  ];
  const objection = objections.find(Boolean);
  if (objection) throw new Error(objection);
}

/** As kubectl does. Whoever names an authority counts on the certificate being checked. */
function refuseUncheckedAuthority(cluster: Entry): void {
  const key = ["certificate-authority", "certificate-authority-data"].find(it => cluster.text(it));
  if (key && cluster.flag("insecure-skip-tls-verify"))
    throw cluster.problem(key, "does not go with insecure-skip-tls-verify: remove one of the two");
}

/** For kubectl, a server with no scheme is plain HTTP, whatever certificates stand beside it. */
function serverOf(cluster: Entry): URL {
  const text = cluster.text("server");
  if (!text) throw cluster.problem("server", "is missing");
  const url = text.includes("://") ? text : `http://${text}`;
  if (/^https?:/i.test(url) && URL.canParse(url)) return new URL(url);
  throw cluster.problem("server", "must be a URL like https://example.com:6443");
}

/** TLS cannot send an address as the server's name, but a certificate can be checked against one. */
function nameCheck(name: string | undefined): Partial<Credentials["tls"]> {
  if (!name) return {};
  if (!isIP(name)) return { servername: name };
  return { checkServerIdentity: (_, cert: PeerCertificate) => checkServerIdentity(name, cert) };
}
