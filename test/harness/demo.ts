// `make demo`: three waits on a throwaway cluster, checked against what each should come to.
import { isDeepStrictEqual } from "node:util";
import type { Cluster } from "./cluster";
import { startControlPlane } from "./control-plane";
import { eventually, Hopeless } from "./eventually";
import { launchOperator } from "./operator";
import { tail } from "./processes";
import { waitRequest, type WaitRequest } from "./requests";

const EXPECTED = { api: "TimedOut", migrate: "Failed", web: "Succeeded" };

const interrupt = new AbortController();
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => interrupt.abort());

async function show(cluster: Cluster, command: string): Promise<void> {
  interrupt.signal.throwIfAborted();
  const output = await cluster.kubectl(command.split(" "));
  console.log(`\n$ kubectl ${command}\n${output.trimEnd()}`);
}

/** Shows the requests each time that a phase changes, and returns their final phases. */
function follow(cluster: Cluster): Promise<object> {
  let shown = {};
  const look = async () => {
    if (interrupt.signal.aborted) throw new Hopeless();
    const requests = await cluster.api.list<WaitRequest>(waitRequest("default", {}));
    if (requests.some(each => !each.status?.phase)) throw new Error("A request has no phase.");
    const phases = Object.fromEntries(
      requests.map(each => [each.metadata.name, each.status?.phase]),
    );
    if (!isDeepStrictEqual(phases, shown)) await show(cluster, "get waitrequests");
    shown = phases;
    if (Object.values(phases).includes("Waiting")) throw new Error("A wait never ended.");
    return phases;
  };
  return eventually(look, { timeout: 90_000, interval: 250 });
}

async function demonstrate(cluster: Cluster): Promise<void> {
  interrupt.signal.throwIfAborted();
  console.log("Starting the operator...");
  const operator = await launchOperator(cluster);
  try {
    await show(cluster, "apply -f examples/demo");
    const phases = await follow(cluster);
    if (!isDeepStrictEqual(phases, EXPECTED)) {
      throw new Error(`Expected ${JSON.stringify(EXPECTED)} but got ${JSON.stringify(phases)}.`);
    }
    console.log("\nOne wait succeeded, one failed and one timed out. To try your own: make up");
  } catch (error) {
    throw new Error(`${(error as Error).message}\nThe operator's log:\n${tail(operator.logFile)}`);
  } finally {
    await operator.stop();
  }
}

try {
  console.log("Starting etcd, the API server, the controllers and a simulated kubelet...");
  const plane = await startControlPlane({ controllers: true });
  await demonstrate(plane).finally(plane.stop);
} catch (error) {
  const { aborted } = interrupt.signal;
  console.error(aborted ? "\nInterrupted. The cluster is gone." : (error as Error).message);
  process.exitCode = aborted ? 130 : 1;
}
