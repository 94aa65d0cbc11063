// Each form runs through real kubectl and through us. Both must end alike, as the same caller.
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join, relative } from "node:path";
import { uniq } from "ramda";
import { it } from "vitest";
import { stringify } from "yaml";
import { issueCertificate, type KeyPair } from "../../../capabilities/webhook/certificates";
import { bundle, ref, ROOT, run, sharedPlane, tool } from "../../harness";
import { startForwardProxy, startGateway } from "../../harness/gateways";

const NAME = "api.cluster.test";
const [cluster, command, local, named, client] = await Promise.all([
  sharedPlane(),
  bundle(),
  ...["127.0.0.1", NAME, "ann"].map(host => issueCertificate(host, 3_600_000)),
]);
const namespace = await cluster.namespace();
await cluster.api.create(ref("v1", "ConfigMap", { namespace, name: "here" }));

const { token } = cluster;
const ADMIN = { authorization: [`Bearer ${token}`] };
const HOLDER = { certificate: pem(client.cert) };
const MASTERS = ["system:masters", "a, b"];
const V1 = "client.authentication.k8s.io/v1";

function pem(text: string) {
  return `${text.replaceAll("\r", "").trim()}\n`;
}

interface Form {
  /** `$SERVER`, `$PORT`, `$PROXY` and `$DIR` are filled in everywhere. */
  cluster?: object;
  user?: object;
  /** Written beside the kubeconfig, which is named `config`. */
  files?: Record<string, string | object>;
  env?: Record<string, string>;
  flags?: string[];
  gateway?: { tls?: KeyPair; path?: string };
  proxy?: "http" | "https" | "socks5";
  /** Who the last call was. Default: the admin's token. */
  caller?: object;
  /** What the proxy was asked for. */
  asked?: string[];
  /** Both tools fail, and this is in our output. */
  fails?: string;
  /** On the standard error of both. */
  says?: string;
  /** A file that the two runs must leave alike. */
  leaves?: string;
}

const answer = (status: object, apiVersion = V1) =>
  `cat <<'END'\n${JSON.stringify({ apiVersion, kind: "ExecCredential", status })}\nEND`;
const plugin = (script: string, exec: object = {}): Form => ({
  user: { exec: { apiVersion: V1, command: "./bin/in", interactiveMode: "Never", ...exec } },
  files: { "bin/in": `#!/bin/sh\n${script}\n` },
});
const list = (...files: string[]) => ({
  KUBECONFIG: files.map(file => file && `$DIR/${file}`).join(delimiter),
});
const other = (fields: object) => ({ apiVersion: "v1", kind: "Config", ...fields });
const NO_CA = { "certificate-authority-data": undefined };
const FAR = { cluster: { server: `https://${NAME}:$PORT` }, gateway: { tls: named } };
const PLAIN = { gateway: {}, caller: {} };
const KEYS = { "ann.crt": client.cert, "ann.key": client.key };
const BY_CERTIFICATE = {
  "client-certificate-data": btoa(client.cert),
  "client-key-data": btoa(client.key),
};

