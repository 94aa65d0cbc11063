import { LookError } from "../../kube/errors";
import { readKey } from "../shared/database/login";
import type { References } from "../shared/references";
import { headerProblem, type CallSpec } from "./schema";

type Header = [name: string, value: string];

export interface Headers {
  /** With lower-case names. */
  headers: Record<string, string>;
  /** What no message may repeat. */
  secrets: string[];
}

/** Of two sources that set one header, the later one here wins. */
export async function readHeaders(spec: CallSpec, references: References): Promise<Headers> {
  const all = Object.entries({ ...spec.headers, ...spec.localHeaders?.() });
  if (spec.headersSecret) all.push(...(await everyKey(spec.headersSecret, references)));
  for (const [name, from] of Object.entries(spec.headersFrom ?? {})) {
    const source = `Secret ${from.secret}: key ${from.key}, for the header`;
    all.push(checked(name, await readKey(from, references), source));
  }
  const login = spec.basicAuth && (await readLogin(spec.basicAuth, references));
  if (login)
    all.push(["authorization", `Basic ${Buffer.from(login.join(":")).toString("base64")}`]);
  return {
    headers: Object.fromEntries(all.map(([name, value]) => [name.toLowerCase(), value])),
    // A token follows its scheme, and a cookie its name.
    secrets: [
      ...all.flatMap(([name, value]) => (/^host$/i.test(name) ? [] : value.split(/[\s;=]+/))),
      ...(login ?? []),
    ],
  };
}

async function everyKey(name: string, references: References): Promise<Header[]> {
  const data = await references.read("Secret", name);
  if (data.size === 0) throw new LookError("BadSecret", `Secret ${name} has no keys`);
  return [...data].map(([key, bytes]) => checked(key, bytes.toString(), `Secret ${name}: key`));
}

function checked(name: string, text: string, source: string): Header {
  // A value that came from a file usually ends in a newline.
  const value = text.trim();
  const problem = headerProblem(name, value);
  if (problem) throw new LookError("BadSecret", `${source} ${problem}`);
  return [name, value];
}

async function readLogin(
  { user = "", userFrom, passwordFrom }: NonNullable<CallSpec["basicAuth"]>,
  references: References,
): Promise<[user: string, password: string]> {
  // RFC 7617 allows no line break in either, so a final one came from echo or an editor.
  const line = async (from: typeof passwordFrom): Promise<string> =>
    (await readKey(from, references)).replace(/\r?\n$/, "");
  const name = userFrom ? await line(userFrom) : user;
  if (userFrom && name.includes(":")) {
    const { secret, key } = userFrom;
    throw new LookError("BadSecret", `Secret ${secret}: key ${key} is a user, so it takes no ":"`);
  }
  return [name, await line(passwordFrom)];
}
