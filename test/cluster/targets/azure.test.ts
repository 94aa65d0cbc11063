import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  eventually,
  freePort,
  privateCluster,
  sceneOn,
  startOperator,
} from "../../harness";
import {
  grant,
  hang,
  power,
  refusal,
  reply,
  startAzure,
  SUBSCRIPTION,
  view,
} from "../../harness/azure";

const cluster = await privateCluster();
const { api } = cluster;
const azure = await startAzure(cluster.dir);
afterAll(azure.stop);
const ENDPOINTS = { AZURE_AUTHORITY_HOST: azure.url, AZURE_RESOURCE_MANAGER_ENDPOINT: azure.url };
const tokenFile = join(cluster.dir, "federated-token");
writeFileSync(tokenFile, "operator-assertion");
const operator = await startOperator(cluster, {
  env: {
    ...ENDPOINTS,
    NODE_EXTRA_CA_CERTS: azure.caFile,
    AZURE_TENANT_ID: "own-tenant",
    AZURE_CLIENT_ID: "operator",
    AZURE_FEDERATED_TOKEN_FILE: tokenFile,
    AZURE_TOKEN_AUDIENCE: "api://own",
    AZURE_COMPUTE_API_VERSION: "2023-03-01",
    // If obeyed, these are put before the stand-in's address, which then is no URL at all.
    AZURE_REGIONAL_AUTHORITY_NAME: "westus",
    MSAL_FORCE_REGION: "westus",
  },
});

/** Each test has a tenant and a resource group named like its namespace. */
async function scene(keys: object = {}) {
  const base = await sceneOn(cluster);
  const { namespace } = base;
  const stringData = {
    ...ENDPOINTS,
    AZURE_TENANT_ID: namespace,
    AZURE_CLIENT_ID: "shop-app",
    AZURE_CLIENT_SECRET: "dummy\n",
    ...keys,
  };
  const group = { subscriptionId: SUBSCRIPTION, resourceGroup: namespace };
  return {
    namespace,
    secret: await api.create(base.core("Secret", "azure", { stringData })),
    token: azure.token(namespace),
    a: azure.vm(namespace, "a"),
    b: azure.vm(namespace, "b"),
    waitFor: (target: object = {}, spec?: object) =>
      base.wait(
        { azureVM: { ...group, names: ["a"], credentialsSecret: "azure", ...target } },
        spec,
      ),
  };
}

function expectNoLeak(status: object) {
  expect(JSON.stringify([status, operator.logs()])).not.toMatch(/text of the body|dummy|token-of/);
}