const FORMS: Record<string, Form> = {
  "a token": {},
  "a wrong token": { user: { token: "wrong" }, fails: "Unauthorized" },
  "~/.kube/config": { env: { KUBECONFIG: "" } },
  "empty, missing and blank entries in KUBECONFIG": {
    files: { empty: "", comment: "# nothing\n" },
    env: list("empty", "missing", "", "comment", "config"),
  },
  "the first file to name a user wins whole": {
    files: { late: other({ "current-context": "x", users: [{ name: "u", user: { as: "x" } }] }) },
    env: list("config", "late"),
  },
  "paths start at their own file": {
    user: { token: "wrong" },
    files: {
      "sub/first": other({ users: [{ name: "u", user: { tokenFile: "token" } }] }),
      "sub/token": `${token}\n`,
    },
    env: list("sub/first", "config"),
  },
  "--kubeconfig outranks KUBECONFIG": {
    files: { bad: "{" },
    env: list("bad"),
    flags: ["--kubeconfig", "$DIR/config"],
  },
  "a broken file": { files: { bad: "a: [" }, env: list("config", "bad"), fails: "not valid YAML" },
  "tokenFile outranks token": { user: { token: "wrong", tokenFile: "t" }, files: { t: token } },
  "a missing tokenFile": { user: { tokenFile: "t" }, fails: 'user "u": tokenFile names' },
  "a client certificate as data": { user: BY_CERTIFICATE, caller: HOLDER },
  "certificates as files": {
    cluster: { ...NO_CA, "certificate-authority": "ca.crt" },
    user: { "client-certificate": "ann.crt", "client-key": "ann.key" },
    files: { ...KEYS, "ca.crt": local.cert },
    caller: HOLDER,
  },
  "basic auth": {
    user: { username: "ann", password: "p:w" },
    caller: { authorization: [`Basic ${btoa("ann:p:w")}`] },
  },
  impersonation: {
    user: {
      token,
      as: "zoë",
      "as-uid": "7",
      "as-groups": MASTERS,
      "as-user-extra": { "example.com/scope": ["read", "watch"] },
    },
    caller: {
      ...ADMIN,
      "impersonate-user": [Buffer.from("zoë").toString("latin1")],
      "impersonate-uid": ["7"],
      "impersonate-group": MASTERS,
      "impersonate-extra-example.com%2fscope": ["read", "watch"],
    },
  },
  "impersonating someone with no rights": { flags: ["--as=nobody"], fails: "nobody" },
  "a group with no user": { user: { token, "as-groups": MASTERS }, fails: "pass --as" },
  "tls-server-name": { cluster: { "tls-server-name": NAME }, gateway: { tls: named } },
  "a certificate for another name": { gateway: { tls: named }, fails: "ALTNAME" },
  "an unknown authority": { cluster: NO_CA, fails: "SELF_SIGNED" },
  "insecure-skip-tls-verify": { cluster: { ...NO_CA, "insecure-skip-tls-verify": true } },
  "an http:// server gets no token": PLAIN,
  "a server with no scheme": { ...PLAIN, cluster: { server: "127.0.0.1:$PORT" } },
  "a server with a path": {
    cluster: { server: "$SERVER/k8s/clusters/c-1/" },
    gateway: { tls: local, path: "/k8s/clusters/c-1" },
  },

  "a plugin that prompts, and runs once": {
    ...plugin(`echo open the browser >&2; echo ran >>"$DIR/runs"\n${answer({ token })}`),
    says: "open the browser",
    leaves: "runs",
  },
  "a plugin's arguments, env and KUBERNETES_EXEC_INFO": {
    ...plugin(
      `"${process.execPath}" -p 'const { kind, apiVersion, spec } = JSON.parse(process.env.KUBERNETES_EXEC_INFO);
      [kind, apiVersion, spec, process.env.A, process.argv[1]].map(x => util.inspect(x, { sorted: true })).join().replace(/:\\d+/, "")' "$1" >"$DIR/info"\n${answer({ token })}`,
      { provideClusterInfo: true, args: ["a b;c"], env: [{ name: "A", value: "1" }] },
    ),
    cluster: { extensions: [{ name: "client.authentication.k8s.io/exec", extension: { a: 1 } }] },
    leaves: "info",
  },
  "a v1beta1 plugin on the PATH": {
    ...plugin(answer({ token }, `${V1}beta1`), {
      command: "in",
      apiVersion: `${V1}beta1`,
      interactiveMode: undefined,
    }),
    env: { PATH: `$DIR/bin${delimiter}${process.env.PATH}` },
  },
  "a plugin that gives a certificate": {
    ...plugin(answer({ clientCertificateData: client.cert, clientKeyData: client.key })),
    caller: HOLDER,
  },
  "a plugin whose first token has expired": plugin(
    `if mkdir "$DIR/once" 2>&-; then ${answer({ token: "old", expirationTimestamp: "2020-01-01T00:00:00Z" })}\nelse ${answer({ token })}\nfi`,
  ),
  "a plugin that fails": { ...plugin("echo no >&2; exit 7"), fails: "exited with 7" },
  "a plugin that prints no credential": { ...plugin("echo hello"), fails: "no ExecCredential" },
  "a plugin that is not installed": {
    ...plugin("", { command: "absent-plugin", installHint: "brew install it" }),
    says: "brew install it",
    fails: "was not found",
  },
  "a plugin that needs a terminal": {
    ...plugin(answer({ token }), { interactiveMode: "Always" }),
    fails: "not a terminal",
  },
  "--token outranks a plugin": { ...plugin("exit 1"), flags: ["--token", token] },

  "proxy-url, even for loopback": {
    cluster: { "proxy-url": "http://ann:p%40ss@$PROXY" },
    env: { NO_PROXY: "*" },
    proxy: "http",
    asked: ["CONNECT 127.0.0.1 ann:p@ss"],
  },
  "an https proxy-url": {
    cluster: { "proxy-url": "https://$PROXY" },
    proxy: "https",
    asked: ["CONNECT 127.0.0.1"],
  },
  "a socks5 proxy-url": {
    ...FAR,
    cluster: { ...FAR.cluster, "proxy-url": "socks5://$PROXY" },
    proxy: "socks5",
    asked: [`SOCKS ${NAME}`],
  },
  "a proxy does not excuse a certificate for another name": {
    cluster: { "proxy-url": "http://$PROXY" },
    gateway: { tls: named },
    proxy: "http",
    fails: "ALTNAME",
  },
  "an unknown kind of proxy": { cluster: { "proxy-url": "ftp://$PROXY" }, fails: "proxy-url must" },
  HTTPS_PROXY: {
    ...FAR,
    env: { HTTPS_PROXY: "$PROXY", NO_PROXY: "luster.test,10.0.0.0/8" },
    proxy: "http",
    asked: [`CONNECT ${NAME}`],
  },
  http_proxy: {
    ...PLAIN,
    cluster: { server: `http://${NAME}:$PORT` },
    env: { http_proxy: "http://ann:pw@$PROXY" },
    proxy: "http",
    asked: [`GET ${NAME} ann:pw`],
  },
  "HTTPS_PROXY spares loopback": { env: { HTTPS_PROXY: "$PROXY" }, proxy: "http" },

  "flags with no kubeconfig": {
    files: { "ca.crt": local.cert },
    env: list("missing"),
    flags: [
      ...["-s", "$SERVER", `--token=${token}`, "--certificate-authority=$DIR/ca.crt"],
      ...["--request-timeout=30", "-n", namespace],
    ],
  },
  "--cluster and --user": {
    cluster: { server: "$SERVER/wrong" },
    user: { token: "wrong" },
    files: {
      more: other({
        clusters: [
          { name: "c2", cluster: { server: "$SERVER", "insecure-skip-tls-verify": true } },
        ],
        users: [{ name: "u2", user: { token } }],
      }),
    },
    env: list("config", "more"),
    flags: ["--cluster", "c2", "--user", "u2"],
  },
  "an unknown --user": { flags: ["--user=bob"], fails: 'no user "bob": pass --user with one of u' },
  "--as and --as-group": {
    flags: ["--as", "ann", ...MASTERS.map(group => `--as-group=${group}`)],
    caller: { ...ADMIN, "impersonate-user": ["ann"], "impersonate-group": MASTERS },
  },
  "--client-certificate and --client-key": {
    user: {},
    files: KEYS,
    flags: ["--client-certificate=$RELATIVE/ann.crt", "--client-key=$RELATIVE/ann.key"],
    caller: HOLDER,
  },
  "--tls-server-name": { gateway: { tls: named }, flags: ["--tls-server-name", NAME] },
  "--insecure-skip-tls-verify=true": {
    gateway: { tls: named },
    flags: ["--insecure-skip-tls-verify=true"],
  },
  "--insecure-skip-tls-verify=false": {
    gateway: { tls: named },
    flags: ["--insecure-skip-tls-verify=false"],
    fails: "ALTNAME",
  },
};

