import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, describe, expect, it, vi } from "vitest";
import { stringify } from "yaml";
import { ApiClient } from "../../../capabilities/kube/client";
import { loadKubeconfig } from "../../../capabilities/kube/kubeconfig";
import { runIn } from "../../../capabilities/targets/pod/session";
import { issueCertificate } from "../../../capabilities/webhook/certificates";
import {
  ApiProxy,
  awaitPhase,
  bundle,
  eventually,
  privateCluster,
  run,
  sceneOn,
  startOperator,
  waitRequest,
} from "../../harness";
import { startForwardProxy, startGateway } from "../../harness/gateways";

const [cluster, command, tls] = await Promise.all([
  privateCluster(),
  bundle(),
  issueCertificate("127.0.0.1", 3_600_000),
]);
const cleanUps: (() => unknown)[] = [];
afterAll(() => Promise.all(cleanUps.map(cleanUp => cleanUp())));
const kept = <T extends { stop(): unknown }>(thing: T) => (
  cleanUps.push(() => thing.stop()),
  thing
);

const SELF = { path: "/api/v1/namespaces/default" };
const THERE = { resource: { kind: "Namespace", name: "default" } };

function kubeconfig(user: object, changes: object = {}) {
  const dir = mkdtempSync(join(cluster.dir, "config-"));
  const trust = { server: cluster.server, "certificate-authority-data": btoa(cluster.ca) };
  const file = join(dir, "config");
  const config = {
    clusters: [{ name: "c", cluster: { ...trust, ...changes } }],
    users: [{ name: "u", user }],
    contexts: [{ name: "c", context: { cluster: "c", user: "u" } }],
    "current-context": "c",
  };
  writeFileSync(file, `# mine\n${stringify(config)}`);
  return { dir, file };
}

function clientOf(file: string, options = {}) {
  const client = new ApiClient(loadKubeconfig({ kubeconfig: file }, {}), options);
  cleanUps.push(() => client.close());
  return client;
}

/** A plugin that gives the token in the file `token`, and counts its runs. */
function withPlugin(script = `printf '{"status":{"token":"%s"}}' "$(cat token)"`) {
  const { dir, file } = kubeconfig({ exec: { command: "./plugin" } });
  const body = `#!/bin/sh\ncd "${dir}"; printf x >>runs\n${script}\n`;
  writeFileSync(join(dir, "plugin"), body, { mode: 0o700 });
  return { dir, file, runs: () => readFileSync(join(dir, "runs"), "utf8").length };
}

const waitrequest = (args: string[], file: string, input?: object) =>
  run(process.execPath, ["--pending-deprecation", command, ...args], {
    env: { KUBECONFIG: file },
    input: JSON.stringify(input),
  });

const PATH = "/k8s/clusters/c-1";
const gateway = kept(await startGateway(cluster, { tls, path: PATH }));
const forward = kept(await startForwardProxy("http", tls));
const far = kubeconfig(
  { token: cluster.token, as: "ann", "as-groups": ["system:masters"] },
  {
    server: `https://api.cluster.test:${gateway.port}${PATH}`,
    "certificate-authority-data": btoa(tls.cert),
    "tls-server-name": "127.0.0.1",
    "proxy-url": `http://127.0.0.1:${forward.port}`,
  },
);
await startOperator(cluster, { kubeconfig: far.file });

