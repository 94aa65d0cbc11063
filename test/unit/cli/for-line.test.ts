import fc from "fast-check";
import { range } from "ramda";
import { describe, expect, it } from "vitest";
import { selectorText, selects } from "../../../capabilities/expr/selector";
import { parseSelector } from "../../../capabilities/expr/selector-text";
import { readLine } from "../../../cli/for/line";
import { assumed } from "../../../cli/for/hooks";
import { plansOf } from "../../../cli/for/plans";
import { markSkipped } from "../../../cli/for/skip";
import { refuseBesideContexts } from "../../../cli/for/unused";

const read = (words: string, flags = {}, rest = {}) => {
  const line = readLine(words.split(" ").filter(Boolean), rest, flags);
  plansOf(line);
  return line;
};
const resources = (...args) => read(...args).targets.map(target => target.resource ?? target);

function manifest(name, annotations = {}, kind = "ConfigMap", namespace = undefined) {
  const body = { apiVersion: "v1", kind, metadata: { name, annotations } };
  return { label: `a.yaml: ${kind}/${name}`, apiVersion: "v1", kind, name, namespace, body };
}

describe("a command line", () => {
  // prettier-ignore
  it.each([
    ["deploy/a job/b", {}, [{ kind: "deploy", name: "a" }, { kind: "job", name: "b" }]],
    ["deploy,svc a", {}, [{ kind: "deploy", name: "a" }, { kind: "svc", name: "a" }]],
    ["pod a a", {}, [{ kind: "pod", name: "a" }]],
    ["pod a b", { atLeast: "1" }, [{ kind: "pod", names: ["a", "b"], atLeast: 1 }]],
    ["pod", { fieldSelector: "a=b", allNamespaces: true }, [{ kind: "pod", namespace: "*", all: true, fieldSelector: "a=b" }]],
    ["pod", { selector: "a=b", minCount: 2, atLeast: "50%" }, [{ kind: "pod", selector: { matchLabels: { a: "b" } }, minCount: 2, atLeast: "50%" }]],
    ["pod/a", { for: ["create", "condition=X"] }, [{ kind: "pod", name: "a", for: "condition=X" }]],
    ["pod/a", { for: ["condition=X", "ready"] }, [{ kind: "pod", name: "a", for: "ready", alsoFor: ["condition=X"] }]],
    ["dns://db pod/a grpc://api:9/shop.Cart", {}, [{ dns: { name: "db" } }, { kind: "pod", name: "a" }, { grpc: { address: "api:9", service: "shop.Cart" } }]],
  ])("reads %s %j", (words, flags, expected) => expect(resources(words, flags)).toEqual(expected));

  it.each([
    ["", {}, "name what to wait for"],
    ["pod", {}, "write KIND/NAME"],
    ["db:5432", {}, "like tcp://db:5432"],
    ["app.yaml", {}, "pass it with -f"],
    ["jdbc:postgresql://app:secret@db/shop", {}, /^a connection string must be a URL/],
    ["app:secret@tcp(db:3306)/shop", {}, /^a connection string must be a URL/],
    ["ftp://a", {}, "not a known scheme"],
    ["tcp://db", {}, "tcp://db: must be host:port"],
    ["https://me:secret@a/", {}, /^https:\/\/a\/: /],
    ["tcp://169.254.169.254:80", {}, "never dial"],
    ["pod", { selector: "" }, "-l is empty"],
    ["pod", { selector: "a in b" }, "-l:"],
    ["pod/a", { allNamespaces: true }, "-A does not go with a name"],
    ["pod/a", { minCount: 2 }, "--min-count: needs selector or all"],
    ["pod/a", { failOn: ["broken"] }, "--fail-on:"],
    ["pod/a", { for: ["delete", "ready"] }, "delete goes only with create"],
    ["pod/a", { interval: "1ms" }, "--interval: is under the limit"],
    ["pod/a", { skip: ["pod"] }, "--skip needs manifests"],
    ["pod/a", { applied: true }, "--applied needs manifests"],
    ["tcp://db:1", { allNamespaces: true }, "--all-namespaces needs a kind"],
    ["tcp://db:1", { output: "name" }, "--output prints the objects"],
    ["pod a b", { output: "name", atLeast: "1" }, "--output prints every object"],
    ["pod/a", { output: "name", printRequest: true }, "--output is yaml or json"],
    ["tcp://db:1", { contexts: ["a"] }, "--contexts is about Kubernetes objects"],
    ["pod/a", { contexts: ["a"], require: "any" }, "does not go with --require Any"],
    ["all", { contexts: ["a"], selector: "a=b" }, "--contexts cannot wait for the category all"],
    ["pod/a", { showManagedFields: true }, "goes only with -o yaml"],
    ["tcp://db:1", { for: ["delete"] }, "--for is about Kubernetes objects"],
  ])("refuses %s %j", (words, flags, why) => expect(() => read(words, flags)).toThrow(why));
});

