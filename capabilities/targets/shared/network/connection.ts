import { connect, type Socket } from "node:net";
import { LookError } from "../../../kube/errors";
import { canonicalAddress, forbiddenKind } from "./address-rule";
import { failureOf, NotThere, untilAborted } from "./failures";
import { countHeld, MOST_BYTES, mustGiveWay, replyTooLarge } from "./reply-limits";
import { resolve } from "./resolve";
import { upgradeToTls, type TlsOptions } from "./tls";

/** An address that stays silent this long gets company from the next one (RFC 8305). */
const HEAD_START = 250;
const MOST_ADDRESSES = 32;
/** TLS takes in messages of its own without end, and reports none. Only the socket's count shows them. */
const RAW = { mostBytes: 4 * MOST_BYTES, checkEvery: 50 };

export interface NetworkScope {
  namespace: string;
  allowLoopback: boolean;
  signal: AbortSignal;
}

export interface Endpoint {
  /** A name, or an IP address without brackets. */
  host: string;
  port: number;
  tls?: TlsOptions;
}

export function hostOf(url: URL): string {
  return url.hostname.replace(/^\[|\]$/g, "");
}

/** Lends `use` a socket that passed the address rule, then closes it. Throws only LookError. */
export async function withConnection<T>(
  endpoint: Endpoint,
  scope: NetworkScope,
  use: (socket: Socket) => Promise<T>,
): Promise<T> {
  const { signal } = scope;
  const { host, tls } = endpoint;
  const addresses = await permittedAddresses(host, scope);
  const dialler = new Dialler(endpoint.port, scope.namespace);
  try {
    const plain = await untilAborted(signal, () => dialler.first(addresses));
    const talk = async (): Promise<T> =>
      use(tls ? dialler.hold(await upgradeToTls(plain, host, tls)) : plain);
    return await untilAborted(signal, () => Promise.race([talk(), dialler.flooded(plain)]));
  } catch (error) {
    throw failureOf(error);
  } finally {
    dialler.close();
  }
}

/** As `withConnection`, for a caller that bounds the replies itself. Closing `plain` closes both. */
export async function openConnection(
  { host, port, tls }: Required<Endpoint>,
  scope: NetworkScope,
): Promise<{ plain: Socket; socket: Socket }> {
  const addresses = await permittedAddresses(host, scope);
  const dialler = new Dialler(port, scope.namespace);
  try {
    const plain = await untilAborted(scope.signal, () => dialler.first(addresses));
    const secured = (): Promise<Socket> =>
      Promise.race([upgradeToTls(plain, host, tls), dialler.flooded(plain)]);
    const socket = await untilAborted(scope.signal, secured);
    dialler.close(plain);
    return { plain: plain.setNoDelay(), socket };
  } catch (error) {
    dialler.close();
    throw failureOf(error);
  }
}

async function permittedAddresses(host: string, scope: NetworkScope): Promise<string[]> {
  const literal = canonicalAddress(host);
  const found = literal ? [literal] : await resolve(host, undefined, scope);
  if (found.length === 0) throw new NotThere("NameNotFound", "the name does not resolve");
  const kinds = found.map(address => forbiddenKind(address, scope.allowLoopback));
  const permitted = found.filter((_, index) => !kinds[index]);
  if (permitted.length > 0) return permitted.slice(0, MOST_ADDRESSES);
  throw new LookError("AddressRefused", `the operator does not dial ${kinds.sort()[0]}`);
}

/** Owns every socket of one call. */
class Dialler {
  readonly #port: number;
  readonly #namespace: string;
  readonly #sockets: Socket[] = [];
  #waiting: string[] = [];
  #timer?: NodeJS.Timeout;
  #counted = 0;

  constructor(port: number, namespace: string) {
    this.#port = port;
    this.#namespace = namespace;
  }

  /** The first address to connect wins. */
  first(addresses: string[]): Promise<Socket> {
    return new Promise((resolve, reject) => {
      this.#waiting = [...addresses];
      const failures: LookError[] = [];
      const fail = (error: Error): void => {
        failures.push(failureOf(error));
        if (failures.length < addresses.length) next();
        else reject(mostTelling(failures));
      };
      const next = (): void => {
        clearTimeout(this.#timer);
        const host = this.#waiting.shift();
        if (host === undefined) return;
        const socket = this.hold(connect({ host, port: this.#port }));
        socket.once("error", fail).once("connect", () => {
          socket.off("error", fail);
          this.close(socket);
          resolve(socket);
        });
        this.#timer = setTimeout(next, HEAD_START);
      };
      next();
    });
  }

  /** Rejects if the socket reads too much before `close`. */
  flooded(socket: Socket): Promise<never> {
    return new Promise((_, reject) => {
      this.#timer = setInterval(() => {
        if (socket.bytesRead > RAW.mostBytes) reject(replyTooLarge("4 MiB on the wire"));
        this.#count(socket.bytesRead);
        if (!mustGiveWay(this.#namespace, socket.bytesRead)) return;
        reject(replyTooLarge("128 MiB for all replies that are being read at once"));
        this.close();
      }, RAW.checkEvery);
    });
  }

  hold(socket: Socket): Socket {
    // An error that comes between two users of the socket must not end the process.
    this.#sockets.unshift(socket.on("error", () => undefined));
    return socket;
  }

  close(except?: Socket): void {
    this.#waiting = [];
    clearTimeout(this.#timer);
    this.#count(0);
    for (const socket of this.#sockets) if (socket !== except) socket.destroy();
  }

  #count(bytes: number): void {
    countHeld(this.#namespace, bytes - this.#counted);
    this.#counted = bytes;
  }
}

/** The same choice in whatever order they came, so that the message stays steady. */
function mostTelling(failures: LookError[]): LookError | undefined {
  const rank = (failure: LookError): string =>
    `${failure instanceof NotThere ? 0 : 1}${failure.message}`;
  return failures.sort((a, b) => rank(a).localeCompare(rank(b)))[0];
}
