import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { loadKubeconfig } from "../../../capabilities/kube/kubeconfig";
import { Entry } from "../../../capabilities/kube/kubeconfig/entry";
import { proxyFor } from "../../../capabilities/kube/kubeconfig/proxy-choice";
import { tempDir } from "../../harness/processes";

const dir = tempDir();
afterAll(dir.remove);

function write(text: string) {
  const path = join(dir.path, randomUUID());
  writeFileSync(path, text);
  return path;
}

function file(name: string, changes: object = {}) {
  const config = {
    clusters: [{ name, cluster: { server: `https://${name}.invalid` } }],
    users: [{ name, user: {} }],
    contexts: [{ name, context: { cluster: name, user: name } }],
    "current-context": name,
  };
  return write(JSON.stringify({ ...config, ...changes }));
}

const POD = { KUBERNETES_SERVICE_HOST: "fd00::1", KUBERNETES_SERVICE_PORT: "6443" };

it.each([
  [{}, "first"],
  [{ context: "second" }, "second"],
  [{ kubeconfig: file("third") }, "third"],
])("with %j, picks the cluster that kubectl would, even in a pod", (flags, name) => {
  const env = { ...POD, KUBECONFIG: [file("first"), file("second")].join(":") };
  expect(loadKubeconfig(flags, env).server.host).toBe(`${name}.invalid`);
});

it("falls back on the pod's service account", () => {
  const { server, inPod } = loadKubeconfig({}, { ...POD, KUBECONFIG: write("") });
  expect([server.href, inPod]).toEqual(["https://[fd00::1]:6443/", true]);
});

it.each([
  ["there is no kubeconfig", join(dir.path, "missing")],
  ["no current context: pass --context with one of a", file("a", { "current-context": "" })],
  ['has no cluster "a"', file("a", { clusters: null })],
  ['cluster "a": server is missing', file("a", { clusters: [{ name: "a" }] })],
  ["users must be a list", file("a", { users: {} })],
  ['user "a": exec must be a map', file("a", { users: [{ name: "a", user: { exec: "x" } }] })],
  [/^(?!.*secret).*line 2 is not valid YAML$/s, write("a: 1\ntoken: secret: x\n")],
  [/^(?!.*secret).*line 2 is not valid YAML$/s, write("a: 1\ntoken: *secret\n")],
  ["over the limit of 16 MiB", "/dev/zero"],
])("says %s", (message, KUBECONFIG) => {
  expect(() => loadKubeconfig({}, { KUBECONFIG })).toThrow(message);
});

it.each(["certificate-authority", "certificate-authority-data"])(
  "refuses %s beside insecure-skip-tls-verify, unless a flag decides",
  key => {
    const cluster = {
      server: "https://a.invalid",
      [key]: "eA==",
      "insecure-skip-tls-verify": true,
    };
    const env = { KUBECONFIG: file("a", { clusters: [{ name: "a", cluster }] }) };
    expect(() => loadKubeconfig({}, env)).toThrow(`${key} does not go with insecure-skip`);
    for (const insecureSkipTlsVerify of [true, false])
      expect(loadKubeconfig({ insecureSkipTlsVerify }, env).server.host).toBe("a.invalid");
  },
);

it.each([
  ["api.example.com", "", true],
  ["api.example.com", "*", false],
  ["api.example.com", "other.org, EXAMPLE.com", false],
  ["example.com", "example.com", false],
  ["example.com", ".example.com", true],
  ["api.example.com", "*.example.com", false],
  ["badexample.com", "example.com", true],
  ["example.com", "example.com:443", false],
  ["example.com:6443", "example.com:443", true],
  ["10.1.2.3", "10.0.0.0/8", false],
  ["11.1.2.3", "10.0.0.0/8", true],
  ["10.1.2.3", "10.0.0.0/99,2.3,,", true],
  ["10.1.2.3:6443", "10.1.2.3:6443", false],
  ["[fd00::1]", "fd00::/8", false],
  ["[fd00::1]", "fd00:0::1", false],
  ["[fd00::1]:6443", "[fd00::1]:443", true],
  ["localhost", "", false],
  ["127.9.9.9", "", false],
  ["[::1]", "", false],
])("%s with no_proxy=%s is proxied: %s", (host, no_proxy, proxied) => {
  const env = { HTTPS_PROXY: "upper:1", https_proxy: "lower:1", HTTP_PROXY: "plain:1", no_proxy };
  const proxy = proxyFor(new URL(`https://${host}`), undefined, env);
  expect(proxy?.href).toBe(proxied ? "http://upper:1/" : undefined);
});

it("S8: refuses a tokenFile that never ends", () => {
  const user = new Entry({ tokenFile: "/dev/zero" });
  expect(() => user.contents("tokenFile")).toThrow(/tokenFile .*limit of 16 MiB/);
});

it("S9: reads a kubeconfig with 150 aliases", () => {
  const more = Array.from({ length: 150 }, (_, n) => `- {name: c${n}, cluster: *a}\n`).join("");
  const KUBECONFIG = write(
    `clusters:\n- {name: a, cluster: &a {server: "https://a.invalid"}}\n${more}`,
  );
  expect(loadKubeconfig({ cluster: "c149" }, { KUBECONFIG }).server.host).toBe("a.invalid");
});