function configOf(form: Form, tls?: KeyPair) {
  const trust = { server: "$SERVER", "certificate-authority-data": tls && btoa(tls.cert) };
  return other({
    clusters: [{ name: "c", cluster: { ...trust, ...form.cluster } }],
    users: [{ name: "u", user: form.user ?? { token } }],
    contexts: [{ name: "here", context: { cluster: "c", user: "u", namespace } }],
    "current-context": "here",
  });
}

async function attempt(form: Form, program: string, ...start: string[]) {
  const { gateway: options = { tls: local } } = form;
  const gateway = await startGateway(cluster, options);
  const proxy = await startForwardProxy(form.proxy ?? "http", local);
  const dir = mkdtempSync(join(cluster.dir, "form-"));
  const values = {
    SERVER: `${options.tls ? "https" : "http"}://127.0.0.1:${gateway.port}`,
    PORT: gateway.port,
    PROXY: `127.0.0.1:${proxy.port}`,
    DIR: dir,
    RELATIVE: relative(ROOT, dir),
  };
  const fill = (text: string) => text.replace(/\$([A-Z]+)/g, (_, name) => values[name]);
  const config = configOf(form, options.tls);
  for (const [name, body] of Object.entries({ config, ".kube/config": config, ...form.files })) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    const text = typeof body === "string" ? body : stringify(body);
    writeFileSync(join(dir, name), fill(text), { mode: 0o700 });
  }
  const env = { PATH: process.env.PATH, HOME: dir, ...list("config"), ...form.env };
  // A wait that cannot look is Pending until its timeout.
  const timeout = `--timeout=${form.fails ? 0 : "60s"}`;
  const line = ["configmap/here", "--for=jsonpath={.metadata.name}=here", timeout];
  try {
    const result = await run(program, [...start, ...line, ...(form.flags ?? [])].map(fill), {
      env: JSON.parse(fill(JSON.stringify(env))),
    });
    const left = form.leaves && readFileSync(join(dir, form.leaves), "utf8");
    return { ...result, caller: gateway.callers.at(-1), asked: uniq(proxy.asked), left };
  } finally {
    gateway.stop();
    proxy.stop();
  }
}

it.concurrent.for(Object.entries(FORMS))("%s", async ([, form], { expect }) => {
  const theirs = await attempt(form, tool("kubectl"), "wait");
  const ours = await attempt(form, process.execPath, command, "for");
  for (const [who, { code, stdout, stderr, caller, asked }] of Object.entries({ theirs, ours })) {
    const told = `${who}: ${stdout}${stderr}`;
    expect(code === 0, told).toBe(!form.fails);
    expect(stderr, who).toContain(form.says ?? "");
    if (form.fails) continue;
    expect(caller, told).toEqual(form.caller ?? ADMIN);
    expect(asked, told).toEqual(form.asked ?? []);
  }
  expect(ours.stdout + ours.stderr).toContain(form.fails ?? "Succeeded");
  expect(ours.stdout + ours.stderr).not.toContain(token);
  expect(ours.left).toBe(theirs.left);
});
