import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, it } from "vitest";
import { waitFor } from "../../../library/wait-for";
import { eventually } from "../../harness/eventually";

const cleanUps = [];
afterAll(() => cleanUps.forEach(cleanUp => cleanUp()));

/** An endpoint, and a script that counts its runs and ends once it is let go. */
async function scene(status, spec = {}) {
  const dir = mkdtempSync(join(tmpdir(), "side-effects-"));
  const [log, go] = [join(dir, "runs"), join(dir, "go")];
  const endpoint = { status, looks: 0 };
  const server = createServer((_, response) => {
    endpoint.looks++;
    response.writeHead(endpoint.status).end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  cleanUps.push(() => (server.close(), rmSync(dir, { recursive: true })));
  const script = 'printf x >> "$0"; until test -e "$1"; do sleep 0.1; done';
  const targets = [
    { http: { url: `http://127.0.0.1:${server.address().port}/` } },
    { command: ["sh", "-c", script, log, go] },
  ];
  let states;
  const onProgress = ({ targets }) => (states = targets.map(({ state }) => state));
  const ended = waitFor({ targets, interval: "1s", ...spec }, { onProgress }).catch(e => e.status);
  return {
    endpoint,
    ended,
    runs: () => (existsSync(log) ? readFileSync(log).length : 0),
    letGo: () => writeFileSync(go, ""),
    shows: (...wanted) => eventually(() => expect(states).toEqual(wanted)),
    async looksTwice() {
      const before = endpoint.looks;
      await eventually(() => endpoint.looks >= before + 2);
    },
  };
}

describe.concurrent("D25: under All, a command", { timeout: 60_000 }, () => {
  it("starts once the rest is met, and runs once", async () => {
    const { endpoint, ended, runs, letGo, looksTwice } = await scene(503);
    letGo();
    await looksTwice();
    expect(runs()).toBe(0);
    endpoint.status = 200;
    expect([(await ended).phase, runs()]).toEqual(["Succeeded", 1]);
  });

  it("is neither cut off nor repeated when the rest falls back, which holds the verdict", async () => {
    const { endpoint, ended, runs, letGo, shows, looksTwice } = await scene(200);
    await eventually(() => runs() === 1);
    await shows("Met", "Pending");
    endpoint.status = 503;
    await shows("Pending", "Pending");
    letGo();
    await shows("Pending", "Met");
    await looksTwice();
    endpoint.status = 200;
    expect([(await ended).phase, runs()]).toEqual(["Succeeded", 1]);
  });

  it("is not run or blamed at a timeout that the rest caused", async () => {
    const { ended, runs } = await scene(503, { timeout: "0s" });
    const { phase, message, targets } = await ended;
    expect([phase, runs(), targets[1].reason]).toEqual(["TimedOut", 0, "NotStarted"]);
    expect(message).not.toContain("command");
  });

  it("is repeated as often as a streak asks", async () => {
    const { ended, runs, letGo } = await scene(200, { successThreshold: 2 });
    letGo();
    expect([(await ended).phase, runs()]).toEqual(["Succeeded", 2]);
  });
});
