import { describe, expect, test } from "vitest";
import { exec, file } from "../../../capabilities/targets/pod";
import { pickContainer, type Pod } from "../../../capabilities/targets/pod/container";
import { endingOf, refusalOf } from "../../../capabilities/targets/pod/ending";
import { wantedBy } from "../../../capabilities/targets/pod/wanted";

const DIGEST = "ab".repeat(32);
const container = { namespace: "shop", pod: "app", name: "main" };

function pod(name: string, { ready = false, running = true, metadata = {} } = {}): Pod {
  const state = running ? { running: {} } : { waiting: { reason: "CrashLoopBackOff" } };
  const containers = [{ name: "main" }, { name: "side" }];
  return {
    metadata: { name, uid: name, resourceVersion: "1", ...metadata },
    spec: { containers },
    status: {
      phase: "Running",
      conditions: [{ type: "Ready", status: ready ? "True" : "False" }],
      containerStatuses: containers.map(each => ({ ...each, state })),
    },
  };
}

describe("picking a container", () => {
  const place = { namespace: "shop", selector: { matchLabels: { app: "db" } } };
  const leaving = pod("a", { ready: true, metadata: { deletionTimestamp: "2030-01-01" } });
  const preferring = (name: string) =>
    pod("a", { metadata: { annotations: { "kubectl.kubernetes.io/default-container": name } } });

  test.each([
    ["a ready pod comes first", [pod("a"), pod("b", { ready: true })], { pod: "b" }],
    ["the name breaks a tie", [pod("b"), pod("a")], { pod: "a", name: "main" }],
    ["a terminating pod is passed over", [leaving, pod("b")], { pod: "b" }],
    ["a crashed pod is passed over", [pod("a", { running: false }), pod("b")], { pod: "b" }],
    ["the annotation names the container", [preferring("side")], { name: "side" }],
    ["a wrong annotation is passed over", [preferring("gone")], { name: "main" }],
  ])("%s", (_, pods, chosen) => {
    expect(pickContainer(place, pods)).toMatchObject(chosen);
    expect(pickContainer(place, [...pods].reverse())).toMatchObject(chosen);
  });

  test.each([
    ["no pod matches app=db in namespace shop", [], undefined],
    ["pod a: is terminating", [leaving], undefined],
    ["pod a: has no container web, only main, side", [pod("a")], "web"],
    [
      "pod a: container main is not running (CrashLoopBackOff)",
      [pod("a", { running: false })],
      undefined,
    ],
  ])("it says %s", (message, pods, container) => {
    const blocked = { state: "Pending", message };
    expect(pickContainer({ ...place, container }, pods)).toMatchObject({ blocked });
  });
});

describe("the end of a session", () => {
  const output = { stdout: Buffer.alloc(0), stderr: "" };
  const failure = (message: string) => JSON.stringify({ status: "Failure", message });

  test.each(["", "{}", "null", failure("the task was deleted")])("%j is no exit code", status => {
    expect(() => endingOf(status, "true", output)).toThrow('cannot run "true"');
  });

  test("a program that is not at its path is missing", () => {
    const status = failure('exec: "/x": stat /x: no such file or directory: unknown');
    expect(endingOf(status, "/x", output)).toEqual({ kind: "missing", program: "/x" });
  });

  test("a refusal loses its URL, ids and ports", () => {
    const said = `Post "https://n/exec?command=x": task ${DIGEST}: read 10.0.0.1:41234: reset`;
    expect(refusalOf(500, failure(said), "2")).toMatchObject({
      message: 'Post "<url>": task <id>: read 10.0.0.1: reset',
      retryAfter: 2000,
    });
  });

  test("a proxy's page is not shown", () => {
    expect(refusalOf(502, "<html>oops</html>").message).toBe("the API server answered HTTP 502");
  });
});

describe("judging a file", () => {
  test.each([
    ["file", undefined, "FilePresent"],
    ["special", undefined, "FilePresent"],
    ["directory", undefined, "NotAFile"],
    ["denied", undefined, "FileUnreadable"],
    ["private output", undefined, "Unconfirmed"],
    [`digest ${DIGEST}`, DIGEST, "FilePresent"],
    [`digest ${"cd".repeat(32)}`, DIGEST, "DigestMismatch"],
    ["file", DIGEST, "Unconfirmed"],
    ["special", DIGEST, "NotAFile"],
    ["incomplete", DIGEST, "CopyFailed"],
    ["needs sha256sum", DIGEST, "BinaryNotFound"],
  ])("the answer %s, where %s is wanted, is %s", (answer, digest, reason) => {
    const findings = [{ path: "/f", digest, answer, complaint: "" }];
    const verdict = file.judge({ pod: "app", path: "/f" }, { container, findings });
    expect(verdict).toMatchObject({ reason, state: reason === "FilePresent" ? "Met" : "Pending" });
    expect(verdict.message).not.toMatch(/private|abab|cdcd/);
  });

  test.each([
    [undefined, "SourceEmpty"],
    ["k", "KeyNotFound"],
  ])("an empty source, with the key %s, is %s", (key, reason) => {
    const wanted = wantedBy({ pod: "app", path: "/f", copyFrom: { secret: "s", key } }, new Map());
    expect(wanted).toMatchObject({ blocked: { state: "Pending", reason } });
  });
});

describe("admission", () => {
  test.each([
    [{ path: "f" }, ["path"]],
    [{ path: "/a\0b" }, ["path"]],
    [{ path: "/a/" }, ["path"]],
    [{ path: "/a/", copyFrom: { secret: "s" } }, []],
    [{ path: "/a", copyFrom: { secret: "s" }, sha256: DIGEST }, ["sha256"]],
    [{ path: "/a", copyFrom: { secret: "s", configMap: "c" } }, ["copyFrom"]],
    [{ path: "/a", pod: undefined }, [""]],
  ])("the file %j is faulted at %j", (spec, fields) => {
    expect(file.problems({ pod: "app", ...spec }).map(({ field }) => field)).toEqual(fields);
  });

  test.each([
    ["no program", [""], "command[0]"],
    ["a NUL byte", ["echo", "\0"], "command[1]"],
    ["over 16 KiB", ["echo", "é".repeat(8192)], "command"],
  ])("a command with %s is refused", (_, command, field) => {
    expect(exec.problems({ pod: "app", command })).toMatchObject([{ field }]);
  });
});
