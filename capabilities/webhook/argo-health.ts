// Judges whether an Argo CD's settings make it wait for a request. Pure.
import { WAIT_REQUESTS } from "../api/wait-request";
import { isRecord, listAt, textAt } from "../base/json";
import { parseYaml } from "../expr/yaml";
import type { KubeObject } from "../kube/objects";

const { group, kind } = WAIT_REQUESTS;
const GROUP_KIND = `${group}/${kind}`;
/** Holds every customization as one YAML map. Only there can a key have a wildcard. */
const LEGACY_KEY = "resource.customizations";
const HEALTH_KEY = `${LEGACY_KEY}.health.${group}_${kind}`;

export interface Finding {
  refusal?: string;
  warning?: string;
}

export const UNSEEN: Finding = {
  warning:
    "cannot see the settings of the Argo CD that applies this request. Without the WaitRequest health check, it does not wait. " +
    `Where it runs: ${patchCommand("argocd")}`,
};

/** `settings` is the ConfigMap argocd-cm. */
export function judgeSettings(settings: KubeObject, continuous: boolean): Finding {
  const whose = `Argo CD in namespace ${settings.metadata.namespace}`;
  const command = installCommand(settings);
  const { own, shared } = healthScripts(settings);
  if (!own && shared.length === 0) {
    return {
      refusal: `${whose} has no health check for WaitRequests, so it would not wait for this one. Install it, and sync again: ${command}`,
    };
  }
  if ((own ? [own] : shared).every(script => script.includes("validUntil"))) return {};
  if (!own)
    return {
      warning: `${whose} has only a wildcard health check, which may not wait. Run: ${command}`,
    };
  if (!continuous) return {};
  return { warning: `${whose} has a health check that passes an expired success. Run: ${command}` };
}

/** Argo CD takes the script for the kind itself, or else any one whose wildcard matches. */
function healthScripts(settings: KubeObject): { own?: string; shared: string[] } {
  const scripts = new Map(legacyScripts(textAt(settings, "data", LEGACY_KEY) ?? ""));
  const splitKeys = { [GROUP_KIND]: HEALTH_KEY, "*/*": `${LEGACY_KEY}.health.all` };
  for (const [pattern, key] of Object.entries(splitKeys)) {
    const script = textAt(settings, "data", key);
    if (script !== undefined) scripts.set(pattern, script);
  }
  const shared = [...scripts].flatMap(([pattern, script]) =>
    script.trim() && mayMatch(pattern) ? [script] : [],
  );
  return { own: scripts.get(GROUP_KIND)?.trim(), shared };
}

function legacyScripts(text: string): [string, string][] {
  try {
    const map = parseYaml(text);
    if (!isRecord(map)) return [];
    return Object.keys(map).map(key => [key, textAt(map, key, "health.lua") ?? ""]);
  } catch {
    // Argo CD gets no script out of it either.
    return [];
  }
}

/** Takes each of a glob's `?`, `[...]` and `{...}` for a `*`, so it misses no match. */
function mayMatch(glob: string): boolean {
  const [first = "", ...rest] = glob.split(/[*?]|[[{][^[\]{}]*[\]}]/);
  if (rest.length === 0) return first === GROUP_KIND;
  let from = 0;
  for (const part of [first, ...rest]) {
    const found = GROUP_KIND.indexOf(part, from);
    if (found < 0) return false;
    from = found + part.length;
  }
  return GROUP_KIND.startsWith(first) && GROUP_KIND.endsWith(rest.at(-1)!);
}

/** Argo CD's operator reverts a patch to a ConfigMap that it owns. */
function installCommand({ metadata }: KubeObject): string {
  const owner = listAt(metadata, "ownerReferences").find(each => textAt(each, "kind") === "ArgoCD");
  if (!owner) return patchCommand(metadata.namespace!);
  return `kubectl -n ${metadata.namespace} patch argocd ${textAt(owner, "name")} --type merge --patch-file manifests/argocd/argocd-resource.yaml`;
}

function patchCommand(namespace: string): string {
  return `kubectl -n ${namespace} patch configmap argocd-cm --type merge --patch-file manifests/argocd/argocd-cm.yaml`;
}
