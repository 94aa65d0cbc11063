import { once } from "node:events";
import { isIP, type Socket } from "node:net";
import { connect, createSecureContext, type ConnectionOptions, type TLSSocket } from "node:tls";
import * as z from "zod";
import type { Permission } from "../../../kube/access-review";
import { anyAnchorOf } from "../../../kube/credentials";
import { LookError } from "../../../kube/errors";
import type { FieldError, LookScope, Scope } from "../../target";
import { mayRead } from "../access";
import { problemIf, subdomainName } from "../fields";
import type { ReferenceKind, References } from "../references";
import { canonicalAddress } from "./address-rule";
import { codeOf, failureOf } from "./failures";
import { plainName } from "./names";

const CERTIFICATE = /-----BEGIN CERTIFICATE-----[A-Za-z0-9+/=\s]+-----END CERTIFICATE-----/g;

/** `tlsProblems` checks how they combine: a CEL rule here would run on every status write. */
export const tlsFields = {
  tls: z.boolean().optional().describe("Use TLS. Default: false."),
  caConfigMap: subdomainName
    .optional()
    .describe("A ConfigMap in the request's namespace with the only PEM certificates to trust."),
  caSecret: subdomainName.optional().describe("As caConfigMap, but a Secret."),
  serverName: z
    .string()
    .max(254)
    .regex(/^[-A-Za-z0-9_.:]+$/)
    .optional()
    .describe("The name that the certificate must have. Default: the host."),
  clientCertSecret: subdomainName
    .optional()
    .describe("A Secret with the tls.crt and tls.key to present."),
  insecureSkipVerify: z
    .boolean()
    .optional()
    .describe("Accept any certificate. Not with a credential."),
};

export type TlsSpec = z.infer<z.ZodObject<typeof tlsFields>> & {
  /** PEM, from the command line. No file can set it. */
  ca?: string;
};

/** `ca` replaces the default trust store. */
export type TlsOptions = Pick<
  ConnectionOptions,
  "ca" | "cert" | "key" | "servername" | "rejectUnauthorized" | "ALPNProtocols"
>;

/**
 * `credentialFields` names the fields of `spec` that hold a credential when they are set.
 * `needs` is how the author turns TLS on.
 */
export function tlsProblems<Spec extends TlsSpec>(
  spec: Spec,
  credentialFields: readonly (keyof Spec & string)[] = [],
  needs = "tls: true",
): FieldError[] {
  if (!spec.tls) {
    return (Object.keys(tlsFields) as (keyof TlsSpec)[]).flatMap(field =>
      problemIf(spec[field], field, `has no effect without ${needs}; set that, or remove it`),
    );
  }
  const credential = [...credentialFields, "clientCertSecret" as const].find(field => spec[field]);
  const ca = (["caConfigMap", "caSecret"] as const).filter(field => spec[field]);
  return [
    ...problemIf(ca.length > 1, "caSecret", "cannot be set with caConfigMap; keep one"),
    ...problemIf(
      spec.insecureSkipVerify && credential,
      "insecureSkipVerify",
      `would hand the credential in ${credential} to any server; use caConfigMap or caSecret, and serverName`,
    ),
    ...problemIf(
      spec.insecureSkipVerify && !credential && ca[0],
      "insecureSkipVerify",
      `would ignore ${ca[0]}; keep one`,
    ),
  ];
}

export function tlsReads(spec: TlsSpec, scope: Pick<Scope, "namespace">): Permission[] {
  const secrets = new Set([spec.caSecret, spec.clientCertSecret]);
  return [
    ...mayRead(scope, "configmaps", spec.caConfigMap),
    ...[...secrets].flatMap(name => mayRead(scope, "secrets", name)),
  ];
}

/** Undefined without `tls`. */
export async function readTls(
  spec: TlsSpec,
  { references }: Pick<LookScope, "references">,
): Promise<TlsOptions | undefined> {
  if (!spec.tls) return undefined;
  const { ca, caConfigMap, caSecret, clientCertSecret } = spec;
  return {
    ...(ca && { ca }),
    ...(caConfigMap && { ca: await certificates("ConfigMap", caConfigMap, references) }),
    ...(caSecret && { ca: await certificates("Secret", caSecret, references) }),
    ...(clientCertSecret && (await keyPair(clientCertSecret, references))),
    servername: spec.serverName,
    rejectUnauthorized: !spec.insecureSkipVerify,
  };
}

/** Certificates alone: a Secret from cert-manager holds a private key beside them. */
async function certificates(
  kind: ReferenceKind,
  name: string,
  references: References,
): Promise<string> {
  const pem = [...(await references.read(kind, name)).values()]
    .flatMap(value => value.toString().match(CERTIFICATE) ?? [])
    .join("\n");
  if (!pem) throw new LookError(`Bad${kind}`, `${kind} ${name} holds no PEM certificate`);
  return pem;
}

async function keyPair(name: string, references: References): Promise<TlsOptions> {
  const data = await references.read("Secret", name);
  const [cert, key] = [data.get("tls.crt"), data.get("tls.key")];
  if (!cert?.length || !key?.length) {
    throw new LookError("BadSecret", `Secret ${name} needs the keys tls.crt and tls.key`);
  }
  try {
    createSecureContext({ cert, key });
  } catch (error) {
    throw new LookError(
      "BadSecret",
      `Secret ${name}: tls.crt and tls.key are not a PEM key pair (${codeOf(error)})`,
    );
  }
  return { cert, key };
}

/**
 * Starts TLS on an open socket to `host`. Closing `socket` closes the result too. Throws only
 * LookError.
 */
export async function upgradeToTls(
  socket: Socket,
  host: string,
  options: TlsOptions,
): Promise<TLSSocket> {
  const wanted = options.servername ?? host;
  const name = canonicalAddress(wanted) ?? plainName(wanted);
  try {
    const secured = connect({
      ...options,
      ...anyAnchorOf(options.ca),
      socket,
      host: name,
      // RFC 6066 allows no address here. The certificate is then checked against `host`.
      servername: isIP(name) ? undefined : name,
    });
    // An error that comes between two users of the socket must not end the process.
    secured.on("error", () => undefined);
    await once(secured, "secureConnect");
    return secured;
  } catch (error) {
    throw failureOf(error, "TLSFailed", "the TLS handshake failed");
  }
}
