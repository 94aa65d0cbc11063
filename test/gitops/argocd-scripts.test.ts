import { randomUUID } from "node:crypto";
import { copyFileSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import {
  awaitPhase,
  ref,
  ROOT,
  run,
  sceneOn,
  sharedCluster,
  tool,
  waitRequest,
  type Phase,
} from "../harness";
import { ARGO_PATCH } from "../harness/argocd";

const cluster = await sharedCluster();
const { api, dir } = cluster;

/** Runs our Lua in Argo CD's interpreter. Only the output tells: it exits 0 whatever it finds. */
async function overrides(command: string, object: object, ...args: string[]) {
  const file = join(dir, `${randomUUID()}.yaml`);
  writeFileSync(file, JSON.stringify(object));
  const { stdout, stderr } = await run(
    tool("argocd"),
    ["admin", "settings", "resource-overrides", command, file, ...args],
    { env: { PATH: process.env.PATH, HOME: dir, TMPDIR: dir, KUBECONFIG: cluster.kubeconfig } },
  );
  return stdout + stderr;
}
const withPatch = `--argocd-cm-path=${ARGO_PATCH}`;
const health = (object: object) => overrides("health", object, withPatch);

/** What the action changes, read from the diff that Argo CD prints. */
async function waitAgain(object: object) {
  const diff = await overrides("run-action", object, "wait-again", withPatch);
  const lines = diff.split("\n").filter(line => line.startsWith(">"));
  expect(lines, diff).not.toEqual([]);
  return parse(lines.map(line => line.slice(1)).join("\n"));
}

const present = { kind: "Namespace", name: "default" };
const absent = { kind: "ConfigMap", name: "absent" };
const failing = { ...present, failOn: ["jsonpath={.status.phase}=Active"] };

describe.concurrent("Argo CD's scripts", () => {
  test.each<[Phase, string, object, object]>([
    ["Waiting", "Progressing", absent, {}],
    ["Succeeded", "Healthy", present, {}],
    ["Failed", "Degraded", failing, {}],
    ["TimedOut", "Degraded", absent, { timeout: "0s" }],
    ["Cancelled", "Degraded", absent, { cancel: true }],
  ])("a %s request is %s, and can wait again", async (phase, state, resource, spec) => {
    const { waitFor } = await sceneOn(cluster);
    const before = await awaitPhase(api, await waitFor(resource, spec), phase);
    expect(await health(before)).toContain(`STATUS: ${state}\nMESSAGE: ${before.status.message}\n`);

    const change = await waitAgain(before);
    expect(change).toEqual({ runId: "again-1", ...(phase === "Cancelled" && { cancel: false }) });
    const stale = await api.patch(before, { spec: change });
    expect(await health(stale)).toMatch(/STATUS: Progressing\n.*not seen this spec/);
    const after = await awaitPhase(api, before, phase === "Cancelled" ? "Waiting" : phase);
    expect(after.status.specHash).not.toBe(before.status.specHash);
  });

  const bare = waitRequest("shop", { runId: "again-4" }, { name: "bare", generation: 4 });

  test.each([
    ["no status", undefined],
    ["the default status", { observedGeneration: -1 }],
    ["no conditions", { observedGeneration: 4 }],
    ["a Ready of no generation", { conditions: [{ type: "Ready", status: "True" }] }],
  ])("a request with %s is Progressing", async (_, status) => {
    expect(await health({ ...bare, status })).toContain("STATUS: Progressing\n");
  });

  const inSeconds = (seconds: number) => new Date(Date.now() + seconds * 1000).toISOString();
  test.each([
    ["in force", "Healthy", () => inSeconds(120)],
    ["in force, in whole seconds", "Healthy", () => `${inSeconds(120).slice(0, -5)}Z`],
    ["past", "Progressing\nMESSAGE: No operator has confirmed", () => inSeconds(-1)],
    ["missing", "Progressing\nMESSAGE: No operator has confirmed", () => undefined],
  ])("D16: a Continuous success whose validUntil is %s", async (_, state, validUntil) => {
    const conditions = [{ type: "Ready", status: "True" }];
    const status = { observedGeneration: 4, conditions, validUntil: validUntil() };
    expect(await health({ ...bare, spec: { mode: "Continuous" }, status })).toContain(
      `STATUS: ${state}`,
    );
  });

  test.each([
    ["Healthy", 120],
    ["Progressing", -1],
  ])("a Once request is %s if its override ends in %d s", async (state, seconds) => {
    const conditions = [{ type: "Ready", status: "True", reason: "Overridden" }];
    const status = { observedGeneration: 4, conditions, validUntil: inSeconds(seconds) };
    expect(await health({ ...bare, status })).toContain(`STATUS: ${state}`);
  });

  test("the action is offered, and changes a runId that equals its own choice", async () => {
    expect(await overrides("list-actions", bare, withPatch)).toMatch(/wait-again\s+false/);
    expect(await waitAgain(bare)).toMatchObject({ runId: "again-4-1" });
  });

  // The operator copies extraConfig into argocd-cm. It does not run here, and its kind is a stand-in.
  test("the patch for an ArgoCD resource adds the same scripts to its extraConfig", async () => {
    const { namespace, custom } = await sceneOn(cluster);
    const { one, target } = await custom("ArgoCD");
    await api.patch(one, { spec: { extraConfig: { kept: "yes" } } });
    await cluster.kubectl([
      ...["patch", target.kind, target.name, "-n", namespace, "--type=merge"],
      "--patch-file=manifests/argocd/argocd-resource.yaml",
    ]);
    const { data } = parse(readFileSync(join(ROOT, ARGO_PATCH), "utf8"));
    expect((await api.get(one)).spec).toEqual({ extraConfig: { kept: "yes", ...data } });
  });

  test("as a kustomize patch, the file adds to the settings that are there", async () => {
    const overlay = mkdtempSync(join(dir, "overlay-"));
    const base = { ...ref("v1", "ConfigMap", { name: "argocd-cm" }), data: { kept: "yes" } };
    const kustomization = { resources: ["base.yaml"], patches: [{ path: "argocd-cm.yaml" }] };
    writeFileSync(join(overlay, "base.yaml"), JSON.stringify(base));
    writeFileSync(join(overlay, "kustomization.yaml"), JSON.stringify(kustomization));
    copyFileSync(join(ROOT, ARGO_PATCH), join(overlay, "argocd-cm.yaml"));
    const { data } = parse(readFileSync(join(ROOT, ARGO_PATCH), "utf8"));
    expect(parse(await cluster.kubectl(["kustomize", overlay])).data).toEqual({
      kept: "yes",
      ...data,
    });
  });
});
