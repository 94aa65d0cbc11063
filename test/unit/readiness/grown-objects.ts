// Objects that grow a random value wherever they are read. So they come to hold whatever a rule
// looks at, with no list of fields that could fall behind the rules.

const WORDS = {
  type: `Ready PodScheduled Progressing ReplicaFailure Complete Failed FailureTarget Established
    NetworkUnavailable OnDelete ExternalName object kubernetes.io/service-account-token`,
  status: "True True False",
  reason: `CrashLoopBackOff ImagePullBackOff ProgressDeadlineExceeded ReadinessGatesNotReady
    ContainerCreating`,
  phase: "Running Pending Succeeded Failed",
  kind: "Pod StatefulSet ReplicaSet Deployment",
  apiVersion: "apps/v1",
  restartPolicy: "Never Always",
  podManagementPolicy: "Parallel OrderedReady",
  operator: "In Exists",
  name: "x-1 x-1 v1 waitrequest.dev/gate",
  uid: "x x x y",
};
const MESSAGES = ["Readiness", "Liveness", "Startup"].map(probe => `${probe} probe failed: output`);
/** An API server serves these only as whole numbers. */
const COUNT =
  /[gG]eneration$|^(replicas|completions|partition|number.*|.*(Replicas|Scheduled|Healthy))$/;
const SCALARS = [0, 0, 1, 1, 2, "1", "2", "true", "true", true, true, false];

export class Grower {
  /** The keys whose values something has looked into, and how. */
  readonly #shapes = new Map<string, "record" | "list">();

  constructor(private seed: number) {}

  pick<T>(options: readonly T[]): T {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0;
    return options[Math.floor((this.seed / 2 ** 32) * options.length)];
  }

  /** `JSON.stringify` gives what has grown so far. */
  object(qualified: string) {
    const [kind, ...group] = qualified.split(".");
    const apiVersion = group.length > 0 ? `${group.join(".")}/v1` : "v1";
    const deletionTimestamp = this.pick([...Array(9), "2030-01-01T00:00:00Z"]);
    const metadata = { name: "x-1", namespace: "n", uid: "x", deletionTimestamp };
    const onlyOnPods = kind === "Pod" ? {} : { containers: undefined, initContainers: undefined };
    const parts = {
      metadata: this.#record("metadata", metadata),
      spec: this.#record("spec", onlyOnPods),
    };
    return this.#record("", { apiVersion, kind, ...parts });
  }

  #record(path: string, fields = {}) {
    const grow = key => {
      if (typeof key !== "string" || key in fields || key === "toJSON") return;
      this.#shapes.set(path, "record");
      fields[key] = this.#value(`${path.split("/").at(-1)}/${key}`, key);
    };
    return new Proxy(fields, {
      get: (_, key) => (grow(key), fields[key]),
      getOwnPropertyDescriptor: (_, key) => (
        grow(key),
        Object.getOwnPropertyDescriptor(fields, key)
      ),
    });
  }

  #list(path: string) {
    const items = this.pick([[1], [1], [1, 2]]).map(() =>
      this.#record(`[]/${path.split("/")[1]}[]`),
    );
    return new Proxy(items, {
      get: (_, key) => {
        if (["map", "flatMap", "filter", "find", "some", "every"].includes(String(key)))
          this.#shapes.set(path, "list");
        return items[key];
      },
    });
  }

  #value(path: string, key: string) {
    if (this.pick([true, ...Array(7)])) return undefined;
    if (COUNT.test(key) && !/[-.]/.test(key)) return this.pick([0, 1, 1, 1, 2]);
    // An API server serves these only as text.
    if (path.startsWith("data/")) return this.pick(["", "text"]);
    const shape = this.#shapes.get(path) ?? this.pick(["record", "list", ...Array(14)]);
    if (shape === "record") return this.#record(path);
    if (shape === "list") return this.#list(path);
    if (key === "message") return this.pick(MESSAGES);
    return this.pick(Object.hasOwn(WORDS, key) ? WORDS[key].split(/\s+/) : SCALARS);
  }
}