describe("manifests", () => {
  it("skip hooks with a note, and follow an object's own test", () => {
    const manifests = [
      manifest("hook", { "helm.sh/hook": "test" }),
      manifest("wave", { "argocd.argoproj.io/hook": "PreSync" }),
      manifest("off", { "waitrequest.dev/for": "skip" }),
      manifest(undefined),
      manifest("own", { "waitrequest.dev/for": "create" }),
      manifest("plain"),
    ];
    const { targets, notes } = read("", { for: ["condition=A"] }, { manifests });
    expect(targets.map(({ resource }) => [resource.name, resource.for])).toEqual([
      ["own", "create"],
      ["plain", "condition=A"],
    ]);
    expect(notes).toHaveLength(4);
    expect(resources("", { for: ["delete"] }, { manifests }).map(each => each.for)).toEqual([
      "delete",
      "delete",
    ]);
    expect(() => read("", {}, { manifests: manifests.slice(0, 4) })).toThrow("nothing to wait for");
  });

  it("become one target for each kind and namespace, up to 5,000 objects", () => {
    const many = count =>
      range(0, count).map(n => manifest(`c${n}`, {}, n % 2 ? "Secret" : "ConfigMap"));
    const groups = resources("", { require: "any" }, { manifests: many(5000) });
    expect(groups.map(({ names, atLeast }) => [names.length, atLeast])).toEqual([
      [2500, 1],
      [2500, 1],
    ]);
    expect(() => read("", {}, { manifests: many(5001) })).toThrow("the limit is 5000");
  });

  it("W7: keep their own namespace under -n", () => {
    const manifests = [manifest("a", {}, "ConfigMap", "shop"), manifest("a")];
    const placed = resources("", { namespace: "web" }, { manifests });
    expect(placed.map(each => each.namespace)).toEqual(["shop", undefined]);
  });
});

describe("--skip", () => {
  const object = (apiVersion, kind, name, rest = {}) => ({ apiVersion, kind, name, body: rest });
  const names = { kind: "Index", plural: "indices", shortNames: ["ix"] };
  const manifests = [
    object("v1", "Service", "web"),
    object("v1", "Service", "db"),
    object("serving.knative.dev/v1", "Service", "fn"),
    object("networking.k8s.io/v1", "Ingress", "door"),
    object("a.io/v1", "Gateway", "a"),
    object("b.io/v1", "Gateway", "b"),
    object("a.io/v1", "Policy", "rule"),
    object("a.io/v1", "Index", "words"),
    object("batch/v1", "Job", undefined, { metadata: { generateName: "seed-" } }),
    object("apiextensions.k8s.io/v1", "CustomResourceDefinition", "indices.a.io", {
      spec: { group: "a.io", names, versions: [{ name: "v1" }] },
    }),
  ];
  const served = async kind => (kind === "pol" ? [{ group: "a.io", kind: "Policy" }] : []);
  const skipped = async word =>
    (await markSkipped(manifests, [word], served))
      .filter(each => each.skippedBy)
      .map(each => each.name ?? each.kind)
      .join(" ");

  it.each([
    ["svc", "web db"],
    ["Service/db", "db"],
    ["services.serving.knative.dev", "fn"],
    ["ingresses.v1.networking.k8s.io,policies", "door rule"],
    ["gateways.b.io", "b"],
    ["ix", "words"],
    ["indices", "words"],
    ["pol", "rule"],
    ["job/seed-", "Job"],
  ])("takes %s", async (word, left) => expect(await skipped(word)).toBe(left));

  it.each([
    ["gateway", "use one of gateways.a.io, gateways.b.io"],
    ["svc/api", "matches nothing"],
    ["ingres", "did you mean Ingress?"],
    ["", "is not KIND or KIND/NAME"],
    ["svc/", "is not KIND or KIND/NAME"],
  ])("refuses %j", (word, why) => expect(skipped(word)).rejects.toThrow(why));
});

it("reads back any selector that it prints", () => {
  const word = fc.constantFrom("a", "b", "x.io/c");
  const value = fc.constantFrom("1", "2", "in");
  const requirement = fc.oneof(
    fc.record({
      key: word,
      operator: fc.constantFrom("In", "NotIn"),
      values: fc.array(value, { minLength: 1 }),
    }),
    fc.record({ key: word, operator: fc.constantFrom("Exists", "DoesNotExist") }),
  );
  const labels = fc.dictionary(word, value);
  const selector = fc.record({
    matchLabels: labels,
    matchExpressions: fc.array(requirement, { minLength: 1, maxLength: 3 }),
  });
  const agrees = (each, on) => selects(parseSelector(selectorText(each)), on) === selects(each, on);
  fc.assert(fc.property(selector, labels, agrees), { seed: 1, numRuns: 500 });
});

describe("--contexts", () => {
  it.each([
    [{ context: "a" }, "--context:"],
    [{ server: "https://a" }, "--server:"],
    [{ token: "a" }, "--token:"],
    [{ printRequest: true }, "--print-request:"],
    [{ output: "name" }, "-o name"],
  ])("is refused beside %j", (flags, says) =>
    expect(() => refuseBesideContexts(flags)).toThrow(`--contexts does not go with ${says}`),
  );

  it("refuses a generated name, which only each cluster could complete", () =>
    expect(() => assumed([manifest(undefined, {}, "Job")])).toThrow("--skip Job/PREFIX"));
});
