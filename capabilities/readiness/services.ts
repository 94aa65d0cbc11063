// Services, their endpoints, and the webhooks that stand on them.
import { at, isRecord, listAt, numberAt, textAt } from "../base/json";
import { nameOf, namespaceOf } from "./identity";
import { met, needsOtherObjects, pending, type Result } from "./result";
import type { Related } from "./related";
import type { ReadyRule } from "./rule";

export const SERVICE_LABEL = "kubernetes.io/service-name";
const OWN_CONTROLLER = "endpointslice-controller.k8s.io";
const INJECTS_CA =
  /^(cert-manager\.io\/inject-(ca-from|apiserver-ca)|service\.beta\.openshift\.io\/inject-cabundle)/;

const NO_ADDRESS = pending("NoAddress", "the load balancer has no address yet");
const NO_ENDPOINT = pending("NoEndpoints", "no ready endpoint");
const HAS_ENDPOINT = met("Ready", "has a ready endpoint");

function unbalanced(object: unknown, noAddress: Result): Result | undefined {
  const entries = listAt(object, "status", "loadBalancer", "ingress");
  if (!entries.some(entry => textAt(entry, "ip") || textAt(entry, "hostname"))) return noAddress;
  const port = entries.flatMap(entry => listAt(entry, "ports")).find(each => textAt(each, "error"));
  if (!port) return undefined;
  const problem = `port ${numberAt(port, "port")}: ${textAt(port, "error")}`;
  return pending("NotReady", `the load balancer has an error on ${problem}`);
}

export const ingress: ReadyRule = object =>
  unbalanced(object, pending("NotReady", "no address yet")) ?? met("Ready", "ready");

/**
 * A missing condition is to be read as true. Under `publishNotReadyAddresses` every endpoint is
 * `ready`, and only `serving` follows the pod.
 */
function servingIn(slice: unknown): unknown[] {
  return listAt(slice, "endpoints").filter(endpoint => {
    const state = (name: string): unknown => at(endpoint, "conditions", name);
    return state("ready") !== false && state("serving") !== false && state("terminating") !== true;
  });
}

function managerOf(slice: unknown): string | undefined {
  return textAt(slice, "metadata", "labels", "endpointslice.kubernetes.io/managed-by");
}

/** The pods that the Service sends traffic to. Other managers' slices name pods of other clusters. */
export function servingPods(service: unknown, slices: unknown[] = []): string[] {
  if (!isRecord(at(service, "spec", "selector"))) return [];
  return slices
    .filter(slice => (managerOf(slice) ?? OWN_CONTROLLER) === OWN_CONTROLLER)
    .flatMap(servingIn)
    .filter(endpoint => textAt(endpoint, "targetRef", "kind") === "Pod")
    .flatMap(endpoint => textAt(endpoint, "targetRef", "name") ?? []);
}

export const service: ReadyRule = (object, { related }) => {
  const type = textAt(object, "spec", "type");
  if (type === "ExternalName") return met("Exists", "exists; an ExternalName has no endpoints");
  const unreached = type === "LoadBalancer" && unbalanced(object, NO_ADDRESS);
  if (unreached) return unreached;
  if (!related?.endpointSlices) return needsOtherObjects("the Service's EndpointSlices");
  const slices = related.endpointSlices.filter(slice => servingIn(slice).length > 0);
  if (slices.length === 0) return NO_ENDPOINT;
  return unselectedPod(object, related) ?? unservedPort(object, slices) ?? HAS_ENDPOINT;
};

export const someEndpoint: ReadyRule = (_, { related }) => {
  if (!related?.endpointSlices) return needsOtherObjects("the Service's EndpointSlices");
  const serves = related.endpointSlices.some(slice => servingIn(slice).length > 0);
  return serves ? HAS_ENDPOINT : NO_ENDPOINT;
};

