// The chart's two roles as plain processes, with the webhook reached by URL.
import { X509Certificate } from "node:crypto";
import { request } from "node:https";
import { connect } from "node:tls";
import { expect, test } from "vitest";
import { waitRequestCrd } from "../../../capabilities/api/crd";
import { PEPR_STORE_CRD } from "../../../capabilities/api/pepr-store";
import { webhookConfiguration } from "../../../capabilities/webhook/configuration";
import {
  awaitPhase,
  eventually,
  freePort,
  metric,
  privateCluster,
  ref,
  sceneOn,
  scrape,
  startOperator,
} from "../../harness";

const cluster = await privateCluster();
const { api } = cluster;
await api.create(ref("v1", "Namespace", { name: "pepr-system" }));
await Promise.all([waitRequestCrd(), PEPR_STORE_CRD].map(crd => api.apply(crd)));
const webhook = webhookConfiguration("waitrequest", { url: "https://127.0.0.1:1/" });
const { core, waitFor } = await sceneOn(cluster);

test("the watcher acts only while its webhook is in place", async () => {
  const wait = (name: string) => eventually(() => waitFor({ kind: "cm", name }));
  const [first, second] = await Promise.all([wait("a"), wait("b")]);
  await api.create(core("ConfigMap", "a"));
  const watcher = await startOperator(cluster, { args: ["--role", "watcher"], wait: false });
  const unready = (why: string) =>
    eventually(async () =>
      expect(await scrape(watcher, "/readyz")).toEqual({
        status: 503,
        text: expect.stringContaining(why),
      }),
    );

  await unready("waitrequest does not exist");
  expect((await scrape(watcher, "/livez")).status).toBe(200);
  expect((await api.get(first)).status).toEqual({ observedGeneration: -1 });

  await api.apply(webhook);
  await awaitPhase(api, first, "Succeeded");
  const { status } = await awaitPhase(api, second, "Waiting");
  expect((await scrape(watcher, "/readyz")).status).toBe(200);
  await expect(waitFor({ kind: "cm", name: "c" })).rejects.toThrow("failed calling webhook");

  await api.apply({ ...webhook, webhooks: [{ ...webhook.webhooks[0], failurePolicy: "Ignore" }] });
  await unready("does not fail closed");
  await api.create(core("ConfigMap", "b"));
  // Only the one on the webhook is left.
  await eventually(async () => (await metric(watcher, "waitrequest_open_watches")) === 1);
  expect((await api.get(second)).status.phase).toBe("Waiting");

  await api.apply(webhook);
  expect((await awaitPhase(api, second, "Succeeded")).status.deadline).toBe(status.deadline);
  await eventually(
    async () => (await metric(watcher, 'waitrequest_requests{phase="Succeeded"}')) === 2,
  );
  await watcher.stop();
});

test("admission replicas that start at once agree on one certificate", async () => {
  await api.apply(webhook);
  const ports = [await freePort(), await freePort()];
  await Promise.all(
    ports.map(port =>
      startOperator(cluster, {
        args: ["--role", "admission", "--webhook-address", `127.0.0.1:${port}`],
      }),
    ),
  );
  const bundle = await eventually(
    async () => (await api.get(webhook)).webhooks[0].clientConfig.caBundle ?? null,
  );
  const ca = Buffer.from(bundle, "base64");
  const served = (port: number) =>
    new Promise((resolve, reject) => {
      const servername = "waitrequest-admission.pepr-system.svc";
      const socket = connect({ host: "127.0.0.1", port, ca, servername }, () => {
        resolve(socket.getPeerX509Certificate().serialNumber);
        socket.destroy();
      }).on("error", reject);
    });
  const { serialNumber } = new X509Certificate(ca);
  expect(await Promise.all(ports.map(served))).toEqual([serialNumber, serialNumber]);
});

test("admission answers only at the secret path that it gives the API server", async () => {
  const service = { name: "waitrequest-admission", namespace: "pepr-system", port: 443 };
  await api.delete(webhook);
  await api.create(webhookConfiguration("waitrequest", { service }));
  const port = await freePort();
  const args = ["--role", "admission", "--webhook-address", `127.0.0.1:${port}`];
  await startOperator(cluster, { args });
  const { caBundle, service: published } = await eventually(async () => {
    const { clientConfig } = (await api.get(webhook)).webhooks[0];
    return clientConfig.caBundle ? clientConfig : null;
  });
  const servername = "waitrequest-admission.pepr-system.svc";
  const tls = { host: "127.0.0.1", port, servername, ca: Buffer.from(caBundle, "base64") };
  const kind = { group: "", version: "v1", kind: "Other" };
  const review = { request: { uid: "1", kind, operation: "CREATE", object: { metadata: {} } } };
  const statusAt = (path: string) =>
    new Promise((resolve, reject) => {
      const headers = { "content-type": "application/json" };
      request({ ...tls, method: "POST", path, headers }, reply =>
        resolve(reply.resume().statusCode),
      )
        .on("error", reject)
        .end(JSON.stringify(review));
    });
  expect(published.path).toMatch(/^\/validate\/[0-9a-f]{32}$/);
  await eventually(async () => expect(await statusAt(`${published.path}?timeout=10s`)).toBe(200));
  expect(await statusAt("/mutate/waitrequest?timeout=10s")).toBe(200);
  expect(await statusAt("/validate/waitrequest")).toBe(401);
});
