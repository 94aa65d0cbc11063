// The target that a database URL stands for. No error here quotes the URL, which can hold a password.
import { isNil, reject } from "ramda";
import type { Login } from "../../capabilities/targets/shared/database/login";
import { readClientSettings } from "./client-settings";
import type { ForFlags } from "./flags";

export const DATABASES = {
  postgres: { port: 5432, variable: "PGPASSWORD", flags: ["query", "cel"] },
  mysql: { port: 3306, variable: "MYSQL_PWD", flags: ["query", "cel"] },
  redis: { port: 6379, variable: "REDISCLI_AUTH", flags: ["key", "cel"] },
} as const;

export type Database = keyof typeof DATABASES;

/** What a URL's target may also take from the command line and its environment. */
export interface Surroundings {
  flags: Pick<ForFlags, "query" | "cel" | "key" | "printRequest" | "cacert" | "insecure">;
  env: NodeJS.ProcessEnv;
}

export function databaseTarget(
  type: Database,
  text: string,
  around: Surroundings,
): Record<string, object> {
  const { flags } = around;
  try {
    const { port, flags: taken } = DATABASES[type];
    const url = parse(text);
    const { user, password } = loginOf(type, text, around);
    const name = decoded(url.pathname.slice(1));
    const spec = {
      address: `${url.hostname}:${url.port || port}`,
      user,
      database: type === "redis" ? databaseNumber(name) : name,
      ...securityOf(type, url, around),
      ...Object.fromEntries(taken.map(flag => [flag, flags[flag]])),
      password: password ? (): string => password : undefined,
    };
    return { [type]: reject(isNil, spec) };
  } catch (error) {
    throw new Error(`the ${type} URL: ${(error as Error).message}`);
  }
}

function loginOf(type: Database, text: string, { flags, env }: Surroundings): Login {
  const url = new URL(text);
  const [user, given] = [url.username, url.password].map(decoded);
  const variable = env[DATABASES[type].variable];
  if (type !== "redis") {
    if (given && !user) throw new Error("a password needs a user");
    return { user, password: user && (given ?? variable) };
  }
  // For redis-cli, a name with no colon after it is the password.
  const alone = user && !/\/\/[^/]*:[^/]*@/.test(text);
  if (alone && !variable) return { password: user };
  if (alone && flags.printRequest)
    throw new Error("with REDISCLI_AUTH set, write USER:@HOST or :PASSWORD@HOST");
  return { user, password: given ?? variable };
}

function parse(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url && /(password|pwd)(=|%3d)/i.test(url.host + url.pathname))
    throw new Error("write the password as USER:PASSWORD@HOST");
  // A bare / or ? in a password ends the host early, and the rest would be shown as a name.
  if (url?.hostname && !text.includes("#") && !(url.pathname + url.search).includes("@"))
    return url;
  throw new Error(
    "write it as SCHEME://USER:PASSWORD@HOST:PORT/DATABASE, and percent-encode any / ? # or @ in a part",
  );
}

function decoded(part: string): string | undefined {
  try {
    return decodeURIComponent(part) || undefined;
  } catch {
    throw new Error("write a % as %25");
  }
}

function databaseNumber(name: string | undefined): number | undefined {
  if (name === undefined) return undefined;
  if (/^\d{1,5}$/.test(name)) return Number(name);
  throw new Error("the database must be a number, like /0");
}

function securityOf(type: Database, url: URL, { flags, env }: Surroundings): object {
  const { tls, client } = readClientSettings(type, url, env, type === "redis" ? {} : flags);
  if (client && flags.printRequest) {
    throw new Error(
      "a request has no local files or libpq settings; print it with only sslmode in the URL, then add caSecret or clientCertSecret",
    );
  }
  if (type !== "redis") return { tls, client };
  if (tls === undefined && url.searchParams.size > 0)
    throw new Error("Redis does not negotiate TLS; use redis:// or rediss://, with no sslmode");
  const secure = url.protocol === "rediss:";
  if (secure && tls === false)
    throw new Error("rediss:// means TLS; use redis://, or remove sslmode");
  return { tls: secure || tls || undefined };
}
