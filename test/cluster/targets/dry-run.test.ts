import { once } from "node:events";
import { createServer } from "node:https";
import { json } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { issueCertificate } from "../../../capabilities/webhook/certificates";
import {
  awaitMessage,
  awaitPhase,
  eventually,
  freePort,
  ref,
  RUNNERS,
  sceneOn,
  sharedCluster,
} from "../../harness";

const cluster = await sharedCluster();
const { api } = cluster;
const [pair, stranger] = await Promise.all(
  [1, 2].map(() => issueCertificate("127.0.0.1", 3_600_000)),
);
const PROBE = ref("v1", "ConfigMap", { name: "probe" });

function webhookOn(namespace: string, port: number, ca: string) {
  const webhook = {
    name: "guard.example.com",
    clientConfig: { url: `https://127.0.0.1:${port}/`, caBundle: btoa(ca) },
    namespaceSelector: { matchLabels: { "kubernetes.io/metadata.name": namespace } },
    rules: [
      { apiGroups: [""], apiVersions: ["v1"], operations: ["CREATE"], resources: ["configmaps"] },
    ],
    sideEffects: "None",
    admissionReviewVersions: ["v1"],
  };
  const configuration = ref("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", {
    name: namespace,
  });
  return api.apply({ ...configuration, webhooks: [webhook] });
}

describe.concurrent.each(RUNNERS)("%s: dryRun", runner => {
  test("holds while a webhook is down, has a wrong CA or refuses, and creates nothing (P2)", async ({
    onTestFinished,
  }) => {
    const { namespace, wait, core } = await sceneOn(cluster, runner);
    const port = await freePort();
    const configuration = await webhookOn(namespace, port, stranger.cert);
    onTestFinished(() => api.delete(configuration));
    await eventually(() =>
      expect(api.create(core("ConfigMap", "probe"), { dryRun: "All" })).rejects.toThrow("webhook"),
    );
    const request = await wait({ dryRun: { object: PROBE } });
    await awaitMessage(api, request, /guard.example.com.*connection refused/);

    let allowed = false;
    const reviews = [];
    const server = createServer(pair, async (incoming, response) => {
      const { request: review, ...envelope } = await json(incoming);
      reviews.push(review);
      // It claims the one refusal that counts.
      const status = { code: 409, reason: "AlreadyExists", message: "not warmed up" };
      response.end(
        JSON.stringify({
          ...envelope,
          response: { uid: review.uid, allowed, ...(!allowed && { status }) },
        }),
      );
    });
    await once(server.listen(port, "127.0.0.1"), "listening");
    onTestFinished(() => void server.close().closeAllConnections());
    await awaitMessage(api, request, "x509");
    await webhookOn(namespace, port, pair.cert);
    await awaitMessage(api, request, "not warmed up");
    allowed = true;
    await awaitPhase(api, request, "Succeeded");
    expect(reviews.map(({ dryRun }) => dryRun)).not.toContain(false);
    expect(await api.find(core("ConfigMap", "probe"))).toBeNull();
  });

  test("waits for its kind, and counts an object that exists already", async () => {
    const { namespace, wait, custom } = await sceneOn(cluster, runner);
    const request = await wait({
      dryRun: { object: ref(`${namespace}.example.com/v1`, "Issuer", { name: "one" }) },
    });
    await awaitMessage(api, request, "kind Issuer is not served");
    const { one } = await custom("Issuer");
    await awaitPhase(api, request, "Succeeded");
    const { status } = await awaitPhase(api, await wait({ dryRun: { object: one } }), "Succeeded");
    expect(status.targets[0].reason).toBe("AlreadyExists");
  });

  test("holds while an object of that name is being deleted", async () => {
    const { wait, core } = await sceneOn(cluster, runner);
    const old = await api.create(core("ConfigMap", "probe"));
    await api.patch(old, { metadata: { finalizers: ["example.com/hold"] } });
    await api.delete(old);
    const request = await wait({ dryRun: { object: PROBE } });
    await awaitMessage(api, request, "still being deleted");
    await api.patch(old, { metadata: { finalizers: null } });
    await awaitPhase(api, request, "Succeeded");
  });

  test("names a field that the kind does not have", async () => {
    const { wait } = await sceneOn(cluster, runner);
    await awaitMessage(
      api,
      await wait({ dryRun: { object: { ...PROBE, date: {} } } }),
      'unknown field "date"',
    );
  });
});
