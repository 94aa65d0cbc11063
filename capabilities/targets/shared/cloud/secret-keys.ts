import { createHash } from "node:crypto";
import { LookError } from "../../../kube/errors";
import type { LookScope } from "../../target";

export type SecretKeys<Required extends string, Optional extends string> = Record<
  Required,
  string
> &
  Partial<Record<Optional, string>>;

/**
 * Reads these keys and no others. A missing required key is an error: it never falls back on the
 * operator's own identity.
 */
export async function readSecretKeys<Required extends string, Optional extends string>(
  { references }: LookScope,
  secret: string,
  keys: { required: readonly Required[]; optional: readonly Optional[] },
): Promise<SecretKeys<Required, Optional>> {
  const data = await references.read("Secret", secret);
  // A value made with `echo` or from a file ends in a newline.
  const entries = [...keys.required, ...keys.optional]
    .map(key => [key, data.get(key)?.toString().trim()])
    .filter(([, value]) => value);
  const values = Object.fromEntries(entries) as SecretKeys<Required, Optional>;
  const missing = keys.required.filter(key => !values[key]);
  if (missing.length === 0) return values;
  throw new LookError("IncompleteSecret", `Secret ${secret} lacks ${missing.join(" and ")}`);
}

/** Tells credentials apart without holding on to them. Undefined is the operator's own identity. */
export function fingerprint(keys: object | undefined): string {
  return keys ? createHash("sha256").update(JSON.stringify(keys)).digest("hex") : "own";
}
