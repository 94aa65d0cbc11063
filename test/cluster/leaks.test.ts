import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { afterAll, expect, test } from "vitest";
import {
  awaitStatus,
  eventually,
  privateCluster,
  ref,
  sceneOn,
  scrape,
  startOperator,
} from "../harness";

const VALUE = "hunter2value";
const BODY = "confidentialbody";

const cluster = await privateCluster();
const { api } = cluster;
const operator = await startOperator(cluster, { args: ["--log-level", "debug"] });

// It repeats everything that it was sent, as a careless server would.
let calls = 0;
const server = createServer((request, response) => {
  calls++;
  const status = Number(/\d{3}/.exec(request.url)?.[0] ?? 200);
  const message = `${BODY} ${JSON.stringify(request.headers)}`;
  response
    .writeHead(status, BODY)
    .end(request.url.includes("text") ? message : JSON.stringify({ message }));
});
await once(server.listen(0, "127.0.0.1"), "listening");
afterAll(() => server.close().closeAllConnections());
const url = `http://127.0.0.1:${server.address().port}`;

test("no Secret value, token or response body reaches status, Events, logs or metrics", async () => {
  const { namespace, core, wait } = await sceneOn(cluster);
  const aws = { AWS_ACCESS_KEY_ID: VALUE, AWS_SECRET_ACCESS_KEY: VALUE, AWS_SESSION_TOKEN: VALUE };
  const azure = { AZURE_TENANT_ID: VALUE, AZURE_CLIENT_ID: VALUE, AZURE_CLIENT_SECRET: VALUE };
  const https = `${url.replace("http", "https")}/${VALUE}`;
  const secrets = {
    plain: { password: VALUE },
    header: { authorization: `Bearer ${VALUE}` },
    broken: { authorization: `${VALUE}\u0000\nx` },
    aws: { ...aws, AWS_ENDPOINT_URL_EKS: `${url}/${VALUE}` },
    azure: { ...azure, AZURE_AUTHORITY_HOST: https, AZURE_RESOURCE_MANAGER_ENDPOINT: https },
  };
  for (const [name, stringData] of Object.entries(secrets))
    await api.create(core("Secret", name, { stringData }));
  const plain = (rest: object) => ({ resource: { kind: "Secret", name: "plain", ...rest } });
  const http = (path: string, rest: object = {}) => ({
    http: { url: url + path, headersSecret: "header", ...rest },
  });
  const vm = {
    subscriptionId: "00000000-0000-0000-0000-000000000000",
    resourceGroup: "shop",
    names: ["a"],
  };
  const targets = [
    ...[
      "jsonpath={.data.password}",
      "jsonpath={.data.password}=x",
      "jsonpath={.data}=x",
      "cel=int(self.data.password) == 1",
      "cel=self.data[self.data.password] == ''",
      "cel=self.data.password",
    ].map(test => plain({ for: test })),
    plain({ failOn: ["jsonpath={.data.password}"] }),
    http("/500"),
    http("/200", { bodyContains: "absent" }),
    http("/200", { cel: "int(self.message) == 1" }),
    http("/200", { cel: "self[self.message] == 1" }),
    http("/200/text", { cel: "self.ok" }),
    http("/200", { headersSecret: "broken" }),
    ...["c403", "c500", "c200"].map(name => ({
      eks: { region: "eu-west-1", cluster: name, credentialsSecret: "aws" },
    })),
    { azureVM: { ...vm, credentialsSecret: "azure" } },
  ];

  const requests = await Promise.all(targets.map(target => wait(target, { timeout: "3s" })));
  const ended = await Promise.all(
    requests.map(request => awaitStatus(api, request, ({ phase }) => phase !== "Waiting")),
  );
  const events = await eventually(async () => {
    const all = await api.list(ref("v1", "Event", { namespace }));
    return all.length === targets.length && all;
  });

  expect(calls).toBeGreaterThanOrEqual(8);
  const places = {
    status: JSON.stringify(ended.map(({ status }) => status)),
    events: JSON.stringify(events),
    logs: readFileSync(operator.logFile, "utf8"),
    metrics: (await scrape(operator, "/metrics")).text,
  };
  expect(places.metrics).toMatch(/waitrequest_look_errors_total\{type="eks"\} [1-9]/);
  expect(places.metrics).not.toContain(namespace);
  for (const [place, text] of Object.entries(places)) {
    for (const secret of [VALUE, Buffer.from(VALUE).toString("base64"), BODY, cluster.token]) {
      expect(text, place).not.toContain(secret);
    }
  }
});
