// What libpq and mysql take from a URL's parameters and from variables. No error quotes a value.
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { createSecureContext, type SecureVersion } from "node:tls";
import { isEmpty, isNil, reject } from "ramda";
import type { ClientSettings } from "../../capabilities/targets/shared/database/encryption";
import { codeOf } from "../../capabilities/targets/shared/network/failures";
import type { ForFlags } from "./flags";

/** `from` is the parameter or the variable, for errors. */
type Settings = Record<string, { value: string; from: string; inUrl?: true } | undefined>;
type Trust = Pick<ForFlags, "cacert" | "insecure">;
type Mode = "disable" | "prefer" | "require" | "verify-ca" | "verify-full";

/** libpq's parameters that bear on a password's safety, each with its variable. */
const LIBPQ: Record<string, string> = {
  sslmode: "PGSSLMODE",
  sslrootcert: "PGSSLROOTCERT",
  sslcert: "PGSSLCERT",
  sslkey: "PGSSLKEY",
  ssl_min_protocol_version: "PGSSLMINPROTOCOLVERSION",
  ssl_max_protocol_version: "PGSSLMAXPROTOCOLVERSION",
  require_auth: "PGREQUIREAUTH",
  channel_binding: "PGCHANNELBINDING",
  sslcrl: "PGSSLCRL",
  sslcrldir: "PGSSLCRLDIR",
  sslcertmode: "PGSSLCERTMODE",
  sslnegotiation: "PGSSLNEGOTIATION",
  gssencmode: "PGGSSENCMODE",
  hostaddr: "PGHOSTADDR",
  service: "PGSERVICE",
};

/** Those that we cannot heed, with the values that ask for nothing. */
const UNSUPPORTED: Record<string, string[]> = {
  ...{ sslcrl: [], sslcrldir: [], hostaddr: [], service: [] },
  ...{ sslcertmode: ["allow"], sslnegotiation: ["postgres"], gssencmode: ["disable", "prefer"] },
};

/** What libpq reads from ~/.postgresql unless it is told otherwise. */
const DEFAULT_FILES = {
  sslrootcert: "root.crt",
  sslcrl: "root.crl",
  sslcert: "postgresql.crt",
  sslkey: "postgresql.key",
};

const SSLMODE = { sslmode: "sslmode", "ssl-mode": "sslmode" };
/** From each name in a URL to libpq's name for it. */
const PARAMETERS: Record<string, Record<string, string>> = {
  postgres: { ...SSLMODE, ...Object.fromEntries(Object.keys(LIBPQ).map(name => [name, name])) },
  mysql: { ...SSLMODE, "ssl-ca": "sslrootcert", "ssl-cert": "sslcert", "ssl-key": "sslkey" },
  redis: SSLMODE,
};

const MODES: Record<string, Mode> = {
  ...{ disable: "disable", disabled: "disable" },
  ...{ allow: "prefer", prefer: "prefer", preferred: "prefer" },
  ...{ require: "require", required: "require", "verify-ca": "verify-ca" },
  ...{ "verify-full": "verify-full", "verify-identity": "verify-full" },
};

const METHODS = ["none", "password", "md5", "scram-sha-256", "gss", "sspi", "oauth"];
const VERSIONS: SecureVersion[] = ["TLSv1", "TLSv1.1", "TLSv1.2", "TLSv1.3"];
const MOST_FILE_BYTES = 4 * 2 ** 20;

/** `tls` is undefined where TLS is to be used if the server offers it. */
export function readClientSettings(
  type: string,
  url: URL,
  env: NodeJS.ProcessEnv,
  trust: Trust,
): { tls?: boolean; client?: ClientSettings } {
  const given = { ...(type === "postgres" && fromEnvironment(env)), ...fromUrl(type, url) };
  const settings = trust.cacert || trust.insecure ? withTrust(type, given, trust) : given;
  const mode = modeOf(type, settings);
  refuseUnsupported(settings, mode);
  const client = reject(isNil, {
    ...(mode !== "disable" && tlsOf(settings, mode, trust)),
    methods: methodsOf(settings),
    channelBinding:
      oneOf(settings, "channel_binding", ["disable", "prefer", "require"]) === "require" ||
      undefined,
  }) as ClientSettings;
  if (client.channelBinding && mode === "disable")
    throw new Error(`${settings.channel_binding!.from} needs TLS, which sslmode turns off`);
  return {
    tls: mode === "prefer" ? undefined : mode !== "disable",
    client: isEmpty(client) ? undefined : client,
  };
}

/** The flags outrank variables and files, and may not contradict the URL. The target gets their values. */
function withTrust(type: string, settings: Settings, { cacert }: Trust): Settings {
  const from = cacert ? "--cacert" : "--insecure";
  const { sslrootcert, ...rest } = settings;
  const mode = modeOf(type, rest);
  if (mode === "disable") return settings;
  if (sslrootcert?.inUrl) throw new Error(`${from} does not go with ${sslrootcert.from}; keep one`);
  if (!cacert && rest.sslmode?.inUrl && mode.startsWith("verify"))
    throw new Error(`${from} does not go with ${mode}; write ${rest.sslmode.from}=require`);
  if (!cacert || mode === "verify-ca") return rest;
  return { ...rest, sslmode: { value: "verify-full", from } };
}

