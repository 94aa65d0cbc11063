// Legal inputs with which one namespace could hurt the others, N1 to N8, S1 and S2.
// `scale` multiplies how many objects there are. Their sizes and the requests' shapes stay.
import { once } from "node:events";
import { createServer, type AddressInfo, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { ref, type Api, type KubeObject } from "./api";
import { waitRequest, type WaitRequest } from "./requests";
import { pod } from "./workloads";

export interface Load {
  /** What exists beforehand. The members of a set differ only in their names, of equal length. */
  sets: KubeObject[][];
  requests: WaitRequest[];
  /** Requests over the webhook's limits, as an earlier release could have stored them. */
  stored?: WaitRequest[];
  /** The requests succeed once these exist too. Without them, they never do. */
  missing?: KubeObject[];
}

export type LoadOptions = { scale?: number; timeout?: string };

const TARGETS = 32;
const FAIL_TESTS = 16;
/** 500 KB, which is 667 KB in base64. A Helm release of a large chart is about this size. */
const PAYLOAD = Buffer.alloc(500_000, "payload").toString("base64");

const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));
const scaled = (count: number, scale = 1) => Math.max(1, Math.round(count * scale));
const numbered = (prefix: string, index: number) => `${prefix}-${String(index).padStart(5, "0")}`;

function request(namespace: string, resources: object[], { timeout = "1h" }: LoadOptions) {
  return waitRequest(namespace, { timeout, targets: resources.map(resource => ({ resource })) });
}

/** Objects of a core kind, labelled `set=<set>`. */
function members(kind: string, namespace: string, set: string, count: number, fields: object) {
  return times(count, index => ({
    ...ref("v1", kind, { namespace, name: numbered(set, index), labels: { set } }),
    ...fields,
  }));
}

/** 32 targets of 17 distinct tests. None holds, so each has to be tried on every object. */
function manyTests(set: string, test: (id: string) => string) {
  return times(TARGETS, target => ({
    kind: "ConfigMap",
    selector: { matchLabels: { set } },
    for: `cel=${test(`${target}`)}`,
    failOn: times(FAIL_TESTS, index => `cel=${test(`${target}-${index}`)}`),
  }));
}

/** N1: one 38 KB request of costly tests, over 100 ConfigMaps of 200 keys. */
export function costlyTests(namespace: string, options: LoadOptions = {}): Load {
  const data = Object.fromEntries(times(200, index => [`key-${index}`, `value-${index}`]));
  const test = (id: string) => `self.data.exists(k,[1,2,3].exists(i,k+string(i)=="${id}"))`;
  return {
    sets: [members("ConfigMap", namespace, "keys", scaled(100, options.scale), { data })],
    requests: [request(namespace, manyTests("keys", test), options)],
  };
}

/** N2: 544 trivial tests over 1,000 objects, and ten stored requests of 449 KB. */
export function trivialTests(namespace: string, options: LoadOptions = {}): Load {
  const trivial = (id: string) => `metadata.name == "${id}"`;
  const long = (copy: number) => (id: string) =>
    times(24, term => trivial(`${copy}-${id}-${term}z`)).join(" || ");
  return {
    sets: [
      members("ConfigMap", namespace, "many", scaled(1000, options.scale), {}),
      members("ConfigMap", namespace, "lone", 1, {}),
    ],
    requests: [request(namespace, manyTests("many", trivial), options)],
    stored: times(scaled(10, options.scale), copy =>
      request(namespace, manyTests("lone", long(copy)), options),
    ),
  };
}

/** One request whose `count` selectors all match all of `objects`. The last object is held back. */
function selecting(objects: KubeObject[], count: number, goal: string, options: LoadOptions): Load {
  const [{ kind, metadata }] = objects;
  const resources = times(count, index => ({
    kind,
    selector: {
      matchLabels: { set: metadata.labels.set },
      matchExpressions: [{ key: `skip-${index}`, operator: "DoesNotExist" }],
    },
    minCount: objects.length,
    for: goal,
  }));
  return {
    sets: [objects.slice(0, -1)],
    requests: [request(metadata.namespace, resources, options)],
    missing: objects.slice(-1),
  };
}

