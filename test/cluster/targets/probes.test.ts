import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { issueCertificate } from "../../../capabilities/webhook/certificates";
import {
  awaitMessage,
  awaitPhase,
  eventually,
  privateCluster,
  sceneOn,
  startOperator,
  type KubeObject,
  waitRequest,
} from "../../harness";
import {
  dnsServer,
  grpcServer,
  httpServer,
  stopServers,
  tcpServer,
} from "../../unit/targets/network/servers";

const [cluster, names, trusted, stranger] = await Promise.all([
  privateCluster(),
  dnsServer(),
  issueCertificate("127.0.0.1", 3_600_000),
  issueCertificate("127.0.0.1", 3_600_000),
]);
const { api } = cluster;
const env = {
  WAITREQUEST_DNS_SERVERS: names.address,
  NODE_EXTRA_CA_CERTS: join(cluster.dir, "extra-ca.pem"),
};
writeFileSync(env.NODE_EXTRA_CA_CERTS, trusted.cert);
const operator = await startOperator(cluster, { env });
afterAll(stopServers);

const answering = (status: number) => httpServer((_, reply) => reply.writeHead(status).end());
const addService = (name: string) =>
  names.zone.set(`${name}.svc.cluster.local`, { A: ["127.0.0.1"] });

/** As shipped, but for the port, which must be a free one. */
async function applyExample(name: string, namespace: string, port?: number) {
  const file = join(cluster.dir, `${name}.yaml`);
  writeFileSync(
    file,
    readFileSync(`examples/${name}.yaml`, "utf8").replace(/:\d{2,5}/, `:${port}`),
  );
  const args = ["apply", "-n", namespace, "-f", file, "-o", "json"];
  return JSON.parse(await cluster.kubectl(args)) as KubeObject;
}

describe.concurrent("probes", () => {
  test.each(["2s", "12s"])("a hang times out after %s with its cause", async timeout => {
    const { wait } = await sceneOn(cluster);
    const { address, open } = await tcpServer();
    const request = await wait({ http: { url: `http://${address}` } }, { timeout });
    const { status } = await awaitPhase(api, request, "TimedOut");
    expect(status.message).toContain("no answer");
    await eventually(() => open.size === 0);
  });

  test("the http example waits for the body to say UP", async () => {
    const namespace = await cluster.namespace();
    let status = "STARTING";
    const { port } = await httpServer((_, reply) => reply.end(JSON.stringify({ status })));
    addService(`api.${namespace}`);
    const request = await applyExample("http", namespace, port);
    await awaitMessage(api, request, "is false");
    status = "UP";
    await awaitPhase(api, request, "Succeeded");
  });

  test("the tcp example waits for the Service of its own namespace", async () => {
    const namespace = await cluster.namespace();
    addService("mail.default");
    const { port } = await tcpServer(socket => socket.end("220 mail ESMTP\r\n"));
    const request = await applyExample("tcp", namespace, port);
    await awaitMessage(api, request, "does not resolve");
    addService(`mail.${namespace}`);
    await awaitPhase(api, request, "Succeeded");
  });

  test("D7: a port that hangs up at once counts only with an empty expect", async () => {
    const { wait } = await sceneOn(cluster);
    const { address } = await tcpServer(socket => socket.end());
    await awaitMessage(api, await wait({ tcp: { address } }), "hangs up at once");
    await awaitPhase(api, await wait({ tcp: { address, expect: "" } }), "Succeeded");
  });

  test("the dns example waits for the new record", async () => {
    names.zone.set("shop.example.com", { CNAME: ["old-lb.example.com"] });
    const request = await applyExample("dns", await cluster.namespace());
    await awaitMessage(api, request, "resolves, but not to");
    names.zone.set("shop.example.com", { CNAME: ["lb.example.com"] });
    await awaitPhase(api, request, "Succeeded");
  });

  test("the grpc example waits for SERVING", async () => {
    const { port, health } = await grpcServer({ "": "SERVING", "shop.Orders": "NOT_SERVING" });
    addService("orders.backend");
    const request = await applyExample("grpc", await cluster.namespace(), port);
    await awaitMessage(api, request, "NOT_SERVING");
    health.setStatus("shop.Orders", "SERVING");
    await awaitPhase(api, request, "Succeeded");
  });

  test("TLS trusts the operator's extra certificates, and no stranger", async () => {
    const { wait } = await sceneOn(cluster);
    const targets = async (pair: typeof trusted) => [
      { http: { url: (await httpServer((_, reply) => reply.end(), pair)).url } },
      { grpc: { address: (await grpcServer({ "": "SERVING" }, pair)).address, tls: true } },
    ];
    await awaitPhase(api, await wait(await targets(trusted)), "Succeeded");
    await awaitMessage(api, await wait(await targets(stranger)), /SELF_SIGNED.*SELF_SIGNED/);
  });

  test("a CA and a rotated Secret are picked up, and nothing private shows", async () => {
    const { wait, core } = await sceneOn(cluster);
    const { url } = await httpServer(({ headers }, reply) => {
      const known = headers.authorization === "hush-new" && headers["x-team"] === "shop";
      reply.writeHead(known ? 200 : 401).end("hush-body");
    }, stranger);
    const headers = { "X-Team": "shop", authorization: "overridden" };
    const request = await wait({
      http: { url: `${url}/?key=hush-query`, headers, headersSecret: "auth", caConfigMap: "ca" },
    });
    const seen = [await awaitMessage(api, request, "Secret auth not found")];
    const stringData = { Authorization: "hush\nbroken" };
    const secret = await api.create(core("Secret", "auth", { stringData }));
    await api.create(core("ConfigMap", "ca", { data: { "ca.crt": stranger.cert } }));
    seen.push(await awaitMessage(api, request, "must be one line"));
    await api.patch(secret, { stringData: { Authorization: "hush-old" } });
    seen.push(await awaitMessage(api, request, "HTTP 401"));
    await api.patch(secret, { stringData: { Authorization: "hush-new\n" } });
    seen.push(await awaitPhase(api, request, "Succeeded"));
    expect(JSON.stringify([seen.map(each => each.status), operator.logs()])).not.toContain("hush");
  });

  test.each(["cancelling", "deleting"])("%s a request closes its socket", async action => {
    const { wait } = await sceneOn(cluster);
    const { url, open, calls } = await httpServer(() => undefined);
    const request = await wait({ http: { url } });
    await eventually(() => calls.length === 1);
    if (action === "deleting") await api.delete(request);
    else await api.patch(request, { spec: { cancel: true } });
    // Less than a look's own limit, which would close it anyway.
    await eventually(() => open.size === 0, { timeout: 7_000 });
    expect(calls).toHaveLength(1);
  });

  test.each([
    ["initialWait", { initialWait: "3s" }, {}],
    ["Retry-After", {}, { "retry-after": "3" }],
  ])("%s holds back the second look", async (_, spec, headers) => {
    const { wait } = await sceneOn(cluster);
    let looks = 0;
    const { url, calls } = await httpServer((_, reply) =>
      reply.writeHead(++looks === 1 ? 503 : 200, headers).end(),
    );
    await awaitPhase(api, await wait({ http: { url } }, spec), "Succeeded");
    const [first = 0, second = 0] = calls.map(call => call.at);
    expect(second - first).toBeGreaterThan(2_900);
  });

  test("the first look does not wait for initialWait", async () => {
    const { wait } = await sceneOn(cluster);
    const request = await wait(
      { http: { url: (await answering(200)).url } },
      { initialWait: "5m" },
    );
    await awaitPhase(api, request, "Succeeded");
  });

  test("InOrder does not probe a target before its turn", async () => {
    const { wait } = await sceneOn(cluster);
    let status = 500;
    const first = await httpServer((_, reply) => reply.writeHead(status).end());
    const second = await answering(200);
    const targets = [first, second].map(({ url }) => ({ http: { url } }));
    const request = await wait(targets, { require: "InOrder" });
    await eventually(() => first.calls.length >= 3);
    expect(second.all).toHaveLength(0);
    status = 200;
    await awaitPhase(api, request, "Succeeded");
  });

  test("a URL with credentials is refused when applied", async () => {
    const { wait } = await sceneOn(cluster);
    const url = `http://me:pw@${(await answering(200)).address}`;
    await expect(wait({ http: { url } })).rejects.toThrow(/http\.url: must not hold credentials/);
  });
});

