// Deadlines and spans hold, whatever the wall clock, the API server or a Retry-After says.
import { afterAll, describe, expect, test } from "vitest";
import {
  awaitMessage,
  awaitStatus,
  eventually,
  privateCluster,
  ref,
  startOperator,
  type KubeObject,
  type Observed,
} from "../../harness";
import { refusal, reply, startEks, type Script } from "../../harness/eks";
import { faultScene, troubledOperators } from "../../harness/faults";
import { httpServer, stopServers, tcpServer } from "../../unit/targets/network/servers";

const [cluster, eks] = await Promise.all([privateCluster(), startEks()]);
afterAll(eks.stop);
afterAll(stopServers);
const { api } = cluster;
const { shard } = await troubledOperators(cluster, ["throttled", "slow", "forward", "back"]);

const verdictOf = async (request: KubeObject) =>
  (await awaitStatus(api, request, ({ phase }) => phase !== "Waiting", { wanted: "a verdict" }))
    .status;

describe.concurrent("when the wall clock steps", () => {
  const TEN_MINUTES = 600_000;

  async function steppable(name: string, by: number) {
    const preload = new URL("../../harness/stepped-clock.mjs", import.meta.url);
    const env = { NODE_OPTIONS: `--import=${preload}`, CLOCK_STEP: String(by) };
    const operator = await startOperator(cluster, { args: ["--shard", name], env });
    const scene = await faultScene(cluster, name);
    const lease = ref("coordination.k8s.io/v1", "Lease", {
      namespace: "pepr-system",
      name: `waitrequest-shard-${name}`,
    });
    return {
      ...scene,
      async stabilizing(stableFor: string) {
        await scene.meet("stable");
        const request = await scene.submit("stable", { stableFor, timeout: "1h" });
        return awaitStatus(api, request, status => status.targets?.[0]?.reason === "Stabilizing");
      },
      /** Returns once the operator has renewed its Lease with the new time. */
      async step() {
        process.kill(operator.pid, "SIGUSR2");
        await eventually(async () => {
          const ahead = Date.parse((await api.get(lease)).spec.renewTime) - Date.now();
          return Math.abs(ahead - by) < TEN_MINUTES / 2;
        });
      },
    };
  }

  test("E11: forward, neither stableFor nor a timeout is cut short", async () => {
    const rig = await steppable("forward", TEN_MINUTES);
    const { request: open } = await rig.begin("open", { timeout: "5m" });
    const requests = [await rig.stabilizing("5m"), open];
    await rig.step();
    // Any change makes the operator consider a request, long before its timer would.
    for (const each of requests) await api.patch(each, { metadata: { annotations: { a: "b" } } });
    await rig.outlast();
    const after = (await Promise.all(requests.map(each => api.get(each)))) as Observed[];
    expect(after.map(({ status }) => status.phase)).toEqual(["Waiting", "Waiting"]);
  });

  test("E11: back, neither stableFor nor a timeout is drawn out", async () => {
    const rig = await steppable("back", -TEN_MINUTES);
    const [stable, { request: open }] = await Promise.all([
      rig.stabilizing("8s"),
      rig.begin("open", { timeout: "8s" }),
    ]);
    await rig.step();
    await eventually(async () => {
      const after = await Promise.all([stable, open].map(each => api.get(each)));
      expect(after.map(({ status }) => status.phase)).toEqual(["Succeeded", "TimedOut"]);
    });
  });
});

describe.concurrent("at the deadline", () => {
  test("E10: a target in error times out though one kind of list is throttled", async () => {
    const { proxy, namespace, submit } = await shard("throttled");
    proxy.answer({ path: `${namespace}/configmaps` }, 500);
    proxy.answer(
      ({ path, query }) => path.endsWith("/waitrequests") && query.get("limit") === "1",
      429,
    );
    const request = await submit("blind", { timeout: "8s" });
    await awaitMessage(api, request, "500");
    const { phase, message, deadline, completionTime } = await verdictOf(request);
    expect({ phase, message }).toEqual({
      phase: "TimedOut",
      message: expect.stringContaining("500"),
    });
    expect(Date.parse(completionTime!) - Date.parse(deadline!)).toBeLessThanOrEqual(5_000);
  });

  test("S4: a probe or a list that hangs times out promptly while replies take 1.5 s", async () => {
    const { proxy, namespace, submit } = await shard("slow");
    const { address } = await tcpServer();
    proxy.hold({ path: `${namespace}/configmaps` });
    proxy.slow(({ path, watch }) => !watch && !path.includes("/leases"), 1_500);
    const requests = await Promise.all([
      submit("blind", { timeout: "4s" }),
      submit("deaf", { timeout: "4s", targets: [{ http: { url: `http://${address}` } }] }),
    ]);
    for (const request of requests) {
      const { phase, deadline, completionTime } = await verdictOf(request);
      expect(phase).toBe("TimedOut");
      // Two dry runs and the verdict are the slow writes. A repeated look would add 11 s.
      expect(Date.parse(completionTime!) - Date.parse(deadline!)).toBeLessThan(5_000 + 9_000);
    }
  });

  const BUSY = refusal(503, "ServiceUnavailableException", { "retry-after": "120" });
  const ACTIVE = reply(200, { cluster: { status: "ACTIVE" } });

  /** Each answers its first call with BUSY, and the rest with `later`. */
  const services = {
    async http(_: unknown, later: Script) {
      const { url, calls } = await httpServer((_, response) =>
        (calls.length > 1 ? later : BUSY)(response),
      );
      return { target: { http: { url } }, calls: () => calls };
    },
    async eks({ namespace, core }: Awaited<ReturnType<typeof faultScene>>, later: Script) {
      const stringData = {
        AWS_ACCESS_KEY_ID: "TENANTKEY",
        AWS_SECRET_ACCESS_KEY: "tenant-dummy",
        AWS_ENDPOINT_URL_EKS: eks.url,
      };
      await api.create(core("Secret", "aws", { stringData }));
      const path = `/clusters/${namespace}`;
      eks.script(path, BUSY, later);
      const target = { eks: { region: "eu-west-1", cluster: namespace, credentialsSecret: "aws" } };
      return { target, calls: () => eks.calls(path) };
    },
  };

  test.for([
    ["http", "Succeeded", ACTIVE],
    ["http", "TimedOut", BUSY],
    ["eks", "Succeeded", ACTIVE],
    ["eks", "TimedOut", BUSY],
  ] as const)(
    "E12: %s gets one last look despite a longer Retry-After, and is %s",
    async ([type, phase, later]) => {
      const scene = await faultScene(cluster);
      const { target, calls } = await services[type](scene, later);
      const status = await verdictOf(await scene.wait(target, { timeout: "15s" }));
      expect({ phase: status.phase, looks: calls().length }).toEqual({ phase, looks: 2 });
      // Until then, Retry-After is honoured.
      expect(calls()[1]!.at).toBeGreaterThan(Date.parse(status.deadline!) - 1_000);
    },
  );
});
