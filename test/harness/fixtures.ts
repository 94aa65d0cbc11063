// Ties the harness to vitest. Await `sharedCluster` or `privateCluster` at the top of a test file.
import { afterAll, beforeEach, inject } from "vitest";
import { connect, type Address, type Cluster } from "./cluster";
import { startControlPlane, type ControlPlane, type PlaneOptions } from "./control-plane";
import {
  launchOperator,
  operatorLog,
  type Operator,
  type OperatorLog,
  type OperatorOptions,
} from "./operator";
import { tail } from "./processes";

const operators: Operator[] = [];
const sharedLogs = new Set<string>();

beforeEach(({ onTestFailed }) => {
  onTestFailed(({ task }) => {
    for (const file of [...sharedLogs, ...operators.slice(-2).map(each => each.logFile)]) {
      console.error(`The operator's log when "${task.name}" failed:\n${tail(file)}`);
    }
  });
});

afterAll(() => Promise.all(operators.map(operator => operator.kill())));

async function shared<T>(path: string): Promise<T> {
  const response = await fetch(`${inject("sharedServices")}/${path}`);
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as T;
}

/** The path of the `waitrequest` command, built once for this run. */
export const bundle = (): Promise<string> => shared("bundle");

/** The path of the library's bundle, built once for this run. */
export const libraryBundle = (): Promise<string> => shared("library");

/** A control plane that all files share. An operator may run there: see `sharedCluster`. */
export async function sharedPlane({ controllers = false } = {}): Promise<Cluster> {
  const cluster = connect(await shared<Address>(`plane/${controllers ? "controllers" : "bare"}`));
  afterAll(() => cluster.api.close());
  return cluster;
}

/** A shared control plane with its operator. Keep to your own namespaces, and stop nothing. */
export async function sharedCluster({ controllers = false } = {}): Promise<
  Cluster & { operator: OperatorLog }
> {
  const logFile = await shared<string>(`operator/${controllers ? "controllers" : "bare"}`);
  sharedLogs.add(logFile);
  const cluster = await sharedPlane({ controllers });
  const namespaces: string[] = [];
  // A request left open would keep the shared operator polling for the rest of the run.
  afterAll(async () => {
    for (const name of namespaces) {
      const path = `/apis/waitrequest.dev/v1alpha1/namespaces/${name}/waitrequests`;
      await cluster.api.request("DELETE", path);
    }
  });
  return {
    ...cluster,
    operator: operatorLog(logFile),
    async namespace(prefix) {
      const name = await cluster.namespace(prefix);
      namespaces.push(name);
      return name;
    },
  };
}

/** A control plane for this file alone, with no operator until you call `startOperator`. */
export async function privateCluster(options?: PlaneOptions): Promise<ControlPlane> {
  const plane = await startControlPlane(options);
  afterAll(async () => {
    await Promise.all(operators.map(operator => operator.kill()));
    await plane.stop();
  });
  return plane;
}

/** Starts an operator and waits until it is ready. It is killed when the file ends. */
export async function startOperator(
  cluster: Address,
  options?: OperatorOptions,
): Promise<Operator> {
  const operator = await launchOperator(cluster, { bundle: await bundle(), ...options });
  operators.push(operator);
  return operator;
}
