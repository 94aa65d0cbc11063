import * as z from "zod";
import type { Permission } from "../../../kube/access-review";
import { LookError } from "../../../kube/errors";
import type { AccessScope, FieldError, LookScope } from "../../target";
import { mayRead } from "../access";
import { problemIf, subdomainName } from "../fields";
import { addressProblems } from "../network/address";
import { tlsProblems, tlsReads, type TlsSpec } from "../network/tls";
import type { References } from "../references";
import { tryLogin } from "../refused-logins";

export const secretKey = z.object({
  secret: subdomainName.describe("A Secret in the request's namespace."),
  key: z.string().min(1).max(253).describe("The key whose value is used, byte for byte."),
});

type SecretKey = z.infer<typeof secretKey>;

export const nameField = z.string().min(1).max(128);
export const userFromField = secretKey.optional().describe("The user, from a Secret's key.");
export const passwordFromField = secretKey
  .optional()
  .describe("The password, from a key of a Secret in the request's namespace.");

/** What only a wait in the caller's own process can ask for. */
export interface LocalFields {
  /** A function, so that no file can set it and no output can hold it. */
  password?: () => string;
}

export interface LoginSpec extends TlsSpec, LocalFields {
  address: string;
  user?: string;
  userFrom?: SecretKey;
  passwordFrom?: SecretKey;
}

export interface Login {
  user?: string;
  password?: string;
}

/** A NUL ends a field in a login message, and what follows would be read as the next one. */
export function nulProblems(field: string, text: string | undefined): FieldError[] {
  return problemIf(text?.includes("\0"), field, "must not hold a NUL character");
}

export function loginProblems(spec: LoginSpec): FieldError[] {
  return [
    ...addressProblems(spec),
    ...nulProblems("user", spec.user),
    ...problemIf(spec.user && spec.userFrom, "userFrom", "cannot be set with user; keep one"),
    ...tlsProblems(spec, ["passwordFrom", "userFrom"]),
  ];
}

export function loginReads(spec: LoginSpec, scope: AccessScope): Permission[] {
  const secrets = new Set([spec.userFrom?.secret, spec.passwordFrom?.secret]);
  return [
    ...[...secrets].flatMap(name => mayRead(scope, "secrets", name)),
    ...tlsReads(spec, scope),
  ];
}

/** Lends `use` the login, unless the server has just refused it. */
export async function withLogin<T>(
  spec: LoginSpec,
  scope: LookScope,
  use: (login: Login) => Promise<T>,
): Promise<T> {
  const login = await readLogin(spec, scope.references);
  if (!login.user && !login.password) return use(login);
  // An account can demand TLS or a certificate, so with those it is another login.
  const identity = [spec.address, login, spec.tls, spec.clientCertSecret];
  return tryLogin(identity, scope, () => use(login));
}

async function readLogin(spec: LoginSpec, references: References): Promise<Login> {
  const { userFrom, passwordFrom } = spec;
  return {
    user: userFrom ? await readKey(userFrom, references) : spec.user,
    password: passwordFrom ? await readKey(passwordFrom, references) : spec.password?.(),
  };
}

export async function readKey({ secret, key }: SecretKey, references: References): Promise<string> {
  const value = (await references.read("Secret", secret)).get(key)?.toString();
  if (value === undefined) throw new LookError("BadSecret", `Secret ${secret} has no key ${key}`);
  if (value === "" || value.includes("\0")) {
    throw new LookError("BadSecret", `Secret ${secret}: key ${key} is empty or holds a NUL`);
  }
  return value;
}
