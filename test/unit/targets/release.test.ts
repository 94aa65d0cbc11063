import { describe, expect, it } from "vitest";
import { parseJsonPath } from "../../../capabilities/expr/jsonpath/parse";
import { readRelease } from "../../../capabilities/targets/release/reading";

function read(object: object | undefined, path?: string): string {
  const reading = readRelease(object, path ? parseJsonPath(path) : undefined);
  return reading.type === "known" ? reading.release : `${reading.type}: ${reading.why}`;
}

describe("the release of an Application", () => {
  const state = (phase: string, sync: object, syncResult?: object) => ({
    operationState: { phase, operation: { sync }, syncResult },
  });
  const [a, b] = [{ revision: "a" }, { revision: "b" }];
  const retry = (refresh: boolean, message: string, syncResult: object) => ({
    operationState: {
      ...{ phase: "Running", message, syncResult },
      operation: { sync: a, retry: { limit: -1, refresh } },
    },
  });
  const again = "Retrying operation with latest revisions. Attempt #1";
  const [several, unknown] = [{ revisions: ["1.2", "b", "b"] }, /^unknown: its sync has yet/];

  it.each<[string, object, RegExp, object?]>([
    ["with a commit that it has not synced", state("Succeeded", a, a), /^a$/],
    ["with a sync that is asked for", state("Succeeded", a, a), /^b$/, { sync: b }],
    ["in a sync's first wave", state("Running", b), /^b$/],
    ["in a sync of a branch", state("Running", { revision: "main" }), unknown],
    ["once the branch is resolved", state("Running", { revision: "main" }, b), /^b$/],
    [
      "before a retry",
      retry(true, "failed. Retrying attempt #1 at 9:00AM.", a),
      /^a$/,
      { sync: a },
    ],
    ["as a retry with refresh begins", retry(true, again, a), unknown, { sync: a }],
    ["in that retry", retry(true, "waiting for completion of hook", b), /^b$/, { sync: a }],
    ["in a plain retry", retry(false, "Retrying operation. Attempt #1", a), /^a$/, { sync: a }],
    ["in a sync that names nothing", state("Running", {}), unknown, { sync: {} }],
    ["in a rollback", state("Running", { revision: "old" }), /^old$/],
    ["after a failed sync", state("Failed", b, b), /^b$/],
    ["after a sync that could not start", state("Error", {}), /^a$/],
    ["in a dry run", state("Running", { ...b, dryRun: true }, b), /^a$/],
    ["with several sources", state("Running", several, { revision: "", ...several }), /^1.2,b$/],
    ["with a source unresolved", state("Running", { revisions: ["1.2", ""] }), unknown],
    ["never synced", { history: [] }, /^none: its status has no revision/],
    ["found in place", { history: [], sync: { status: "Synced", ...b } }, /^b$/],
  ])("%s", (_, status, expected, operation) => {
    const app = {
      ...{ apiVersion: "argoproj.io/v1alpha1", kind: "Application", operation },
      spec: { source: { targetRevision: "main" } },
      status: { sync: { status: "OutOfSync", revision: "new" }, history: [a], ...status },
    };
    expect(read(app)).toMatch(expected);
  });
});

it.each([
  ["kustomize", "Kustomization", { lastAttemptedRevision: "b", lastAppliedRevision: "a" }],
  ["helm", "HelmRelease", { lastAttemptedRevision: "b" }],
  ["source", "GitRepository", { artifact: { revision: "b" } }],
  ["image", "ImagePolicy", { latestRef: { tag: "b" } }],
])("the release of Flux's %s kind %s is the one that it works on", (group, kind, status) => {
  expect(read({ apiVersion: `${group}.toolkit.fluxcd.io/v1`, kind, status })).toBe("b");
});

it.each([
  ["{.file}", "v1"],
  ["{.number}", "7"],
  ["{.absent}", "none: {.absent} has no value"],
  ["{.nothing}", "none: {.nothing} has no value"],
  ["{.empty}", "none: {.empty} is empty"],
  ["{.list[*]}", "none: {.list[*]} matches 2 values, but must match one"],
  ["{.list}", "none: {.list} is a list, not one value"],
  ["{.lines}", "none: {.lines} is not one line of text"],
])("the release at %s is %s", (path, expected) => {
  const object = { file: "v1\n", number: 7, nothing: null, empty: "", list: [1, 2], lines: "a\nb" };
  expect(read(object, path)).toBe(expected);
});
