import { Agent, fetch, ProxyAgent, type RequestInit } from "undici";
import { parseDocument, visit } from "yaml";
import { numberAt, parseJson, textAt } from "../../base/json";
import { errorText } from "../../base/text";
import type { Entry } from "./entry";
import { proxyFor } from "./proxy-choice";
import { rewrite } from "./rewrite";
import type { Proof } from "../credentials";

const ISSUER_TIMEOUT = 10_000;
/** So that a token does not expire on its way. */
const MARGIN = 10_000;

/** The `oidc` auth-provider: its id-token, renewed with its refresh-token once it has expired. */
export function oidcProofs(initial: Entry, env: NodeJS.ProcessEnv): () => Promise<Proof> {
  let config = initial;
  return async () => {
    if (expiryOf(config.text("id-token")) <= Date.now()) {
      const renewed = await renew(config, env);
      await save(config, renewed);
      config = config.with(renewed);
    }
    const token = config.text("id-token");
    return { authorization: `Bearer ${token}`, expires: expiryOf(token) };
  };
}

function expiryOf(token = ""): number {
  const claims = parseJson(Buffer.from(token.split(".")[1] ?? "", "base64url").toString());
  return (numberAt(claims, "exp") ?? 0) * 1000 - MARGIN;
}

async function renew(config: Entry, env: NodeJS.ProcessEnv): Promise<Record<string, string>> {
  const [issuer, id, refresh] = ["idp-issuer-url", "client-id", "refresh-token"].map(key => {
    const value = config.text(key);
    if (!value)
      throw config.problem(key, "is missing, and the id-token has expired: sign in again");
    return value;
  }) as [string, string, string];
  const connect = { ca: config.contents("idp-certificate-authority") };
  const ask = async (url: string, init?: RequestInit): Promise<unknown> => {
    const uri = proxyFor(new URL(url), undefined, env)?.href;
    const dispatcher = uri ? new ProxyAgent({ uri, requestTls: connect }) : new Agent({ connect });
    try {
      const signal = AbortSignal.timeout(ISSUER_TIMEOUT);
      const reply = await fetch(url, { ...init, dispatcher, signal });
      if (!reply.ok) throw new Error(`HTTP ${reply.status}`);
      return await reply.json().catch(() => undefined);
    } finally {
      await dispatcher.destroy();
    }
  };
  try {
    const about = await ask(`${issuer.replace(/\/$/, "")}/.well-known/openid-configuration`);
    const body = new URLSearchParams({ grant_type: "refresh_token", refresh_token: refresh });
    const secret = config.text("client-secret");
    const pair = `${encodeURIComponent(id)}:${encodeURIComponent(secret ?? "")}`;
    const post = (headers?: Record<string, string>): Promise<unknown> =>
      ask(textAt(about, "token_endpoint") ?? "", { method: "POST", body, headers });
    // Issuers differ in where they want the client's name, so Go tries both places.
    const reply = await post({ authorization: `Basic ${btoa(pair)}` }).catch(() => {
      body.set("client_id", id);
      if (secret) body.set("client_secret", secret);
      return post();
    });
    const token = textAt(reply, "id_token");
    if (!token) throw new Error("no id_token");
    return { "id-token": token, "refresh-token": textAt(reply, "refresh_token") || refresh };
  } catch (error) {
    const cause = textAt(error, "cause", "code") ?? errorText(error);
    throw new Error(`${issuer} did not renew the id-token (${cause}): sign in again`);
  }
}

/** An issuer may take each refresh-token only once, so kubectl needs the new one in the file. */
async function save(config: Entry, renewed: Record<string, string>): Promise<void> {
  const edit = (text: string): string => {
    const document = parseDocument(text, { uniqueKeys: false });
    if (document.errors.length > 0) throw new Error("it is no longer valid YAML");
    visit(document, {
      Map(_, map) {
        if (map.get("refresh-token") !== config.text("refresh-token")) return;
        for (const [key, value] of Object.entries(renewed)) map.set(key, value);
      },
    });
    const isJson = /^\s*\{/.test(text);
    return isJson ? JSON.stringify(document, null, 2) : document.toString({ lineWidth: 0 });
  };
  // The file may be read-only, or stay locked. The new token works all the same.
  await rewrite(config.file, edit).catch(() => undefined);
}