describe.concurrent("the connection", () => {
  it("C5: the operator works through a path and a proxy, as the user that it impersonates", async () => {
    const { wait } = await sceneOn(cluster);
    await awaitPhase(cluster.api, await wait(THERE), "Succeeded");
    expect(gateway.callers.filter(caller => !caller["impersonate-user"])).toEqual([]);
  });

  it.each([429, 503])("C3: wait repeats each first call that gets a %i", async status => {
    const proxy = kept(await ApiProxy.start(cluster));
    const namespace = await cluster.namespace();
    const seen = new Set();
    const isNew = ({ method, path, query, watch }) =>
      !watch && seen.size < seen.add(`${method} ${path} ${query.get("dryRun")}`).size;
    const rule = proxy.answer(isNew, status, { retryAfter: 1 });
    const request = waitRequest(namespace, { targets: [THERE] }, { name: "gate" });
    const applied = await waitrequest(["wait", "-f", "-"], proxy.kubeconfig, request);
    expect(applied).toMatchObject({ code: 0 });
    expect(rule.calls.map(call => call.method)).toContain("PATCH");
    seen.clear();
    const found = await waitrequest(["wait", "gate", "-n", namespace], proxy.kubeconfig);
    expect(found).toMatchObject({ code: 0 });
  });

  it.each([
    ["gives up after ten retries", { patient: true }, 0, 11],
    ["does not wait an hour", { patient: true }, 3600, 1],
    ["needs a Retry-After", { patient: true }, undefined, 1],
    ["is off by default", {}, 0, 1],
  ])("retrying %s", async (_, options, retryAfter, calls) => {
    const proxy = kept(await ApiProxy.start(cluster));
    const rule = proxy.answer({}, 429, { retryAfter });
    const call = clientOf(proxy.kubeconfig, options).call(SELF);
    await expect(call).rejects.toMatchObject({ code: 429 });
    expect(rule.calls).toHaveLength(calls);
  });

  it("an abort ends the retries", async () => {
    const proxy = kept(await ApiProxy.start(cluster));
    const rule = proxy.answer({}, 429, { retryAfter: 29 });
    const stop = new AbortController();
    const call = clientOf(proxy.kubeconfig, { patient: true }).call({
      ...SELF,
      signal: stop.signal,
    });
    await rule.caught();
    stop.abort(new Error("enough"));
    await expect(call).rejects.toThrow("enough");
    expect(rule.calls).toHaveLength(1);
  });

  it("--request-timeout bounds a call", async () => {
    const proxy = kept(await ApiProxy.start(cluster));
    proxy.hold({});
    const { stderr } = await waitrequest(["wait", "a", "--request-timeout=1"], proxy.kubeconfig);
    expect(stderr).toContain("did not answer in 1s");
  });

  it.each([
    ["tokenFile", () => kubeconfig({ tokenFile: "token" })],
    ["plugin", withPlugin],
  ])("a 401 fetches a new token from the %s, once for all calls", async (_, make) => {
    const { dir, file, runs } = make();
    writeFileSync(join(dir, "token"), "revoked");
    const client = clientOf(file);
    await client.endpoint();
    writeFileSync(join(dir, "token"), cluster.token);
    const signal = AbortSignal.timeout(60_000);
    await Promise.all([
      client.call(SELF),
      client.call(SELF),
      client.stream(SELF, signal).then(text),
    ]);
    if (runs) expect(runs()).toBe(2);
  });

  it("kills a plugin, and what it started, on SIGTERM", async () => {
    const { file } = withPlugin("sleep 600 & echo started >&2; wait");
    const env = { KUBECONFIG: file, PATH: process.env.PATH };
    // Detached, it has no terminal, whatever runs the tests.
    const child = spawn(process.execPath, [command, "wait", "a"], { env, detached: true });
    let said = "";
    child.stderr.on("data", chunk => (said += chunk));
    await eventually(() => expect(said).toContain("started"), { timeout: 60_000 });
    child.kill("SIGTERM");
    // The pipe closes only once every process that holds it has ended.
    expect(await once(child, "close")).toEqual([143, null]);
  });

  it("uses an oidc id-token, and renews and stores one that has expired", async () => {
    const fresh = (await cluster.kubectl(["create", "sa", "oidc"]),
    await cluster.kubectl(["create", "token", "oidc"])).trim();
    const grants: string[] = [];
    const issuer = createServer(async (request, response) => {
      if (request.method === "POST") grants.push(await text(request));
      const token_endpoint = `http://${request.headers.host}/token`;
      response.end(JSON.stringify({ token_endpoint, id_token: fresh, refresh_token: "second" }));
    });
    cleanUps.push(() => issuer.close());
    await once(issuer.listen(0, "127.0.0.1"), "listening");
    const config = {
      "idp-issuer-url": `http://127.0.0.1:${(issuer.address() as AddressInfo).port}`,
      "client-id": "cli",
      "id-token": `e30.${btoa('{"exp":1000}')}.x`,
      "refresh-token": "first",
    };
    const { file } = kubeconfig({ "auth-provider": { name: "oidc", config } });
    const review = {
      method: "POST",
      path: "/apis/authentication.k8s.io/v1/selfsubjectreviews",
      body: {},
    };
    for (const client of [() => clientOf(file), () => clientOf(file)]) {
      expect(JSON.stringify(await client().call(review))).toContain("default:oidc");
    }
    expect(await cluster.kubectl(["--kubeconfig", file, "auth", "whoami"])).toContain(":oidc");
    expect(grants).toEqual(["grant_type=refresh_token&refresh_token=first"]);
    expect(readFileSync(file, "utf8")).toMatch(/^# mine.*refresh-token: second/s);
  });

  it("a pod exec goes through the proxy", async () => {
    const scope = { cluster: { client: clientOf(far.file) }, signal: new AbortController().signal };
    const container = { namespace: "default", pod: "absent", name: "main" };
    await expect(runIn(container, { words: ["true"] }, scope)).rejects.toThrow(
      /HTTP 404|not found/,
    );
  });

  it("C11: the commands load nothing that Node.js has deprecated", async () => {
    const request = waitRequest(await cluster.namespace(), { targets: [THERE] });
    const object = await cluster.api.request("GET", SELF.path);
    for (const result of await Promise.all([
      waitrequest(["wait", "-f", "-"], cluster.kubeconfig, request),
      waitrequest(["for", "namespace/default"], far.file),
      waitrequest(["judge", "-f", "-"], "", object),
    ])) {
      expect(result).toMatchObject({ code: 0, stderr: expect.not.stringContaining("Warning") });
    }
  });
});

it("runs a plugin again when its token expires, and not before", async () => {
  const status = { token: "t", expirationTimestamp: new Date(Date.now() + 3_600_000) };
  const { file, runs } = withPlugin(`echo '${JSON.stringify({ status })}'`);
  const client = clientOf(file);
  vi.useFakeTimers({ toFake: ["Date", "performance"] });
  try {
    for (const [minutes, count] of [
      [0, 1],
      [30, 1],
      [31, 2],
    ]) {
      vi.advanceTimersByTime(minutes * 60_000);
      await client.endpoint();
      expect(runs()).toBe(count);
    }
  } finally {
    vi.useRealTimers();
  }
});
