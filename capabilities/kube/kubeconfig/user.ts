import { quote } from "../../base/text";
import type { Credentials, Proof } from "../credentials";
import { Entry } from "./entry";

/** Files are read each time. A plugin's answer is kept until it expires or is refused. */
export function proverOf(
  user: Entry,
  cluster: Entry,
  env: NodeJS.ProcessEnv,
  signal?: AbortSignal,
): (refused: boolean) => Promise<Proof> {
  const exec = user.child("exec");
  const provider = user.child("auth-provider");
  let kept: Proof | undefined;
  let oidc: (() => Promise<Proof>) | undefined;
  return async refused => {
    const stated = statedProof(user);
    if (stated.authorization) return stated;
    if (provider) {
      oidc ??= await providerProofs(provider, env);
      return { ...stated, ...(await oidc()) };
    }
    if (!exec || stated.cert) return stated;
    if (refused || (kept?.expires ?? Infinity) <= Date.now()) kept = undefined;
    return (kept ??= await (await import("./plugin")).runPlugin(exec, cluster, env, signal));
  };
}

function statedProof(user: Entry): Proof {
  const cert = user.contents("client-certificate");
  const key = cert && user.contents("client-key");
  if (cert && !key) throw user.problem("client-key", "is missing: client-certificate needs it");
  const token = tokenOf(user);
  const name = user.text("username");
  const basic = name && Buffer.from(`${name}:${user.text("password") ?? ""}`).toString("base64");
  return { cert, key, authorization: token ? `Bearer ${token}` : basic && `Basic ${basic}` };
}

/** The file outranks the token, if it can be read. */
function tokenOf(user: Entry): string | undefined {
  const token = user.text("token")?.trim();
  try {
    return user.contents("tokenFile")?.toString().trim() || token;
  } catch (error) {
    if (token) return token;
    throw error;
  }
}

async function providerProofs(
  provider: Entry,
  env: NodeJS.ProcessEnv,
): Promise<() => Promise<Proof>> {
  const name = provider.text("name") ?? "";
  const config = provider.child("config") ?? new Entry({}, `${provider.label}config.`);
  if (name === "oidc") return (await import("./oidc")).oidcProofs(config, env);
  const token = config.text("access-token");
  if (token) return () => Promise.resolve({ authorization: `Bearer ${token}` });
  throw provider.problem(
    "name",
    `is ${quote(name)}, which kubectl has dropped: use an exec plugin`,
  );
}

export function impersonation(user: Entry): Credentials["headers"] {
  const name = user.text("as");
  const uid = user.text("as-uid");
  const extra = user.child("as-user-extra") ?? new Entry();
  const lists = [
    ["impersonate-uid", uid ? [uid] : []] as const,
    ["impersonate-group", user.list("as-groups")] as const,
    ...Object.keys(extra.fields as object).map(
      key => [`impersonate-extra-${headerName(key)}`, extra.list(key)] as const,
    ),
  ].filter(([, values]) => values.length > 0);
  if (name) {
    const more = lists.map(([header, values]) => [header, values.map(asUtf8)]);
    return { "impersonate-user": asUtf8(name), ...Object.fromEntries(more) };
  }
  if (lists.length > 0) throw new Error("to impersonate a group or a UID, pass --as with a user");
  return {};
}

const headerName = (key: string): string =>
  encodeURIComponent(key).replaceAll("(", "%28").replaceAll(")", "%29");

/** Node.js sends headers as Latin-1, and the API server reads them as UTF-8. */
const asUtf8 = (value: unknown): string => Buffer.from(String(value)).toString("latin1");
