// What each flag of `for` needs on its line. Pure.
import { at } from "../../capabilities/base/json";
import type { ClusterFlags } from "../cluster-flags";
import { refuseUnused, type Objection, type Objections } from "../unused-flags";
import { flagOf, type ForFlags } from "./flags";
import { usesTls } from "./probe-flags";
import type { Line, Target } from "./wait-line";
import { printsObjects } from "./output";

type ConnectionFlags = Omit<ClusterFlags, "namespace">;
type LineFlags = Omit<ForFlags, keyof ClusterFlags | "logs">;

/** It works on every line, or is checked where it is read. */
const NONE = false;

export function refuseUnusedOnLine(line: Line, flags: LineFlags): void {
  const specs = line.targets.flatMap(({ resource }) => resource ?? []);
  const objects = specs.length === 0 && "is about Kubernetes objects, and the command names none";
  refuseUnused(flags, {
    ...{ for: objects, when: objects, failOn: objects, ignoreGeneration: objects },
    ...{ minCount: objects, atLeast: objects },
    ...{ selector: NONE, fieldSelector: NONE, all: NONE },
    ...{ filename: NONE, recursive: NONE, kustomize: NONE, printRequest: NONE },
    ...{ timeout: NONE, interval: NONE, initialWait: NONE },
    ...{ stableFor: NONE, successThreshold: NONE },
    allNamespaces:
      specs.every(({ namespace }) => namespace !== "*") && "needs a kind, with -l or --all",
    skip: !flags.filename && !flags.kustomize && "needs manifests: pass -f or -k",
    applied:
      specs.every(({ manifests }) => !manifests) &&
      "needs manifests of objects to compare: pass -f or -k, without --for=delete",
    contexts: contextsObjection(line),
    ...urlObjections(line),
    require:
      line.requests.length > 0 && "does not reach a WaitRequest in a file: set spec.require there",
    rules: flags.printRequest
      ? "cannot go in a request: give the file to the operator, as the chart value rules"
      : line.requests.length === 0 && objects,
    quiet: flags.printRequest ? "is about a wait, and --print-request starts none" : NONE,
    output: outputObjection(line, flags),
    showManagedFields: flags.output !== "yaml" && "goes only with -o yaml",
  });
}

function contextsObjection({ targets, requests, settings }: Line): Objection {
  const specs = targets.flatMap(({ resource }) => resource ?? []);
  if (specs.length + requests.length === 0)
    return "is about Kubernetes objects, and the command names none";
  if (specs.some(({ kind }) => kind === "all"))
    return "cannot wait for the category all: name the kinds";
  return (
    settings.require === "Any" && "waits in every context, so it does not go with --require Any"
  );
}

/** Each of these chooses one cluster, or would send its credentials to the others. */
const OF_ONE_CLUSTER = [
  ...["context", "cluster", "server", "certificateAuthority", "tlsServerName"],
  ...["user", "token", "username", "password", "clientCertificate", "clientKey"],
] as (keyof ClusterFlags)[];

/** Called before a kubeconfig is loaded. */
export function refuseBesideContexts(flags: ForFlags): void {
  const other = OF_ONE_CLUSTER.find(flag => flags[flag] !== undefined);
  const objection = [
    other && `${flagOf(other)}: each context has its own cluster and user`,
    flags.printRequest &&
      "--print-request: a request names a cluster by a Secret, in resource.cluster",
    printsObjects(flags) &&
      "-o name, yaml or jsonpath, which could not say where an object is from: use -o json",
  ].find(Boolean);
  if (objection) throw new Error(`--contexts does not go with ${objection}`);
}

type UrlFlag =
  | "query"
  | "key"
  | "cel"
  | "status"
  | "header"
  | "bodyContains"
  | "expect"
  | "cacert"
  | "insecure";

function urlObjections({ targets }: Line): Record<UrlFlag, Objection> {
  const needs = (url: string, ...types: string[]): Objection =>
    !targets.some(target => types.some(type => target[type])) &&
    `is about ${url} URL, and the command names none`;
  const http = needs("an http or https", "http");
  // These two use TLS where the server offers it.
  const mayUseTls = ({ postgres, mysql }: Target): boolean =>
    [postgres, mysql].some(spec => spec && at(spec, "tls") !== false);
  const tls = (forServer: string): Objection =>
    !targets.some(target => usesTls(target) || mayUseTls(target)) &&
    `is about a URL with TLS, and the command names none: write https://, tls://, grpcs:// or rediss://${targets.some(({ resource }) => resource) ? `, or for the API server ${forServer}` : ""}`;
  return {
    query: needs("a postgres or mysql", "postgres", "mysql"),
    key: needs("a redis", "redis"),
    cel: needs("an http, postgres, mysql or redis", "http", "postgres", "mysql", "redis"),
    ...{ status: http, header: http, bodyContains: http },
    expect: needs("a tcp or tls", "tcp"),
    cacert: tls("--certificate-authority"),
    insecure: tls("--insecure-skip-tls-verify"),
  };
}

function outputObjection({ targets, requests, settings }: Line, flags: LineFlags): Objection {
  if (!printsObjects(flags)) return NONE;
  if (flags.printRequest) return flags.output !== "yaml" && "is yaml or json with --print-request";
  if (requests.length > 0 || !targets.some(({ resource }) => resource))
    return "prints the objects that the line names, and no URL, command or request: use -o json";
  const some = settings.require === "Any" || flags.atLeast !== undefined;
  return some && "prints every object, so it goes with neither --require Any nor --at-least";
}

/** `connects`: whether the command will call an API server. */
export function refuseUnusedClusterFlags(line: Line, flags: ForFlags, connects: boolean): void {
  const why = flags.printRequest ? "--print-request calls none" : "nothing on this line calls one";
  const idle = !connects && `is about the Kubernetes API server, and ${why}`;
  const connection: Objections<ConnectionFlags> = {
    ...{ kubeconfig: idle, kuberc: idle, context: idle, cluster: idle, user: idle, server: idle },
    ...{ certificateAuthority: idle, insecureSkipTlsVerify: idle, tlsServerName: idle },
    ...{ token: idle, username: idle, password: idle, clientCertificate: idle, clientKey: idle },
    ...{ as: idle, asUid: idle, asGroup: idle },
    ...{ requestTimeout: idle, cacheDir: idle, disableCompression: idle },
  };
  const placed =
    flags.printRequest ||
    line.requests.length > 0 ||
    line.targets.some(({ resource }) => resource && resource.namespace !== "*");
  refuseUnused<ClusterFlags & Pick<ForFlags, "logs">>(flags, {
    ...connection,
    logs: idle,
    namespace: !placed && (idle || "does not go with -A: drop one of the two"),
  });
}
