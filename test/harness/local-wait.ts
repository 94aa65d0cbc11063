// A request that `waitrequest for` runs, shaped so that the tests of the operator can follow it too.
import { spawn, type ChildProcess } from "node:child_process";
import { createInterface } from "node:readline";
import { afterAll } from "vitest";
import type { Cluster } from "./cluster";
import { bundle } from "./fixtures";
import { paced } from "./processes";
import { LOCAL, type WaitRequest } from "./requests";

const children: ChildProcess[] = [];
afterAll(() => children.forEach(child => child.kill()));

const EXIT_CODES = { Succeeded: 0, Failed: 1, Cancelled: 1, TimedOut: 2 };

export async function startLocalWait(
  { dir, kubeconfig }: Pick<Cluster, "dir" | "kubeconfig">,
  request: WaitRequest,
): Promise<WaitRequest> {
  const args = [await bundle(), "for", "-f", "-", "-o", "json"];
  const env = { HOME: dir, KUBECONFIG: kubeconfig };
  const child = await paced(() => spawn(process.execPath, args, { env }));
  children.push(child);
  child.stdin.end(JSON.stringify(request));
  let [last, errors, ended] = [undefined, "", false];
  child.stderr.on("data", text => (errors += text));
  const lines = createInterface({ input: child.stdout });
  lines.on("line", line => (last = JSON.parse(line)));
  child.once("close", () => (ended = true));
  // The operator picks a request up at once, and a test may count on that.
  await new Promise(resolve => {
    lines.on(
      "line",
      () =>
        last.targets.length > 0 &&
        last.targets.every(({ reason }) => reason !== "Looking") &&
        resolve(undefined),
    );
    child.once("close", resolve);
  });
  /** A verdict shows only together with its exit code. */
  const status = () => {
    if (ended && child.exitCode !== EXIT_CODES[last?.phase]) {
      throw new Error(`It exited with ${child.exitCode} after ${JSON.stringify(last)}: ${errors}`);
    }
    return ended || last?.phase === "Waiting" ? last : undefined;
  };
  return { ...request, [LOCAL]: status };
}
