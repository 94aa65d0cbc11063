import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fewOf, quote } from "../../base/text";
import { Entry } from "./entry";
import type { Merged, Section } from "./files";

const ACCOUNT = "/var/run/secrets/kubernetes.io/serviceaccount";

/** kubectl's flags of the same names. */
export interface Overrides {
  kubeconfig?: string;
  kuberc?: string;
  context?: string;
  cluster?: string;
  user?: string;
  server?: string;
  certificateAuthority?: string;
  insecureSkipTlsVerify?: boolean;
  tlsServerName?: string;
  token?: string;
  username?: string;
  password?: string;
  clientCertificate?: string;
  clientKey?: string;
  as?: string;
  asUid?: string;
  asGroup?: string[];
}

export interface Choice {
  cluster: Entry;
  user: Entry;
  /** The context's, or the pod's. */
  namespace?: string;
  /** The name of the context that chose the cluster. */
  context?: string;
  /** No kubeconfig named a cluster, so this is the pod's service account. */
  inPod: boolean;
}

/** Picks the cluster and the user as kubectl does, but never falls back on localhost:8080. */
export function choose(merged: Merged, flags: Overrides, env: NodeJS.ProcessEnv): Choice {
  const name = flags.context || merged.current;
  const context = named(merged, "context", name);
  const pick = (section: "cluster" | "user"): Entry | undefined =>
    flags[section]
      ? named(merged, section, flags[section])
      : merged[section].get(context?.text(section) ?? "");
  const [cluster, user] = [pick("cluster"), pick("user")];
  const pod = cluster || flags.server ? undefined : podAccount(merged, context, env);
  return {
    cluster: clusterWith(pod?.cluster ?? cluster, flags),
    user: userWith(pod?.user ?? user, flags),
    namespace: context?.text("namespace") ?? podNamespace(env),
    context: flags.server || flags.cluster ? undefined : name,
    inPod: Boolean(pod),
  };
}

function named(merged: Merged, section: Section, name: string | undefined): Entry | undefined {
  if (!name) return undefined;
  const entry = merged[section].get(name);
  if (!entry) throw lacks(merged, section, `${section} ${quote(name)}`);
  return entry;
}

function lacks(merged: Merged, section: Section, what: string): Error {
  const known = fewOf([...merged[section].keys()]);
  const fix = known && `: pass --${section} with one of ${known}`;
  return new Error(`the kubeconfig has no ${what}${fix}`);
}

function podAccount(
  merged: Merged,
  context: Entry | undefined,
  { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port }: NodeJS.ProcessEnv,
): Pick<Choice, "cluster" | "user"> {
  const wanted = context?.text("cluster");
  if (wanted) throw lacks(merged, "cluster", `cluster ${quote(wanted)}`);
  if (!host) {
    if (context) throw context.problem("cluster", "is missing");
    if (merged.context.size > 0) throw lacks(merged, "context", "current context");
    throw new Error("there is no kubeconfig: pass --kubeconfig, or set KUBECONFIG to a file");
  }
  const server = `https://${host.includes(":") ? `[${host}]` : host}:${port || 443}`;
  const label = "there is no kubeconfig, and the pod's ";
  return {
    cluster: new Entry({ server, "certificate-authority": join(ACCOUNT, "ca.crt") }, label),
    user: new Entry({ tokenFile: join(ACCOUNT, "token") }, label),
  };
}

/** In a pod, kubectl uses this even with a kubeconfig, if the context names no namespace. */
function podNamespace(env: NodeJS.ProcessEnv): string | undefined {
  const file = join(ACCOUNT, "namespace");
  if (!env.KUBERNETES_SERVICE_HOST || !existsSync(file)) return undefined;
  return env.POD_NAMESPACE || readFileSync(file, "utf8").trim();
}

/** A path in a flag starts at the working directory, and outranks the kubeconfig's data. */
function fileFlag(key: string, path: string | undefined): Record<string, unknown> {
  return path ? { [key]: resolve(path), [`${key}-data`]: null } : {};
}

function clusterWith(cluster: Entry = new Entry(), flags: Overrides): Entry {
  const { server, tlsServerName, certificateAuthority, insecureSkipTlsVerify } = flags;
  return cluster.with({
    ...(server && { server, "tls-server-name": null }),
    ...(tlsServerName && { "tls-server-name": tlsServerName }),
    ...(insecureSkipTlsVerify === false && { "insecure-skip-tls-verify": false }),
    ...((insecureSkipTlsVerify || certificateAuthority) && {
      "insecure-skip-tls-verify": Boolean(insecureSkipTlsVerify),
      "certificate-authority": null,
      "certificate-authority-data": null,
    }),
    ...fileFlag("certificate-authority", certificateAuthority),
  });
}

function userWith(user: Entry = new Entry(), flags: Overrides): Entry {
  return user.with({
    ...(flags.token && { token: flags.token, tokenFile: null }),
    // These would outrank the name and password that were asked for.
    ...(flags.username && { token: null, tokenFile: null }),
    ...fileFlag("client-certificate", flags.clientCertificate),
    ...fileFlag("client-key", flags.clientKey),
    username: flags.username || undefined,
    password: flags.password || undefined,
    as: flags.as || undefined,
    "as-uid": flags.asUid || undefined,
    "as-groups": flags.asGroup,
  });
}
