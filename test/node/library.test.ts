import { createHash, randomBytes } from "node:crypto";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { waitFor, type WaitStatus } from "../../index";
import { eventually, run } from "../harness";
import { libraryProject } from "../harness/library";
import { nodeCluster } from "../harness/node";
import { podScene } from "./pod-scene";

const MB = 1_000_000;
const [cluster, project] = await Promise.all([nodeCluster(), libraryProject()]);
const env = { HOME: project, KUBECONFIG: cluster.kubeconfig };

function localFile(name: string, megabytes: number) {
  const [path, hash] = [join(project, name), createHash("sha256")];
  writeFileSync(path, "");
  for (let written = 0; written < megabytes; written++) {
    const piece = randomBytes(MB);
    hash.update(piece);
    appendFileSync(path, piece);
  }
  return { path, digest: hash.digest("hex") };
}
const [large, small] = [localFile("large", 200), localFile("small", 1)];

/** A pod whose shell holds back the rest of a copy for as long as /data/stall exists. */
async function scene({ stalled = false } = {}) {
  const base = await podScene(cluster);
  const pod = await base.startPod();
  await base.sh("mkdir /data/out; echo old >/data/out/f");
  if (stalled) {
    await base.sh("touch /data/stall");
    await base.install(
      "sh",
      `case "$*" in *.waitrequest-*) [ -e /data/stall ] && {
         { dd bs=4096 count=100 2>/dev/null; while [ -e /data/stall ]; do sleep 0.2; done; cat; } | /bin/sh "$@"
         exit; } ;; esac
       exec /bin/sh "$@"`,
    );
  }
  return {
    ...base,
    pod,
    midCopy: () => eventually(() => base.sh("test -s /data/out/.waitrequest-*")),
    content: () => base.sh("ls -A /data/out; sha256sum </data/out/f"),
    copy(localPath: string, rest: object = {}, signal?: AbortSignal) {
      const seen: WaitStatus[] = [];
      const file = { pod: "app", path: "/data/out/f", copyFrom: { localPath }, ...rest };
      const options = { namespace: base.namespace, kubeconfig: cluster.kubeconfig, signal };
      const done = waitFor(
        { targets: [{ file }], interval: "1s" },
        { ...options, onProgress: status => seen.push(status) },
      ).catch(error => error.status as WaitStatus);
      const reasons = () => seen.map(status => status.targets[0].reason);
      const says = (reason: string) =>
        eventually(() => expect(reasons()).toContain(reason), { timeout: 240_000 });
      return { done, seen, says };
    },
  };
}

describe.concurrent("copyFrom.localPath", { timeout: 360_000 }, () => {
  test("the example copies 200 MB in constant memory, also to a reader that pauses", async () => {
    const { namespace, sh, midCopy, content } = await scene({ stalled: true });
    const report = join(project, "report.cjs");
    writeFileSync(
      report,
      "process.on('exit', () => console.error(process.resourceUsage().maxRSS))",
    );
    const peak = async (file: string) => {
      const example = [join(project, "copy-file.mjs"), file, namespace, "app", "/data/out/f"];
      const args = ["--max-old-space-size=64", "-r", report, ...example];
      const { code, stdout, stderr } = await run(process.execPath, args, { env, timeout: 0 });
      expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining("matches") });
      return Number(stderr) * 1024;
    };
    const copying = peak(large.path);
    await midCopy();
    await sh("sleep 3; rm /data/stall");
    const withLarge = await copying;
    expect(await content()).toBe(`f\n${large.digest}  -\n`);
    const baseline = await peak(small.path);
    expect(withLarge - baseline).toBeLessThan(70 * MB);
  });

  test("with the container killed in mid-copy, it resolves once, when the digest matches", async () => {
    const { pod, sh, copy, midCopy, content } = await scene({ stalled: true });
    const { done, seen, says } = copy(large.path);
    await midCopy();
    await says("Copying");
    await cluster.killContainer(pod);
    await eventually(() =>
      seen.some(({ message }) => /mid-copy|no exit code|exit code 137/.test(message)),
    );
    expect(await eventually(() => sh("cat /data/out/f"), { timeout: 60_000 })).toBe("old\n");
    expect(seen.filter(({ phase }) => phase !== "Waiting")).toEqual([]);
    await sh("rm /data/stall");
    expect((await done).phase).toBe("Succeeded");
    expect(await content()).toBe(`f\n${large.digest}  -\n`);
    expect(seen.filter(({ phase }) => phase !== "Waiting")).toHaveLength(1);
  });

  test("a copy that makes progress outlasts the limit on a look", async () => {
    const { install, copy, content } = await scene();
    // About 3 MB a second, for over a minute. Only the shell can be replaced: busybox's runs its own cat.
    await install(
      "sh",
      `case "$*" in *.waitrequest-*)
         while dd bs=1M count=3 iflag=fullblock of=/data/piece 2>/dev/null; [ -s /data/piece ]
         do cat /data/piece; sleep 1; done | /bin/sh "$@"
         exit ;; esac
       exec /bin/sh "$@"`,
    );
    const { done, seen } = copy(large.path);
    const { startTime, completionTime } = await done;
    expect(Date.parse(completionTime!) - Date.parse(startTime)).toBeGreaterThan(60_000);
    expect(seen.filter(({ message }) => !/copying|no answer yet|matches/.test(message))).toEqual(
      [],
    );
    expect(await content()).toBe(`f\n${large.digest}  -\n`);
  });

  test("a copy that stands still is given up, and an abort leaves the old file", async () => {
    const { sh, copy } = await scene({ stalled: true });
    const control = new AbortController();
    const { done, says } = copy(large.path, {}, control.signal);
    await says("CopyStalled");
    control.abort();
    expect((await done).phase).toBe("Cancelled");
    await sh("rm /data/stall");
    await eventually(async () => (await sh("ls -A /data/out; cat /data/out/f")) === "f\nold\n");
  });

  test("a missing file is named, and a file that changes is copied again", async () => {
    const { sh, copy, midCopy } = await scene({ stalled: true });
    const { done, seen, says } = copy(join(project, "later"));
    await says("SourceNotFound");
    expect(seen.at(-1)!.message).toContain(`local file "${join(project, "later")}" does not exist`);
    const { path } = localFile("later", 1);
    await midCopy();
    writeFileSync(path, "new\n");
    await sh("rm /data/stall");
    await says("SourceChanged");
    expect((await done).phase).toBe("Succeeded");
    expect(await sh("cat /data/out/f")).toBe("new\n");
  });

  test("a directory or a wrong digest copies nothing, and an empty file is copied", async () => {
    const { sh, copy } = await scene();
    const control = new AbortController();
    await copy(project, {}, control.signal).says("SourceNotAFile");
    await copy(small.path, { sha256: large.digest }, control.signal).says("SourceMismatch");
    control.abort();
    expect(await sh("cat /data/out/f")).toBe("old\n");
    expect((await copy(localFile("empty", 0).path).done).phase).toBe("Succeeded");
    expect(await sh("cat /data/out/f")).toBe("");
  });
});