/** N3: 32 overlapping selectors over 40 Secrets of 500 KB. The test reads the large field. */
export function overlappingSecrets(namespace: string, options: LoadOptions = {}): Load {
  const count = scaled(40, options.scale) + 1;
  const secrets = members("Secret", namespace, "large", count, { data: { payload: PAYLOAD } });
  return selecting(secrets, TARGETS, "jsonpath={.data.payload}", options);
}

/** N3: 13 overlapping selectors over 3,000 pods of 8 KB, which no scheduler takes. */
export function overlappingPods(namespace: string, options: LoadOptions = {}): Load {
  const env = times(40, index => ({
    name: `SETTING_${index}`,
    value: `${index}`.padEnd(165, "x"),
  }));
  const containers = [{ name: "app", image: "simulated/ready", env }];
  const { spec } = pod(namespace, "", { podSpec: { containers, schedulerName: "nobody" } });
  const pods = members("Pod", namespace, "wide", scaled(3000, options.scale) + 1, { spec });
  return selecting(pods, 13, "jsonpath={.spec.containers[0].name}=app", options);
}

/** N4: nine names beside 400 unrelated ConfigMaps of 667 KB. */
export function nineNames(namespace: string, options: LoadOptions = {}): Load {
  const named = members("ConfigMap", namespace, "named", 9, { data: { state: "up" } });
  const names = named.map(({ metadata }) => metadata.name);
  const resource = { kind: "ConfigMap", names, for: "jsonpath={.data.state}=up" };
  const count = scaled(400, options.scale);
  const unrelated = members("ConfigMap", namespace, "other", count, { data: { state: PAYLOAD } });
  return {
    sets: [named.slice(0, -1), unrelated],
    requests: [request(namespace, [resource], options)],
    missing: named.slice(-1),
  };
}

/** N5: one selector over 300 Secrets of Helm's size. The test reads a label. */
export function helmReleases(namespace: string, options: LoadOptions = {}): Load {
  const fields = { type: "helm.sh/release.v1", data: { release: PAYLOAD } };
  const secrets = members("Secret", namespace, "helm", scaled(300, options.scale) + 1, fields);
  return selecting(secrets, 1, "jsonpath={.metadata.labels.set}=helm", options);
}

/** N6: a Continuous request whose target is met, until `flap` flips it 600 times in 12 s. */
export function flapping(namespace: string, { scale, timeout = "1h" }: LoadOptions = {}) {
  const [target] = members("ConfigMap", namespace, "flag", 1, { data: { state: "up" } });
  const { name } = target.metadata;
  const resource = { kind: "ConfigMap", name, for: "jsonpath={.data.state}=up" };
  return {
    sets: [[target]],
    requests: [waitRequest(namespace, { mode: "Continuous", timeout, targets: [{ resource }] })],
    /** It leaves the target met. */
    async flap(api: Api) {
      const began = performance.now();
      for (let flip = 0; flip < 2 * scaled(300, scale); flip++) {
        await sleep(Math.max(0, began + flip * 20 - performance.now()));
        await api.patch(target, { data: { state: flip % 2 ? "up" : "down" } });
      }
    },
  };
}

/** N7: a selector of 25,000 values. The request is 1.55 MB, and etcd takes 1.57. */
export function hugeSelector(namespace: string, options: LoadOptions = {}): WaitRequest {
  const values = times(scaled(25_000, options.scale), index => `${index}`.padEnd(59, "x"));
  const selector = { matchExpressions: [{ key: "set", operator: "In", values }] };
  return request(namespace, [{ kind: "ConfigMap", selector }], options);
}

