import { expect, test } from "vitest";
import {
  applicable,
  applierOf,
  contentOf,
  firstChange,
  firstDropped,
} from "../../../capabilities/readiness/applied";

const LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";
const INSTANCE = "app.kubernetes.io/instance";
const TRACKING = "argocd.argoproj.io/tracking-id";

const spec = (fields: object) => ({ spec: fields });
const labelled = (labels: object, rest: object = {}) => ({ metadata: { labels, ...rest } });
const annotated = (annotations: object) => ({ metadata: { annotations } });
const byArgo = { managedFields: [{ manager: "argocd-controller" }] };
const tracked = { annotations: { [TRACKING]: "shop:apps/Deployment:shop/api" } };

test("the content is the same in a list and from a get, whatever the status", () => {
  const listed = { metadata: { resourceVersion: "1" }, spec: { a: 1 }, status: { up: 0 } };
  const got = { apiVersion: "v1", kind: "Pod", metadata: {}, spec: { a: 1 }, status: { up: 1 } };
  expect(contentOf(listed)).toEqual(contentOf(got));
  expect(contentOf({ ...got, ...labelled({ a: "b" }) })).not.toEqual(contentOf(got));
});

test("what the server set is left out of a dry run", () => {
  const metadata = { name: "a", uid: "u", resourceVersion: "7", managedFields: [] };
  expect(applicable({ metadata, spec: {} })).toEqual({ metadata: { name: "a" }, spec: {} });
});

test.each([
  ["nothing", spec({ a: [1] }), spec({ a: [1] }), undefined],
  ["status", { status: { a: 1 } }, { status: { a: 2 } }, undefined],
  ["the generation", { metadata: { generation: 1 } }, { metadata: { generation: 2 } }, undefined],
  ["a value", spec({ a: [{ b: 1 }] }), spec({ a: [{ b: 2 }] }), "spec.a[0].b"],
  ["a type", spec({ a: {} }), spec({ a: [] }), "spec.a"],
  ["a new field", spec({}), spec({ a: false }), "spec.a"],
  ["a removed field", spec({ a: 0 }), spec({}), "spec.a"],
  ["a removed item", spec({ a: [1, 2] }), spec({ a: [1] }), "spec.a[1]"],
  ["an order", spec({ a: [1, 2] }), spec({ a: [2, 1] }), "spec.a[0]"],
  ["data", { data: { a: "1" } }, { data: { a: "2" } }, "data.a"],
  ["a new label", {}, labelled({ a: "" }), "metadata.labels.a"],
  ["an annotation", annotated({ a: "1" }), annotated({ a: "2" }), "metadata.annotations.a"],
  ["a removed label", labelled({ a: "1" }), {}, "metadata.labels.a"],
  ["a tool's own label", labelled({ "kustomize.toolkit.fluxcd.io/name": "1" }), {}, undefined],
  ["a tool's own annotation", annotated({ [TRACKING]: "1" }), {}, undefined],
  ["kubectl's record", {}, annotated({ [LAST_APPLIED]: "{}" }), undefined],
])("firstChange, when the dry run changes %s", (_, live, dryRun, expected) => {
  expect(firstChange(live, dryRun)).toBe(expected);
});

test.each([
  ["Argo CD tracks by label", "shop", byArgo, false],
  ["Argo CD tracks by annotation and label", "shop", { ...byArgo, ...tracked }, false],
  ["Argo CD tracks by annotation", "staging", { ...byArgo, ...tracked }, true],
  ["the label is new", undefined, byArgo, true],
  ["another tool delivers", "shop", {}, true],
])("the instance label, when %s", (_, value, rest, counts) => {
  const change = firstChange(labelled({ [INSTANCE]: value }, rest), labelled({ [INSTANCE]: "x" }));
  expect(change).toBe(counts ? `metadata.labels.${INSTANCE}` : undefined);
});

test.each([
  ["nothing", spec({ a: 1 }), spec({ a: 2, b: 1 }), undefined],
  ["a field", spec({ a: { b: false } }), spec({ a: {} }), "spec.a.b"],
  ["a field, by null", spec({ a: 1 }), spec({ a: null }), "spec.a"],
  ["an empty map", spec({ selfSigned: {} }), spec({}), "spec.selfSigned"],
  ["the first item", spec({ a: [{ n: 1 }, { n: 2 }] }), spec({ a: [{ n: 2 }] }), "spec.a[1]"],
  ["a null", spec({ a: null }), spec({}), undefined],
  ["a label", labelled({ a: "1" }), {}, "metadata.labels.a"],
  ["a tool's own annotation", annotated({ [TRACKING]: "1" }), {}, undefined],
  ["empty annotations and status", { ...annotated({}), status: { a: 1 } }, {}, undefined],
])("firstDropped, when the manifest drops %s", (_, last, manifest, expected) => {
  expect(firstDropped(annotated({ [LAST_APPLIED]: JSON.stringify(last) }), manifest)).toBe(
    expected,
  );
});

test.each([undefined, "", "{", "[1]"])("a record of %j shows nothing dropped", record => {
  expect(firstDropped(annotated({ [LAST_APPLIED]: record }), {})).toBeUndefined();
});

const entry = (manager: string, operation: string, fields: object, rest: object = {}) => ({
  ...{ manager, operation, fieldsV1: { "f:spec": fields } },
  ...rest,
});
const ports = { "f:ports": { 'k:{"port":80,"protocol":"TCP"}': { ".": {}, "f:port": {} } } };
const defaults = { "f:sessionAffinity": {}, "f:internalTrafficPolicy": {}, "f:type": {} };
const flux = entry("flux", "Apply", ports);

test.each([
  ["no manager", [], undefined],
  ["server-side apply", [flux], "flux"],
  ["client-side apply", [entry("kubectl", "Update", ports)], undefined],
  [
    "client-side apply, and an applier of other fields",
    [entry("scaler", "Apply", defaults), entry("kubectl", "Update", ports)],
    undefined,
  ],
  ["a larger applier of other fields", [entry("other", "Apply", defaults), flux], "flux"],
  [
    "a move to server-side apply",
    [entry("helm", "Update", { ...ports, ...defaults }), flux],
    "flux",
  ],
  ["a subresource", [entry("scaler", "Apply", ports, { subresource: "scale" })], undefined],
])("applierOf, with %s", (_, managedFields, expected) => {
  const manifest = spec({ ports: [{ port: 80 }] });
  expect(applierOf({ metadata: { managedFields } }, manifest)).toBe(expected);
});