/** A slice does not say which selector it was made for. Only its pods can show that it is an old one. */
function unselectedPod(object: unknown, { endpointSlices, pods }: Related): Result | undefined {
  const serving = servingPods(object, endpointSlices);
  if (serving.length === 0) return undefined;
  if (!pods) return needsOtherObjects("the Service's pods");
  const selected = new Set(pods.map(nameOf));
  const [stray] = serving.filter(name => !selected.has(name)).sort();
  if (!stray) return undefined;
  return pending(
    "StaleStatus",
    `its endpoints are out of date: its selector does not match pod ${stray}`,
  );
}

function unservedPort(object: unknown, slices: unknown[]): Result | undefined {
  if (!isRecord(at(object, "spec", "selector"))) return undefined;
  for (const port of listAt(object, "spec", "ports")) {
    const name = textAt(port, "name") ?? "";
    const served = slices
      .flatMap(slice => listAt(slice, "ports"))
      .filter(each => (textAt(each, "name") ?? "") === name)
      .map(each => numberAt(each, "port"));
    // The controller leaves out a port whose name the pod does not declare.
    const [named, number] = [textAt(port, "targetPort"), numberAt(port, "targetPort")];
    if (named && served.length === 0) {
      return pending(
        "NoEndpoints",
        `no ready pod has a port named ${named}, which is its targetPort`,
      );
    }
    const followed = slices.some(slice => managerOf(slice) === OWN_CONTROLLER);
    if (number && followed && !served.includes(number)) {
      return pending("StaleStatus", `its endpoints are out of date: they lack port ${number}`);
    }
  }
  return undefined;
}

export const endpoints: ReadyRule = object =>
  listAt(object, "subsets").some(subset => listAt(subset, "addresses").length > 0)
    ? HAS_ENDPOINT
    : NO_ENDPOINT;

export const endpointSlice: ReadyRule = object =>
  servingIn(object).length > 0 ? HAS_ENDPOINT : NO_ENDPOINT;

export function webhookServices(configuration: unknown): { namespace: string; name: string }[] {
  return listAt(configuration, "webhooks").flatMap(webhook => {
    const field = (key: string): string | undefined =>
      textAt(webhook, "clientConfig", "service", key);
    const [namespace, name] = [field("namespace"), field("name")];
    return namespace && name ? { namespace, name } : [];
  });
}

export const webhookConfiguration: ReadyRule = (object, { related }) => {
  const blocker = webhookServices(object)
    .map(({ namespace, name }) => unreachable(namespace, name, related))
    .find(Boolean);
  return blocker ?? awaitedCa(object) ?? met("Ready", "no webhook lacks an endpoint");
};

function unreachable(namespace: string, name: string, related?: Related): Result | undefined {
  if (!related?.services || !related.endpointSlices)
    return needsOtherObjects("its webhooks' Services");
  const found = related.services.find(
    each => namespaceOf(each) === namespace && nameOf(each) === name,
  );
  const label = `Service ${namespace}/${name}`;
  if (!found) return pending("NoEndpoints", `${label} does not exist`);
  const serving = related.endpointSlices.some(
    slice =>
      namespaceOf(slice) === namespace &&
      textAt(slice, "metadata", "labels", SERVICE_LABEL) === name &&
      servingIn(slice).length > 0,
  );
  if (serving || textAt(found, "spec", "type") === "ExternalName") return undefined;
  return pending("NoEndpoints", `${label} has no ready endpoint`);
}

function awaitedCa(configuration: unknown): Result | undefined {
  const annotations = Object.entries(at(configuration, "metadata", "annotations") ?? {});
  if (!annotations.some(([key, value]) => INJECTS_CA.test(key) && value !== "false"))
    return undefined;
  const bare = listAt(configuration, "webhooks").find(
    each => !at(each, "clientConfig", "caBundle"),
  );
  if (!bare) return undefined;
  return pending("NotReady", `the CA of webhook ${textAt(bare, "name")} has not been injected yet`);
}
