import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { stringify } from "yaml";
import { loadKubeconfig } from "../../../capabilities/kube/kubeconfig";

let home: string;
beforeEach(() => void (home = fs.mkdtempSync(join(tmpdir(), "kubeconfig-"))));
afterEach(() => fs.rmSync(home, { recursive: true }));

function write(name: string, text: string, mode = 0o640) {
  const file = join(home, name);
  fs.mkdirSync(join(file, ".."), { recursive: true });
  fs.writeFileSync(file, text, { mode });
  return file;
}

const configWith = (user: object) =>
  stringify({
    "current-context": "a",
    contexts: [{ name: "a", context: { cluster: "a", user: "a" } }],
    clusters: [{ name: "a", cluster: { server: "https://127.0.0.1:1" } }],
    users: [{ name: "a", user }],
  });

describe("L10: a renewed OIDC token", () => {
  /** `meanwhile` runs while the issuer is asked. */
  async function expired(meanwhile = () => {}) {
    const issuer = createServer((request, response) => {
      if (request.method === "POST") meanwhile();
      const token_endpoint = `http://${request.headers.host}/token`;
      response.end(JSON.stringify({ token_endpoint, id_token: "new", refresh_token: "second" }));
    });
    onTestFinished(() => void issuer.close());
    await once(issuer.listen(0, "127.0.0.1"), "listening");
    const config = {
      "idp-issuer-url": `http://127.0.0.1:${(issuer.address() as AddressInfo).port}`,
      "client-id": "cli",
      "refresh-token": "first",
    };
    return write("real/config", configWith({ "auth-provider": { name: "oidc", config } }));
  }
  const renew = (kubeconfig: string) => loadKubeconfig({ kubeconfig }, {}).credentials();

  it("replaces the file whole, and keeps its mode and a link to it", async () => {
    const file = await expired();
    const link = join(home, "link");
    fs.symlinkSync(file, link);
    const [before, { mode }] = [fs.readFileSync(file, "utf8"), fs.statSync(file)];
    const reader = fs.openSync(file, "r");
    onTestFinished(() => fs.closeSync(reader));
    await renew(link);
    expect(fs.readFileSync(reader, "utf8")).toBe(before);
    expect(fs.readFileSync(file, "utf8")).toContain("refresh-token: second");
    expect(fs.statSync(file).mode).toBe(mode);
    expect(fs.readlinkSync(link)).toBe(file);
    expect(fs.readdirSync(join(home, "real"))).toEqual(["config"]);
    expect(fs.readdirSync(home).sort()).toEqual(["link", "real"]);
  });

  it("waits for another writer, and keeps what that wrote", async () => {
    const file = await expired(() => {
      fs.writeFileSync(`${file}.lock`, "");
      setTimeout(() => {
        fs.appendFileSync(file, "preferences: theirs\n");
        fs.rmSync(`${file}.lock`);
      }, 200);
    });
    await renew(file);
    expect(fs.readFileSync(file, "utf8")).toMatch(/refresh-token: second.*preferences: theirs/s);
  });

  it("is used, and not stored, while a lock stays", async () => {
    const file = await expired();
    const lock = write("real/config.lock", "");
    expect((await renew(file)).headers.authorization).toBe("Bearer new");
    expect(fs.readFileSync(file, "utf8")).toContain("refresh-token: first");
    expect(fs.existsSync(lock)).toBe(true);
  });
});

describe("L11: kuberc's plugin policy", () => {
  const kuberc = (credentialPluginPolicy?: string, list?: object[], version = "v1beta1") =>
    stringify({
      apiVersion: `kubectl.config.k8s.io/${version}`,
      kind: "Preference",
      credentialPluginPolicy,
      credentialPluginAllowlist: list,
    });
  const DENY = kuberc("DenyAll");
  const only = (command: string) => kuberc("Allowlist", [{ command }]);

  /** Resolves to the folder of the plugin that ran. */
  async function signIn(text: string, { exec = {}, env = {}, flags = {} } = {}) {
    for (const folder of ["bin", "other"]) {
      const script = `#!/bin/sh\n: >${home}/ran\necho '{"status":{"token":"${folder}"}}'\n`;
      write(`${folder}/login`, script, 0o755);
    }
    write(".kube/kuberc", text.replaceAll("HOME", home));
    write(".kube/config", configWith({ exec: { command: "login", ...exec } }));
    const config = loadKubeconfig(flags, { HOME: home, PATH: join(home, "bin"), ...env });
    return String((await config.credentials()).headers.authorization).replace("Bearer ", "");
  }

  it.each([
    ["DenyAll", DENY, /login is not allowed: .*kuberc: credentialPluginPolicy is DenyAll/],
    ["a BOM and CRLF", `\ufeff${DENY.replaceAll("\n", "\r\n")}`, /DenyAll/],
    ["an unknown version first", `${kuberc("AllowAll", undefined, "v9")}---\n${DENY}`, /DenyAll/],
    ["another name", only("aws"), /does not have .*bin\/login/],
    ["the same name elsewhere", only("HOME/other/login"), /does not have/],
    ["a misspelt policy", kuberc("denyall"), /use AllowAll, DenyAll or Allowlist/],
    ["no list", kuberc("Allowlist"), /is empty/],
    ["a list with no policy", kuberc(undefined, [{ command: "login" }]), /needs credentialP/],
    ["an empty entry", kuberc("Allowlist", [{}]), /\[0\] needs one command/],
  ])("runs nothing with %s", async (_, text, message) => {
    await expect(signIn(text)).rejects.toThrow(message);
    expect(fs.existsSync(join(home, "ran"))).toBe(false);
  });

  it.each([
    ["an empty file", "", {}],
    ["no policy", kuberc(), {}],
    ["its name", only("login"), {}],
    ["its path", kuberc("Allowlist", [{ name: "HOME/bin/login" }]), {}],
    ["its name, for a path", only("login"), { exec: { command: "../bin/login" } }],
    ["v1alpha1, which has no policy", kuberc("DenyAll", undefined, "v1alpha1"), {}],
    ["KUBERC=off", DENY, { env: { KUBERC: "off" } }],
    ["KUBECTL_KUBERC=false", DENY, { env: { KUBECTL_KUBERC: "false" } }],
  ])("runs the plugin with %s", async (_, text, options) => {
    expect(await signIn(text, options)).toBe("bin");
  });

  it("runs the program that it checked, whatever PATH the kubeconfig sets", async () => {
    const exec = { env: [{ name: "PATH", value: join(home, "other") }] };
    expect(await signIn(only("login"), { exec })).toBe("bin");
  });

  it("takes --kuberc before KUBERC, and that before the default", async () => {
    const env = { KUBERC: write("deny", DENY) };
    const flags = { kuberc: write("allow", kuberc("AllowAll")) };
    await expect(signIn("", { env })).rejects.toThrow("DenyAll");
    expect(await signIn(DENY, { env, flags })).toBe("bin");
    await expect(signIn("", { env: { KUBERC: "off" }, flags })).rejects.toThrow("does not go with");
    await expect(signIn("", { env: { KUBERC: join(home, "no") } })).rejects.toThrow("cannot read");
  });
});
