// PostgreSQL and MySQL agree on TLS after a first exchange, on the same port.
import type { Socket } from "node:net";
import type { ConnectionOptions, TLSSocket } from "node:tls";
import { LookError } from "../../../kube/errors";
import type { LookScope } from "../../target";
import { readTls, upgradeToTls, type TlsSpec } from "../network/tls";

/** What the command line takes from a URL or from the variables of the server's own client. */
export interface ClientSettings extends Pick<ConnectionOptions, "minVersion" | "maxVersion"> {
  /** Default: `full` with `tls: true`, otherwise `none`. */
  verify?: "none" | "chain";
  /** PEM. */
  ca?: string;
  /** A function, so that no output can hold the key. */
  keyPair?: () => { cert: string; key: string };
  /** PostgreSQL's ways to log in that are allowed, by the names of libpq's require_auth. */
  methods?: string[];
  channelBinding?: true;
}

export interface Encryption {
  /** Otherwise it is used where the server offers it. */
  required: boolean;
  /** The server proves who it is, so it may be told the password. */
  verified: boolean;
  upgrade(socket: Socket): Promise<TLSSocket>;
}

/** Undefined with `tls: false`. */
export async function readEncryption(
  spec: TlsSpec & { client?: ClientSettings },
  host: string,
  scope: LookScope,
): Promise<Encryption | undefined> {
  if (spec.tls === false) return undefined;
  const required = spec.tls === true;
  const options = {
    rejectUnauthorized: false,
    ...(await readTls(spec, scope)),
    ...optionsOf(spec.client ?? {}),
  };
  return {
    required,
    verified: options.rejectUnauthorized,
    upgrade: socket =>
      upgradeToTls(socket, host, options).catch((error: LookError) => {
        if (required || options.rejectUnauthorized || error.reason !== "TLSFailed") throw error;
        throw new LookError(error.reason, `${error.message}; to go without, set ${PLAIN_TEXT}`);
      }),
  };
}

export const PLAIN_TEXT = "tls: false (in a URL, sslmode=disable)";
export const VERIFIED = "tls: true (in a URL, sslmode=verify-full)";

export function wantsClearText(): LookError {
  return new LookError(
    "LoginUnsupported",
    `the server wants the password in clear text, and has not proved who it is; set ${VERIFIED}`,
  );
}

function optionsOf({
  verify,
  ca,
  keyPair,
  minVersion,
  maxVersion,
}: ClientSettings): ConnectionOptions {
  return {
    ...(ca && { ca }),
    ...keyPair?.(),
    ...(verify && { rejectUnauthorized: verify === "chain", checkServerIdentity: () => undefined }),
    minVersion,
    maxVersion,
  };
}