describe.concurrent("azureVM", () => {
  test("names the laggard among several VMs, and signs in once", async () => {
    const { a, b, token, waitFor } = await scene();
    a.script(power("running"));
    b.script(power("starting"));
    const request = await waitFor({ names: ["a", "b"] });
    await awaitMessage(api, request, "1 of 2 VMs running: b is starting");
    b.script(power("running"));
    await awaitPhase(api, request, "Succeeded");
    expect(token.calls().map(call => Object.fromEntries(call.form))).toMatchObject([
      { client_secret: "dummy", scope: `${azure.url}/.default` },
    ]);
    expect(b.calls()[0].bearer).toBe("token-of-shop-app");
    expect(b.calls()[0].url.search).toBe("?api-version=2024-07-01");
  });

  test("waits while a VM is missing, then has no power state", async () => {
    const { a, waitFor } = await scene();
    const request = await waitFor({ for: "Deallocated" });
    await awaitMessage(api, request, "a does not exist");
    a.script(view("ProvisioningState/creating"));
    await awaitMessage(api, request, "a has no power state yet");
    a.script(power("deallocated"));
    await awaitPhase(api, request, "Succeeded");
  });

  test("D11: waits for a VM that runs though its provisioning failed, and says both", async () => {
    const { a, waitFor } = await scene();
    a.script(view("powerstate/Running", "ProvisioningState/failed/OSProvisioningTimedOut"));
    const request = await waitFor();
    await awaitMessage(api, request, /0 of 1.*running.*provisioning failed.*OSProvisioningTimed/);
    a.script(power("running"));
    await awaitPhase(api, request, "Succeeded");
  });

  test.for(["web-vmss_10", "web-vmss00000a"])(
    "finds the scale set instance %s until it is deleted",
    async name => {
      const { namespace, waitFor } = await scene();
      const instance = azure.instance(namespace, "web-vmss", 10);
      instance.script(power("running"));
      const request = await waitFor({ names: [name], for: "delete" });
      await awaitMessage(api, request, `0 of 1 VMs deleted: ${name} is running`);
      instance.script(refusal(404, "NotFound"));
      await awaitPhase(api, request, "Succeeded");
    },
  );

  test.for(["ResourceNotFound", "ResourceGroupNotFound"])("takes %s for deletion", async code => {
    const { a, waitFor } = await scene();
    a.script(power("stopping"));
    const request = await waitFor({ for: "delete" });
    await awaitMessage(api, request, "0 of 1 VMs deleted: a is stopping");
    a.script(refusal(404, code));
    await awaitPhase(api, request, "Succeeded");
  });

  test.for([
    ["another 404", refusal(404, "SubscriptionNotFound"), /HTTP 404 \(SubscriptionNotFound/],
    ["an HTML 404", reply(404, "<p>text of the body", { "content-type": "text/html" }), /HTTP 404/],
    ["a 403", refusal(403, "AuthorizationFailed"), /HTTP 403.*instanceView\/read/],
    ["a 500", refusal(500, "ResourceNotFound"), /HTTP 500/],
    ["broken JSON", reply(502, "{text of the body"), /HTTP 502/],
    ["an empty reply", reply(200, ""), /not an instance view/],
    ["a redirect", reply(307, "", { location: "/moved/instanceView" }), /HTTP 307/],
    ["a hang", hang, /no answer within/],
  ])("takes %s for no deletion, and still reports the other VM", async ([, step, cause]) => {
    const { a, b, waitFor } = await scene();
    a.script(step);
    b.script(power("stopped"));
    const request = await waitFor({ names: ["a", "b"], for: "delete" });
    const { status } = await awaitMessage(api, request, cause);
    expect(status.message).toMatch(/0 of 2 VMs deleted: a could not be read.*b is stopped/);
    expectNoLeak(status);
  });

  test("stays away for as long as a 429 asks", async () => {
    const { a, waitFor } = await scene();
    a.script(refusal(429, "TooManyRequests", { "retry-after": "8" }), power("running"));
    const request = await waitFor();
    await awaitMessage(api, request, "HTTP 429");
    await awaitPhase(api, request, "Succeeded");
    expect(a.calls()[1].at - a.calls()[0].at).toBeGreaterThanOrEqual(8000);
  });

  test("gives up on a hung token request, and recovers", async () => {
    const { a, token, waitFor } = await scene();
    a.script(power("running"));
    token.script(hang);
    const request = await waitFor();
    await awaitMessage(api, request, /Azure token: no answer/);
    await eventually(() => token.calls()[0].closed);
    token.script(grant);
    await awaitPhase(api, request, "Succeeded");
  });

  test("tells a wrong secret from a hang, and picks up its rotation", async () => {
    const { a, token, secret, waitFor } = await scene();
    a.script(power("running"));
    const wrong = { error: "invalid_client", error_description: "AADSTS7000215: text of the body" };
    token.script((response, call) =>
      (call.form.get("client_secret") === "rotated" ? grant : reply(401, wrong))(response, call),
    );
    const request = await waitFor();
    expectNoLeak((await awaitMessage(api, request, "HTTP 401 (AADSTS7000215)")).status);
    await api.patch(secret, { stringData: { AZURE_CLIENT_SECRET: "rotated" } });
    await awaitPhase(api, request, "Succeeded");
  });

  test("signs in again when ARM refuses the token", async () => {
    const { a, token, waitFor } = await scene();
    const expired = refusal(401, "ExpiredAuthenticationToken");
    a.script((...call) => (token.calls().length > 1 ? power("running") : expired)(...call));
    await awaitPhase(api, await waitFor(), "Succeeded");
    expect(token.calls()).toHaveLength(2);
  });

  test("keeps an unreachable endpoint's address out of the message", async () => {
    const endpoint = `https://127.0.0.1:${await freePort()}`;
    const { waitFor } = await scene({ AZURE_RESOURCE_MANAGER_ENDPOINT: endpoint });
    const { status } = await awaitMessage(api, await waitFor(), /could not be read.*refused/i);
    expect(JSON.stringify(status)).not.toContain("127.0.0.1");
  });

  test("uses Stack Hub's tenant, audience and api-version", async () => {
    const { a, waitFor } = await scene({
      AZURE_TENANT_ID: "adfs",
      AZURE_TOKEN_AUDIENCE: "https://management.adfs.stack.example/1234",
      AZURE_COMPUTE_API_VERSION: "2020-06-01",
    });
    a.script(power("running"));
    await awaitPhase(api, await waitFor(), "Succeeded");
    const [signIn] = azure.token("adfs").calls();
    expect(signIn.form.get("scope")).toBe("https://management.adfs.stack.example/1234/.default");
    expect(a.calls()[0].url.search).toBe("?api-version=2020-06-01");
  });

  test.for([
    [{ AZURE_CLIENT_SECRET: "" }, "lacks AZURE_CLIENT_SECRET"],
    [{ AZURE_TENANT_ID: "", AZURE_CLIENT_ID: "" }, "lacks AZURE_TENANT_ID and AZURE_CLIENT_ID"],
    [{ AZURE_CLIENT_SECRET: "", AZURE_FEDERATED_TOKEN_FILE: tokenFile }, "lacks AZURE_CLIENT_SE"],
    [
      { AZURE_CLIENT_SECRET: "", AZURE_CLIENT_CERTIFICATE_PATH: tokenFile },
      "lacks AZURE_CLIENT_SE",
    ],
    [{ AZURE_TENANT_ID: "../own-tenant" }, "AZURE_TENANT_ID in Secret azure must be"],
  ])("never falls back to its own identity: Secret %#", async ([keys, cause]) => {
    const { a, token, waitFor } = await scene(keys);
    a.script(power("running"));
    const { status } = await awaitPhase(api, await waitFor({}, { timeout: "3s" }), "TimedOut");
    expect(status.message).toContain(cause);
    expect([...a.calls(), ...token.calls()]).toEqual([]);
  });

  test("ignores a token file that a complete Secret names", async () => {
    const { a, token, waitFor } = await scene({ AZURE_FEDERATED_TOKEN_FILE: tokenFile });
    a.script(power("running"));
    await awaitPhase(api, await waitFor(), "Succeeded");
    expect(token.calls().map(call => call.form.get("client_assertion"))).toEqual([null]);
  });

  test("uses its workload identity only when no Secret is named", async () => {
    const { a, waitFor } = await scene();
    a.script(power("running"));
    await awaitMessage(api, await waitFor({ credentialsSecret: "gone" }), "Secret gone not found");
    expect(a.calls()).toEqual([]);
    await awaitPhase(api, await waitFor({ credentialsSecret: undefined }), "Succeeded");
    expect(a.calls().map(call => call.bearer)).toEqual(["token-of-operator"]);
    expect(Object.fromEntries(azure.token("own-tenant").calls()[0].form)).toMatchObject({
      client_assertion: "operator-assertion",
      scope: "api://own/.default",
    });
  });

  test("has the API server refuse a name that would change the path", async () => {
    const { waitFor } = await scene();
    await expect(waitFor({ resourceGroup: ".." })).rejects.toThrow(/resourceGroup/);
    await expect(waitFor({ names: ["a/../b"] })).rejects.toThrow(/names/);
  });

  test("the example blocks until the old VM is gone", async () => {
    const { namespace } = await scene();
    for (const name of ["db-1", "db-2", "db-old"]) azure.vm("shop", name).script(power("running"));
    const args = ["apply", "-n", namespace, "-f", "examples/azure-vms.yaml", "-o", "json"];
    const request = JSON.parse(await cluster.kubectl(args));
    await awaitMessage(api, request, "db-old is running");
    azure.vm("shop", "db-old").script(refusal(404, "ResourceNotFound"));
    await awaitPhase(api, request, "Succeeded");
  });
});
