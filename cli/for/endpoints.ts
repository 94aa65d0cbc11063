import { quote } from "../../capabilities/base/text";
import { databaseTarget, type Surroundings } from "./database-url";

type Target = Record<string, object>;

const SCHEME = /^([a-z][a-z0-9+.-]*):\/\//i;

/** From what follows `scheme://`, and from the whole URL. */
const SCHEMES: Record<string, (rest: string, url: string, around: Surroundings) => Target> = {
  http: (_, url) => ({ http: { url } }),
  https: (_, url) => ({ http: { url } }),
  tcp: rest => ({ tcp: { address: rest.replace(/\/$/, "") } }),
  tls: rest => ({ tcp: { address: rest.replace(/\/$/, ""), tls: true } }),
  dns: rest => ({ dns: { name: rest.replace(/\/$/, "") } }),
  postgres: (_, url, around) => databaseTarget("postgres", url, around),
  postgresql: (_, url, around) => databaseTarget("postgres", url, around),
  mysql: (_, url, around) => databaseTarget("mysql", url, around),
  redis: (_, url, around) => databaseTarget("redis", url, around),
  rediss: (_, url, around) => databaseTarget("redis", url, around),
  grpc: rest => ({ grpc: grpcSpec(rest) }),
  grpcs: rest => ({ grpc: { ...grpcSpec(rest), tls: true } }),
};

function grpcSpec(rest: string): object {
  const [address, ...path] = rest.split("/");
  const service = path.join("/");
  return { address, ...(service && { service }) };
}

export function isEndpoint(word: string): boolean {
  return SCHEME.test(word);
}

/** The target that a URL stands for, not yet checked. */
export function endpointTarget(url: string, around: Surroundings): Target {
  const [opening = "", scheme = ""] = SCHEME.exec(url) ?? [];
  const known = Object.keys(SCHEMES);
  if (!known.includes(scheme.toLowerCase())) {
    throw new Error(`${quote(opening)} is not a known scheme: use ${known.join(", ")}`);
  }
  return SCHEMES[scheme.toLowerCase()]!(url.slice(opening.length), url, around);
}
