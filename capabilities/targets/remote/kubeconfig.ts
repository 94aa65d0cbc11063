// A tenant's kubeconfig. Unlike the caller's own, it may name no program, file or proxy. Pure.
// No error quotes its text: a slip in YAML can turn a token into a key or a name.
import { createSecureContext } from "node:tls";
import { decode } from "../../base/decode";
import { at, isRecord } from "../../base/json";
import { nearest } from "../../base/nearest";
import { parseYaml } from "../../expr/yaml";
import { Entry } from "../../kube/kubeconfig/entry";
import { codeOf } from "../shared/network/failures";

const MOST_BYTES = 128 * 2 ** 10;

/** What tells one cluster from another. */
export interface Server {
  url: string;
  ca?: string;
  servername?: string;
}

export interface Login {
  token?: string;
  cert?: string;
  key?: string;
}

export interface InlineKubeconfig {
  server: Server;
  login: Login;
}

type Section = "cluster" | "user" | "context";

const ALLOWED = {
  root: "apiVersion kind clusters users contexts current-context preferences extensions",
  cluster: "server certificate-authority-data tls-server-name disable-compression extensions",
  user: "token client-certificate-data client-key-data extensions",
  context: "cluster user namespace extensions",
};

const USE_A_TOKEN = "use a service account's token, in token";
const inline = (field: string): string =>
  `names a file; use ${field}-data, as kubectl config view --flatten --minify writes it`;
const IMPERSONATES = "impersonates a user; remove it, and use that user's own token";

/** The other fields that kubectl knows. */
const REFUSED = new Map([
  ["exec", `runs a program; ${USE_A_TOKEN}`],
  ["auth-provider", `is a plugin; ${USE_A_TOKEN}`],
  ["tokenFile", "names a file; put the token itself in token"],
  ...["certificate-authority", "client-certificate", "client-key"].map(
    field => [field, inline(field)] as const,
  ),
  ["proxy-url", "names a proxy; remove it, and give a server that can be reached directly"],
  ["insecure-skip-tls-verify", "skips verification; use certificate-authority-data"],
  ...["username", "password"].map(field => [field, `is basic auth; ${USE_A_TOKEN}`] as const),
  ...["as", "as-uid", "as-groups", "as-user-extra"].map(field => [field, IMPERSONATES] as const),
]);

/** Throws an error that names the field and the fix. */
export function readInlineKubeconfig(bytes: Buffer): InlineKubeconfig {
  if (bytes.length > MOST_BYTES)
    throw new Error(
      "it is over the limit of 128 KiB; cut it down with kubectl config view --minify",
    );
  const root = new Entry(parseYaml(decode(bytes)));
  if (!at(root.fields, "clusters"))
    throw new Error(
      "it is not a kubeconfig, as it has no clusters; was it encoded in base64 twice?",
    );
  allowOnly(root, ALLOWED.root);
  const [clusters, users, contexts] = [
    entriesOf(root, "cluster"),
    entriesOf(root, "user"),
    entriesOf(root, "context"),
  ];
  const isSole = contexts.length === 1 && !root.text("current-context");
  const context = isSole ? contexts[0]!.entry : chosen(root, "current-context", contexts);
  return {
    server: serverOf(chosen(context, "cluster", clusters)),
    login: loginOf(chosen(context, "user", users)),
  };
}

interface Named {
  name?: string;
  entry: Entry;
}

/** Those that are not in use are checked too, so that no edit of `current-context` finds one. */
function entriesOf(root: Entry, section: Section): Named[] {
  return root.list(`${section}s`).map((fields, index) => {
    const item = new Entry(fields, `${section}s[${index}].`);
    allowOnly(item, `name ${section}`);
    const entry = item.child(section) ?? new Entry({}, `${item.label}${section}.`);
    allowOnly(entry, ALLOWED[section]);
    return { name: item.text("name"), entry };
  });
}

function allowOnly(entry: Entry, fields: string): void {
  const allowed = fields.split(" ");
  for (const [field, value] of Object.entries(isRecord(entry.fields) ? entry.fields : {})) {
    if (allowed.includes(field) || isUnset(value)) continue;
    const known = REFUSED.has(field) ? field : nearest(field, [...allowed, ...REFUSED.keys()]);
    if (REFUSED.has(known!)) throw entry.problem(known!, `is refused: it ${REFUSED.get(known!)}`);
    const where = entry.label.slice(0, -1) || "it";
    const fix = known ? `did you mean ${known}?` : `keep only ${allowed.join(", ")}`;
    throw new Error(`${where} has a field that is not allowed; ${fix}`);
  }
}

/** Go programs write out fields that they did not set. */
function isUnset(value: unknown): boolean {
  return !value || (typeof value === "object" && Object.keys(value).length === 0);
}

function chosen(from: Entry, field: string, among: Named[]): Entry {
  const name = from.text(field);
  if (!name) throw from.problem(field, "is missing");
  const [first, second] = among.filter(each => each.name === name);
  if (first && !second) return first.entry;
  throw from.problem(field, `must name exactly one of the ${field.replace("current-", "")}s`);
}

function serverOf(cluster: Entry): Server {
  const text = cluster.text("server") ?? "";
  if (!/^https:\/\//i.test(text) || !URL.canParse(text))
    throw cluster.problem("server", "is refused: it must be like https://example.com:6443");
  const { href, username, password, search, hash } = new URL(text);
  if ([username, password, search, hash].some(Boolean))
    throw cluster.problem("server", "is refused: remove its user, password, query or fragment");
  return {
    url: href.replace(/\/$/, ""),
    ca: pemOf(cluster, "certificate-authority-data"),
    servername: cluster.text("tls-server-name"),
  };
}

function loginOf(user: Entry): Login {
  const token = user.text("token")?.trim();
  if (token === "REDACTED") throw user.problem("token", LEFT_OUT);
  if (token && !/^[!-~]+$/.test(token))
    throw user.problem("token", "has a space or a character that no token has");
  const [cert, key] = [pemOf(user, "client-certificate-data"), pemOf(user, "client-key-data")];
  if (!cert && !key) {
    if (token) return { token };
    throw user.problem("token", "is missing; add it, or client-certificate-data and its key");
  }
  if (!cert || !key)
    throw user.problem(cert ? "client-key-data" : "client-certificate-data", "is missing");
  try {
    createSecureContext({ cert, key });
  } catch (error) {
    throw user.problem("client-key-data", `does not go with the certificate (${codeOf(error)})`);
  }
  return { token, cert, key };
}

const LEFT_OUT = "was left out by kubectl config view; add --flatten";

function pemOf(entry: Entry, field: string): string | undefined {
  const data = entry.text(field);
  if (!data) return undefined;
  if (["DATA+OMITTED", "REDACTED"].includes(data)) throw entry.problem(field, LEFT_OUT);
  const pem = Buffer.from(data, "base64").toString().trim();
  if (pem.includes("-----BEGIN ")) return pem;
  throw entry.problem(field, "must be PEM, in base64");
}