test("200 hanging probes delay neither another namespace nor a Kubernetes target", async () => {
  const [noisy, quiet] = await Promise.all([sceneOn(cluster), sceneOn(cluster)]);
  const [silent, healthy] = await Promise.all([httpServer(() => undefined), answering(200)]);
  await api.create(noisy.core("ConfigMap", "flag"));
  const targets = Array.from({ length: 25 }, (_, n) => ({ http: { url: `${silent.url}/${n}` } }));
  const hanging = await Promise.all(Array.from({ length: 8 }, () => noisy.wait(targets)));
  await eventually(() => silent.open.size === 200);
  const held = [...silent.open];

  const others = await Promise.all([
    quiet.wait({ http: { url: healthy.url } }),
    noisy.waitFor({ kind: "ConfigMap", name: "flag" }),
  ]);
  await Promise.all(others.map(request => awaitPhase(api, request, "Succeeded")));
  expect(held.filter(socket => silent.open.has(socket))).toHaveLength(200);

  await Promise.all(hanging.map(request => api.delete(request)));
  await eventually(() => silent.open.size === 0);
  expect(operator.logs().filter(line => "raw" in line)).toEqual([]);
});

test("--no-allow-loopback refuses a loopback server, by address or by name", async () => {
  await operator.kill();
  await startOperator(cluster, { env, args: ["--no-allow-loopback"] });
  const { wait, namespace } = await sceneOn(cluster);
  const { url, address, port, all } = await answering(200);
  addService(`web.${namespace}`);
  const targets = [{ http: { url } }, { tcp: { address: `web:${port}` } }, { grpc: { address } }];
  const request = await wait(targets, { require: "Any", timeout: "2s" });
  const { status } = await awaitPhase(api, request, "TimedOut");
  expect(status.targets?.map(target => target.reason)).toEqual(Array(3).fill("AddressRefused"));
  expect(all).toHaveLength(0);
});

test("admission warns of a credential in a header, and names the fields for one", async () => {
  const targets = [{ http: { url: "http://api", headers: { Authorization: "hunter2" } } }];
  const input = JSON.stringify(waitRequest(await cluster.namespace(), { targets }));
  const args = ["create", "--dry-run=server", "-f", "-"];
  const { code, stderr } = await cluster.tryKubectl(args, { input });
  expect(code).toBe(0);
  expect(stderr).toMatch(/^Warning: (?!.*hunter2).*http\.headers: .*headersFrom or basicAuth$/m);
});
