import { afterAll, expect, test } from "vitest";
import {
  awaitStatus,
  createRequest,
  eventually,
  privateCluster,
  startOperator,
} from "../../harness";
import { httpServer, stopServers } from "../../unit/targets/network/servers";

const cluster = await privateCluster();
const { api } = cluster;
afterAll(stopServers);

test("bad looks on both sides of a restart are in a row", async () => {
  // A look that is never answered marks the moment for the restart.
  const values = ["0.4", "0.4", "NaN", undefined, "0.4"];
  let looks = 0;
  const { url } = await httpServer((_, reply) => {
    const value = looks < values.length ? values[looks] : "0";
    looks++;
    const data = { resultType: "scalar", result: [0, value] };
    if (value) reply.end(JSON.stringify({ status: "success", data }));
  });
  const operator = await startOperator(cluster);
  const request = await createRequest(api, await cluster.namespace(), {
    interval: "1s",
    targets: [{ prometheus: { url, query: "errors", max: 0.01 }, failureThreshold: 3 }],
  });
  await eventually(() => looks === 4);
  await operator.kill();
  await startOperator(cluster);
  const { status } = await awaitStatus(api, request, ({ completionTime }) => !!completionTime);
  expect([status.phase, looks]).toEqual(["Failed", 5]);
});