/** N8: 300 probes of a server at `address` that never answers. */
export function hangingProbes(namespace: string, address: string, options: LoadOptions = {}): Load {
  const { scale, timeout = "1h" } = options;
  const probes = (copy: number) =>
    times(30, index => ({ http: { url: `http://${address}/${copy}/${index}` } }));
  return {
    sets: [],
    requests: times(scaled(10, scale), copy =>
      waitRequest(namespace, { timeout, targets: probes(copy) }),
    ),
  };
}

/**
 * S1: 120 pods with 10,000 of our scheduling gates each, and no request. The chart's policy refuses
 * such a pod, so create them where it is not installed.
 */
export function manyGates(namespace: string, options: LoadOptions = {}): Load {
  const schedulingGates = times(10_000, index => ({ name: numbered("waitrequest.dev/g", index) }));
  const { spec } = pod(namespace, "", { podSpec: { schedulingGates } });
  return {
    sets: [members("Pod", namespace, "gated", scaled(120, options.scale), { spec })],
    requests: [],
  };
}

const CHUNKED = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";
/** By path: how a reply starts, and what it then repeats. */
const ENDLESS = {
  chunks: [CHUNKED, "1\r\nx\r\n"],
  hints: ["", "HTTP/1.1 103 Early Hints\r\n\r\n"],
  extensions: [CHUNKED, `1;${"x".repeat(8_000)}\r\nx\r\n`],
  blanks: ["", "\r\n"],
};

/** Writes `piece` as fast as the other side takes it, until that hangs up. */
export function flood(socket: Socket, piece: string | Buffer): void {
  const block = Buffer.alloc(piece.length * Math.ceil(65_536 / piece.length), piece);
  const more = () => socket.write(block, error => error || setImmediate(more));
  more();
}

/** A loopback server for S2. Its replies never end: see `ENDLESS` for the paths. */
export async function endlessServer() {
  const sockets = new Set<Socket>();
  const server = createServer(socket => {
    sockets.add(socket.on("error", () => {}).on("close", () => sockets.delete(socket)));
    socket.once("data", call => {
      const [start, piece] = ENDLESS[/ \/(\w+)/.exec(String(call))?.[1]] ?? ENDLESS.chunks;
      socket.write(start);
      flood(socket, piece);
    });
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return {
    address: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

/** S2: 256 probes of the `endlessServer` at `address`. They get one-byte chunks, or 103 replies. */
export function endlessReplies(
  namespace: string,
  address: string,
  { scale, timeout = "1h", of }: LoadOptions & { of?: keyof typeof ENDLESS } = {},
): Load {
  const probes = (copy: number) =>
    times(TARGETS, index => ({
      http: {
        url: `http://${address}/${of ?? (index % 2 ? "hints" : "chunks")}/${copy}/${index}`,
        bodyContains: "ready",
      },
    }));
  return {
    sets: [],
    requests: times(scaled(8, scale), copy =>
      waitRequest(namespace, { timeout, targets: probes(copy) }),
    ),
  };
}

/** Creates the objects, a few at a time, and returns them in order. */
export async function createAll<T extends KubeObject>(api: Api, objects: T[]): Promise<T[]> {
  const created: T[] = [];
  for (let at = 0; at < objects.length; at += 8) {
    created.push(...(await Promise.all(objects.slice(at, at + 8).map(each => create(api, each)))));
  }
  return created;
}

/** On a busy machine, the webhook asks the author of a heavy request to try again. */
async function create<T extends KubeObject>(api: Api, object: T, tries = 8): Promise<T> {
  try {
    return await api.create(object);
  } catch (error) {
    if (tries === 1 || !/try again/.test(error.message)) throw error;
    return create(api, object, tries - 1);
  }
}

/** Whether every target has been looked at and judged, whatever came of it. */
export function judged({ targets = [] }: WaitRequest["status"]): boolean {
  return targets.length > 0 && targets.every(({ reason }) => !/Looking|Throttled/.test(reason));
}
