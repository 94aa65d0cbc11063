import { assocPath } from "ramda";
import { expect, it } from "vitest";
import { stringify } from "yaml";
import { readInlineKubeconfig } from "../../../capabilities/targets/remote/kubeconfig";
import { issueCertificate } from "../../../capabilities/webhook/certificates";

const [pair, other] = await Promise.all([1, 2].map(() => issueCertificate("127.0.0.1", 60_000)));
const base64 = (text: string) => Buffer.from(text).toString("base64");
const MARK = "huntermark";
const BASE = {
  apiVersion: "v1",
  kind: "Config",
  clusters: [
    {
      name: MARK,
      cluster: { server: "https://eu.test:6443", "certificate-authority-data": base64(pair.cert) },
    },
  ],
  users: [{ name: MARK, user: { token: MARK } }],
  contexts: [{ name: MARK, context: { cluster: MARK, user: MARK } }],
  "current-context": MARK,
};
const PLAIN = {
  server: { url: "https://eu.test:6443", ca: pair.cert.trim() },
  login: { token: MARK },
};
const read = (config: object | string) =>
  readInlineKubeconfig(Buffer.from(typeof config === "string" ? config : stringify(config)));
const within = (section: string) => (fields: object) =>
  assocPath([`${section}s`, 0, section], { ...BASE[`${section}s`][0][section], ...fields }, BASE);
const [cluster, user, context] = ["cluster", "user", "context"].map(within);
const extensions = [{ name: "cluster_info", extension: { provider: "minikube.sigs.k8s.io" } }];
const certificate = {
  "client-certificate-data": base64(pair.cert),
  "client-key-data": base64(pair.key),
};

// prettier-ignore
it.each([
  ["YAML", BASE],
  ["JSON", JSON.stringify(BASE, null, "\t")],
  ["Windows line ends and a byte-order mark", `\uFEFF${stringify(BASE).replaceAll("\n", "\r\n")}`],
  ["preferences and extensions", { ...cluster({ extensions }), preferences: { colors: true }, extensions }],
  ["a context's namespace", context({ namespace: "other", extensions })],
  ["a cluster's fields that are not set", cluster({ "insecure-skip-tls-verify": false, "proxy-url": "", "disable-compression": true })],
  ["a user's fields that are not set", user({ exec: null, "as-user-extra": {}, "as-groups": [] })],
  ["a token with a line end", user({ token: `${MARK}\n` })],
  ["one context that is not current", { ...BASE, "current-context": "" }],
  ["another user beside it", { ...BASE, users: [{ name: "first", user: { token: "a" } }, ...BASE.users] }],
])("takes %s", (_, config) => expect(read(config)).toEqual(PLAIN));

it("takes a client certificate, a server's path and a server name", () => {
  const { login } = read(user({ token: undefined, ...certificate }));
  expect(login).toEqual({ cert: pair.cert.trim(), key: pair.key.trim() });
  const rancher = { server: "https://eu.test/k8s/clusters/c-1/", "tls-server-name": "api" };
  expect(read(cluster({ ...rancher, "certificate-authority-data": undefined })).server).toEqual({
    url: "https://eu.test/k8s/clusters/c-1",
    servername: "api",
  });
});

// prettier-ignore
it.each([
  [user({ exec: { command: MARK } }), "users[0].user.exec is refused: it runs a program; use a service"],
  [user({ Exec: { command: MARK } }), "users[0].user.exec is refused"],
  [user({ "<<": { exec: { command: MARK } } }), /not allowed|exec is refused/],
  [{ ...BASE, users: [...BASE.users, { name: "b", user: { exec: { command: MARK } } }] }, "users[1].user.exec is refused"],
  [user({ "auth-provider": { name: "oidc" } }), "auth-provider is refused"],
  [user({ tokenFile: MARK }), "tokenFile is refused: it names a file"],
  [user({ "client-key": MARK }), "client-key is refused: it names a file; use client-key-data"],
  [user({ "client-certificate": MARK }), "client-certificate is refused"],
  [user({ username: MARK, password: MARK }), "username is refused"],
  [user({ as: MARK }), "as is refused: it impersonates"],
  [user({ "as-groups": [MARK] }), "as-groups is refused"],
  [user({ [MARK]: "a" }), "users[0].user has a field that is not allowed; keep only token,"],
  [user({ tokn: MARK }), "did you mean token?"],
  [user({ token: undefined }), "token is missing"],
  [user({ token: "REDACTED" }), "add --flatten"],
  [user({ token: `${MARK}\r\nImpersonate-User: a` }), "a character that no token has"],
  [user({ token: { [MARK]: 1 } }), "token must be text"],
  [user({ ...certificate, "client-key-data": undefined }), "client-key-data is missing"],
  [user({ ...certificate, "client-key-data": base64(other.key) }), "does not go with the certificate"],
  [cluster({ "certificate-authority": MARK }), "certificate-authority is refused: it names a file"],
  [cluster({ "certificate-authority-data": "DATA+OMITTED" }), "add --flatten"],
  [cluster({ "certificate-authority-data": MARK }), "must be PEM, in base64"],
  [cluster({ "proxy-url": `http://${MARK}` }), "proxy-url is refused"],
  [cluster({ "insecure-skip-tls-verify": true }), "insecure-skip-tls-verify is refused"],
  ...[`http://${MARK}`, `${MARK}:6443`, `unix:///${MARK}`, "https://", undefined].map(server => [cluster({ server }), "server is refused: it must be like https://"]),
  ...[`https://a:${MARK}@b`, `https://b?${MARK}`].map(server => [cluster({ server }), "server is refused: remove"]),
  [context({ user: `${MARK}2` }), "contexts[0].context.user must name exactly one of the users"],
  [{ ...BASE, clusters: [...BASE.clusters, ...BASE.clusters] }, "must name exactly one of the clusters"],
  [{ ...BASE, "current-context": `${MARK}2` }, "current-context must name exactly one of the contexts"],
  [{ ...BASE, users: MARK }, "users must be a list"],
  ["", "it is not a kubeconfig"],
  [base64(stringify(BASE)), "base64 twice"],
  [`token: "${MARK}`, "line 1 is not valid YAML"],
  [`#${"x".repeat(2 ** 17)}`, "over the limit of 128 KiB"],
])("refuses form %#, and quotes none of it", (config, says) => {
  expect(() => read(config)).toThrow(says);
  expect(() => read(config)).not.toThrow(MARK);
});
