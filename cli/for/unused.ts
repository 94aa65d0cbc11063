// What each flag of `for` needs on its line. Pure.
import { at } from "../../capabilities/base/json";
import type { ClusterFlags } from "../cluster-flags";
import { refuseUnused, type Objection, type Objections } from "../unused-flags";
import type { ForFlags } from "./flags";
import type { Line } from "./wait-line";
import { printsObjects } from "./output";

type ConnectionFlags = Omit<ClusterFlags, "namespace">;
type LineFlags = Omit<ForFlags, keyof ClusterFlags | "logs">;

/** It works on every line, or is checked where it is read. */
const NONE = false;

export function refuseUnusedOnLine(line: Line, flags: LineFlags): void {
  const specs = line.targets.flatMap(({ resource }) => resource ?? []);
  const objects = specs.length === 0 && "is about Kubernetes objects, and the command names none";
  const database = (field: string, schemes: string): Objection =>
    line.targets.every(
      each => at(each.postgres ?? each.mysql ?? each.redis, field) === undefined,
    ) && `is about a ${schemes} URL, and the command names none`;
  refuseUnused(flags, {
    ...{ for: objects, when: objects, failOn: objects, ignoreGeneration: objects },
    ...{ minCount: objects, atLeast: objects },
    ...{ selector: NONE, fieldSelector: NONE, all: NONE },
    ...{ filename: NONE, recursive: NONE, kustomize: NONE, printRequest: NONE },
    ...{ timeout: NONE, interval: NONE, initialWait: NONE },
    ...{ stableFor: NONE, successThreshold: NONE },
    allNamespaces:
      specs.every(({ namespace }) => namespace !== "*") && "needs a kind, with -l or --all",
    applied:
      specs.every(({ manifests }) => !manifests) &&
      "needs manifests of objects to compare: pass -f or -k, without --for=delete",
    query: database("query", "postgres or mysql"),
    key: database("key", "redis"),
    cel: database("cel", "postgres, mysql or redis"),
    require:
      line.requests.length > 0 && "does not reach a WaitRequest in a file: set spec.require there",
    rules: flags.printRequest
      ? "cannot go in a request: give the file to the operator, as the chart value rules"
      : line.requests.length === 0 && objects,
    output: outputObjection(line, flags),
    showManagedFields: flags.output !== "yaml" && "goes only with -o yaml",
  });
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
