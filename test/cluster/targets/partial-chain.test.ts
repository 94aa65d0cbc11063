// Go trusts any certificate in a CA bundle. OpenSSL by default wants the chain to end in a root.
import { generateKeyPairSync } from "node:crypto";
import forge from "node-forge";
import { afterAll, describe, expect, test } from "vitest";
import {
  ApiProxy,
  awaitMessage,
  awaitPhase,
  bundle,
  privateCluster,
  run,
  startOperator,
} from "../../harness";
import { faultScene, requestWatchOpens } from "../../harness/faults";
import { httpServer, stopServers } from "../../unit/targets/network/servers";

type Issued = { name: string; cert: string; key: string };

const AUTHORITY = [
  { name: "basicConstraints", cA: true, critical: true },
  { name: "keyUsage", keyCertSign: true },
];
const SERVER = [
  { name: "extKeyUsage", serverAuth: true },
  { name: "subjectAltName", altNames: [{ type: 7, ip: "127.0.0.1" }] },
];

function issue(name: string, extensions: object[], issuer?: Issued): Issued {
  const { privateKey: key, publicKey } = generateKeyPairSync("rsa", {
    modulusLength: 2048,
    publicKeyEncoding: { type: "spki", format: "pem" },
    privateKeyEncoding: { type: "pkcs8", format: "pem" },
  });
  const cert = forge.pki.createCertificate();
  cert.publicKey = forge.pki.publicKeyFromPem(publicKey);
  cert.serialNumber = Buffer.from(name).toString("hex");
  cert.validity.notBefore = new Date(Date.now() - 3_600_000);
  cert.validity.notAfter = new Date(Date.now() + 3_600_000);
  cert.setSubject([{ name: "commonName", value: name }]);
  cert.setIssuer([{ name: "commonName", value: issuer?.name ?? name }]);
  cert.setExtensions(extensions);
  cert.sign(forge.pki.privateKeyFromPem(issuer?.key ?? key), forge.md.sha256.create());
  return { name, key, cert: forge.pki.certificateToPem(cert).replaceAll("\r", "") };
}

const root = issue("root", AUTHORITY);
const intermediate = issue("intermediate", AUTHORITY, root);
const sibling = issue("sibling", AUTHORITY, root);
const leaf = issue("leaf", SERVER, intermediate);
const tls = { cert: leaf.cert + intermediate.cert, key: leaf.key };

const cluster = await privateCluster();
const { api } = cluster;
const front = await ApiProxy.start(cluster, tls);
afterAll(() => front.stop());
afterAll(stopServers);
await startOperator(cluster, { args: ["--other-shards", "fronted"] });

const trusting = ({ cert }: Issued) => cluster.kubeconfigWith({ server: front.server, ca: cert });
const UNTRUSTED = /unable.to.get.*issuer.cert/i;

async function probeTrusting({ cert }: Issued) {
  const scene = await faultScene(cluster);
  const { url, calls } = await httpServer((_, response) => response.end(), tls);
  await api.create(scene.core("ConfigMap", "ca", { data: { "ca.crt": cert } }));
  return { calls, request: await scene.wait({ http: { url, caConfigMap: "ca" } }) };
}

async function commandTrusting(authority: Issued) {
  const scene = await faultScene(cluster);
  await scene.meet("flag");
  await awaitPhase(api, await scene.submit("flag"), "Succeeded");
  const args = [await bundle(), "wait", "flag", "-n", scene.namespace, "--timeout", "15s"];
  return run(process.execPath, args, { env: { KUBECONFIG: trusting(authority) } });
}

describe.concurrent("a CA bundle that holds only the server's intermediate", () => {
  test("E13: is enough for kubectl", async () => {
    await cluster.kubectl(["get", "namespaces"], { env: { KUBECONFIG: trusting(intermediate) } });
  });

  test("E13: is enough for the operator, and for Pepr's client in it", async () => {
    const options = { args: ["--shard", "fronted"], kubeconfig: trusting(intermediate) };
    const operator = await startOperator(cluster, { ...options, wait: false });
    const log = () => operator.logs().map(line => JSON.stringify(line));
    // Pepr's client gives no cause.
    const complaints = () =>
      log().filter(line => UNTRUSTED.test(line) || /fetch failed/.test(line));
    await operator.until(() => complaints().length > 0 || log().join().includes("operator ready"));
    expect(complaints()).toEqual([]);

    // With no lists, only Pepr's watch can bring a request.
    await requestWatchOpens(front);
    front.hold({ method: "GET", path: /v1alpha1\/waitrequests$/, watch: false });
    const scene = await faultScene(cluster, "fronted");
    const { request } = await scene.begin("flag");
    await scene.meet("flag");
    await awaitPhase(api, request, "Succeeded");
    expect(complaints()).toEqual([]);
  });

  test("E13: is enough for the command", async () => {
    const { code, stderr } = await commandTrusting(intermediate);
    expect(code, stderr).toBe(0);
  });

  test("E13: is enough for an http target", async () => {
    await awaitPhase(api, (await probeTrusting(intermediate)).request, "Succeeded");
  });
});

describe.concurrent("a CA bundle that holds another intermediate of the same root", () => {
  test("E13: is refused by the command", async () => {
    const { code, stderr } = await commandTrusting(sibling);
    expect(code).not.toBe(0);
    expect(stderr).toMatch(UNTRUSTED);
  });

  test("E13: is refused by an http target", async () => {
    const { request, calls } = await probeTrusting(sibling);
    await awaitMessage(api, request, UNTRUSTED);
    expect(calls).toEqual([]);
  });
});