function fromEnvironment(env: NodeJS.ProcessEnv): Settings {
  const settings: Settings = {};
  for (const [name, file] of Object.entries(DEFAULT_FILES)) {
    const value = env.HOME && join(env.HOME, ".postgresql", file);
    if (value && existsSync(value)) settings[name] = { value, from: `~/.postgresql/${file}` };
  }
  if (env.PGREQUIRESSL?.startsWith("1"))
    settings.sslmode = { value: "require", from: "PGREQUIRESSL" };
  for (const [name, from] of Object.entries(LIBPQ)) {
    const value = env[from];
    if (value) settings[name] = { value, from };
  }
  return settings;
}

function fromUrl(type: string, { searchParams }: URL): Settings {
  const known = new Map(Object.entries(PARAMETERS[type]!));
  const settings: Settings = {};
  for (const [given, value] of searchParams) {
    const from = given.toLowerCase();
    const name = known.get(from);
    if (!name) {
      const usable = [...known.keys()].filter(each => !(each in UNSUPPORTED));
      throw new Error(`its only parameters are ${usable.join(", ")}; remove the others`);
    }
    if (settings[name]) throw new Error(`it has ${from} twice; keep one`);
    settings[name] = { value, from, inUrl: true };
  }
  return settings;
}

function refuseUnsupported(settings: Settings, mode: Mode): void {
  for (const [name, harmless] of Object.entries(UNSUPPORTED)) {
    const setting = settings[name];
    if (!setting || harmless.includes(setting.value)) continue;
    if (mode === "disable" && name.startsWith("ssl")) continue;
    const or = harmless.length > 0 ? `, or set it to ${harmless[0]}` : "";
    throw new Error(`${setting.from} is not supported; remove it${or}`);
  }
}

function modeOf(type: string, { sslmode, sslrootcert }: Settings): Mode {
  const system = sslrootcert?.value === "system";
  // For mysql, a CA with no mode means VERIFY_CA.
  const implied = type === "mysql" && sslrootcert ? "verify-ca" : "prefer";
  if (!sslmode) return system ? "verify-full" : implied;
  const mode = new Map(Object.entries(MODES)).get(sslmode.value.toLowerCase().replace("_", "-"));
  if (!mode)
    throw new Error(`${sslmode.from} must be disable, prefer, require, verify-ca or verify-full`);
  if (system && mode !== "verify-full")
    throw new Error(`${sslrootcert.from}=system needs sslmode=verify-full`);
  return mode;
}

function tlsOf(settings: Settings, mode: Mode, trust: Trust): ClientSettings {
  const { sslrootcert } = settings;
  const ca = sslrootcert?.value === "system" ? undefined : readPem(sslrootcert);
  return {
    ca,
    verify: trust.insecure ? undefined : verifyOf(settings, mode, Boolean(ca ?? trust.cacert)),
    keyPair: keyPairOf(settings),
    minVersion: oneOf(settings, "ssl_min_protocol_version", VERSIONS),
    maxVersion: oneOf(settings, "ssl_max_protocol_version", VERSIONS),
  };
}

function verifyOf({ sslmode }: Settings, mode: Mode, ownCa: boolean): ClientSettings["verify"] {
  if (ownCa) return mode === "verify-full" ? undefined : "chain";
  // A public CA signs for anyone, so without a CA of one's own the name is checked too.
  return mode === "require" && !sslmode?.inUrl ? "none" : undefined;
}

function keyPairOf({ sslcert, sslkey }: Settings): ClientSettings["keyPair"] {
  if (!sslcert) return undefined;
  const pair = { cert: readPem(sslcert)!, key: readPem(sslkey ?? sslcert)! };
  try {
    createSecureContext(pair);
  } catch (error) {
    throw new Error(`${sslcert.from} needs its key, as PEM with no passphrase (${codeOf(error)})`);
  }
  return () => pair;
}

function readPem(setting: Settings[string]): string | undefined {
  if (!setting) return undefined;
  let text = "";
  try {
    const stats = statSync(setting.value);
    if (stats.isFile() && stats.size <= MOST_FILE_BYTES) text = readFileSync(setting.value, "utf8");
  } catch (error) {
    throw new Error(`the file of ${setting.from} cannot be read (${codeOf(error)})`);
  }
  if (text.includes("-----BEGIN ")) return text;
  throw new Error(`${setting.from} must name a PEM file of at most 4 MiB`);
}

function methodsOf({ require_auth: setting }: Settings): string[] | undefined {
  if (!setting) return undefined;
  const listed = setting.value.split(",");
  const negated = listed.every(method => method.startsWith("!"));
  const names = listed.map(method => method.slice(negated ? 1 : 0));
  if (!names.every(name => METHODS.includes(name)))
    throw new Error(`${setting.from} must list some of ${METHODS.join(", ")}, all or none with !`);
  return METHODS.filter(method => names.includes(method) !== negated);
}

function oneOf<Value extends string>(
  settings: Settings,
  name: string,
  values: Value[],
): Value | undefined {
  const setting = settings[name];
  const found = values.find(value => value.toLowerCase() === setting?.value.toLowerCase());
  if (setting && !found) throw new Error(`${setting.from} must be one of ${values.join(", ")}`);
  return found;
}
