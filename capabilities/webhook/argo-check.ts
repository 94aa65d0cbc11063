// Finds the Argo CD that applies a request. Without our health check, it passes every gate at once.
import { ARGO_TRACKING_ID as TRACKING_ID } from "../api/author";
import type { Spec } from "../api/spec";
import { specHash } from "../api/spec-hash";
import { WAIT_REQUESTS } from "../api/wait-request";
import { at, listAt, textAt } from "../base/json";
import { accountOf, type User } from "../kube/access-review";
import type { Caller } from "../kube/client";
import { hasCode } from "../kube/errors";
import { list } from "../kube/list-watch";
import { nameSelector, type Collection, type KubeObject } from "../kube/objects";
import { judgeSettings, UNSEEN, type Finding } from "./argo-health";

const CONFIG_MAPS = { group: "", version: "v1", plural: "configmaps" };
const APPLICATIONS = { group: "argoproj.io", version: "v1alpha1", plural: "applications" };
const INSTALLATION_ID = "argocd.argoproj.io/installation-id";
const OBJECT_NAME = /^[a-z0-9][a-z0-9.-]{0,252}$/;
const USUAL_NAMESPACES = ["argocd", "openshift-gitops"];
/** `argocd cluster add` makes this account, for an Argo CD in another cluster. */
const REMOTE_ACCOUNT = "argocd-manager";

interface Write {
  metadata: unknown;
  spec: unknown;
  oldSpec: unknown;
}

interface Turn {
  user: User;
  namespace: string;
  signal: AbortSignal;
}

type Find = (collection: Collection, name: string) => Promise<KubeObject[]>;

export async function checkArgo(client: Caller, write: Write, turn: Turn): Promise<Finding> {
  const { metadata, spec, oldSpec } = write;
  if (!isFromArgo(metadata, turn.user)) return {};
  // A stored request must stay open to cancel, a TTL and a rerun.
  if (oldSpec && specHash(oldSpec as Spec) === specHash(spec as Spec)) return {};
  const find: Find = (collection, name) =>
    list(client, { ...collection, fieldSelector: nameSelector(name) }, turn).catch(
      (error: unknown) => (hasCode(error, 403, 404) ? [] : Promise.reject(error)),
    );
  const findings = (await candidates(find, metadata, turn)).map(settings =>
    judgeSettings(settings, textAt(spec, "mode") === "Continuous"),
  );
  const refusing = findings.filter(({ refusal }) => refusal).length;
  if (refusing === findings.length) return findings[0] ?? UNSEEN;
  return refusing > 0 ? UNSEEN : (findings.find(({ warning }) => warning) ?? {});
}

/**
 * Charts set Argo CD's tracking label too, and a file with a sync wave can be applied by hand, so
 * neither counts. Its field manager and its account show it under any tracking method.
 */
export function isFromArgo(metadata: unknown, user: User): boolean {
  const { group, kind } = WAIT_REQUESTS;
  const managers = listAt(metadata, "managedFields").map(entry => textAt(entry, "manager"));
  return (
    Boolean(textAt(metadata, "annotations", TRACKING_ID)?.includes(`:${group}/${kind}:`)) ||
    [...managers, accountOf(user).name].some(
      name => name === REMOTE_ACCOUNT || /argocd-(application-)?controller$/.test(name ?? ""),
    )
  );
}

/**
 * The settings of each Argo CD that may be the one, by the best sign that there is. Any tenant can
 * make a ConfigMap of that name, so one in an unrelated namespace never counts.
 */
async function candidates(find: Find, metadata: unknown, turn: Turn): Promise<KubeObject[]> {
  const installation = textAt(metadata, "annotations", INSTALLATION_ID);
  const settingsIn = async (namespaces: (string | undefined)[]): Promise<KubeObject[]> => {
    const named = [...new Set(namespaces)].filter(each => OBJECT_NAME.test(each ?? ""));
    const found = await Promise.all(
      named.map(namespace => find({ resource: CONFIG_MAPS, namespace }, "argocd-cm")),
    );
    return found
      .flat()
      .filter(each => !installation || at(each, "data", "installationID") === installation);
  };
  const account = accountOf(turn.user);
  const byAccount = await settingsIn([account.namespace]);
  if (byAccount.length > 0) return byAccount;
  const byApplication = await settingsIn(await controllerNamespaces(find, metadata));
  if (byApplication.length > 0 || account.name === REMOTE_ACCOUNT) return byApplication;
  return settingsIn([...USUAL_NAMESPACES, turn.namespace]);
}

async function controllerNamespaces(
  find: Find,
  metadata: unknown,
): Promise<(string | undefined)[]> {
  const tracked =
    textAt(metadata, "annotations", TRACKING_ID)?.split(":")[0] ??
    textAt(metadata, "labels", "app.kubernetes.io/instance");
  // An Application outside Argo CD's own namespace is tracked as NAMESPACE_NAME.
  const parts = tracked?.split("_", 2).reverse() ?? [];
  const [name, namespace] = parts;
  if (!name || !parts.every(part => OBJECT_NAME.test(part))) return [];
  const applications = await find({ resource: APPLICATIONS, namespace }, name);
  return applications.map(
    each => textAt(each, "status", "controllerNamespace") ?? each.metadata.namespace,
  );
}
