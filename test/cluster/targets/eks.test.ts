import { afterAll, describe, expect, test } from "vitest";
import {
  awaitMessage,
  awaitPhase,
  eventually,
  privateCluster,
  ref,
  sceneOn,
  startOperator,
} from "../../harness";
import { NOT_FOUND, refusal, reply, startEks } from "../../harness/eks";

const [cluster, eks] = await Promise.all([privateCluster(), startEks()]);
afterAll(eks.stop);
const { api } = cluster;
const operator = await startOperator(cluster, {
  env: {
    AWS_ACCESS_KEY_ID: "OPERATORKEY",
    AWS_SECRET_ACCESS_KEY: "operator-dummy",
    AWS_ENDPOINT_URL_EKS: eks.url,
  },
});

const KEYS = {
  AWS_ACCESS_KEY_ID: "TENANTKEY",
  AWS_SECRET_ACCESS_KEY: "tenant-dummy\n",
  AWS_ENDPOINT_URL_EKS: eks.url,
};
const is = (status: string, rest: object = {}, field = "cluster") =>
  reply(200, { [field]: { status, ...rest } });
const hang = () => undefined;

/** Each test has an EKS cluster named like its namespace. */
async function scene(keys: object = KEYS) {
  const base = await sceneOn(cluster);
  const path = `/clusters/${base.namespace}`;
  const secret = await api.create(base.core("Secret", "aws", { stringData: keys }));
  return {
    ...base,
    secret,
    script: (...steps) => eks.script(path, ...steps),
    scriptAt: (below: string, ...steps) => eks.script(path + below, ...steps),
    calls: () => eks.calls(path),
    waitFor: (target: object = {}, spec?: object) =>
      base.wait(
        {
          eks: {
            region: "eu-west-1",
            cluster: base.namespace,
            credentialsSecret: "aws",
            ...target,
          },
        },
        spec,
      ),
  };
}

describe.concurrent("eks", () => {
  test("looks at once, and again only after initialWait", async () => {
    const { script, waitFor, calls } = await scene();
    script(is("CREATING"), is("ACTIVE"));
    const request = await waitFor({}, { initialWait: "7s" });
    await awaitMessage(api, request, "CREATING");
    expect(calls()).toHaveLength(1);
    await awaitPhase(api, request, "Succeeded");
    expect(calls()[1].at - calls()[0].at).toBeGreaterThanOrEqual(7000);
  });

  test.for([
    ["a 500", refusal(500, "ServerException"), /HTTP 500/],
    ["a 429", refusal(429, "ThrottlingException"), /HTTP 429/],
    ["a 403", refusal(403, "AccessDeniedException"), /AccessDenied.*eks:DescribeCluster/],
    ["an empty reply", reply(200, ""), /empty/],
    [
      "an HTML 404",
      reply(404, "<html>text of the body</html>", { "content-type": "text/html" }),
      /HTTP 404/,
    ],
    ["a hang", hang, /no answer/],
  ])("gives no verdict on %s, and keeps the cause", async ([, step, cause]) => {
    const { script, waitFor } = await scene();
    script(step);
    for (const request of await Promise.all(
      ["ACTIVE", "delete"].map(goal => waitFor({ for: goal }, { timeout: "6s" })),
    )) {
      const { status } = await awaitPhase(api, request, "TimedOut");
      expect(status.message).toMatch(cause);
      expect(JSON.stringify([status, operator.logs()])).not.toMatch(/text of the body|dummy/);
    }
  });

  test("honours Retry-After, for other requests too", async () => {
    const { script, waitFor, calls } = await scene();
    script(refusal(429, "ThrottlingException", { "retry-after": "8" }), is("ACTIVE"));
    await awaitMessage(api, await waitFor(), "429");
    await awaitPhase(api, await waitFor(), "Succeeded");
    expect(calls()[1].at - calls()[0].at).toBeGreaterThanOrEqual(8000);
  });

  test("shares calls between requests, and counts one reply as one look", async () => {
    const { script, waitFor, calls } = await scene();
    script(is("ACTIVE"));
    const requests = await Promise.all(
      [1, 2, 3, 4, 5, 6].map(() => waitFor({}, { successThreshold: 2, interval: "4s" })),
    );
    await Promise.all(requests.map(request => awaitPhase(api, request, "Succeeded")));
    const gaps = calls()
      .slice(1)
      .map((call, index) => call.at - calls()[index].at);
    expect(gaps.length).toBeGreaterThanOrEqual(1);
    expect(gaps.length).toBeLessThan(5);
  });

  const issue = {
    health: { issues: [{ code: "Ec2SubnetNotFound", message: "subnet-1 is gone" }] },
  };
  test.for([
    ["FAILED", is("FAILED", issue), {}, "Failed", "subnet-1 is gone"],
    ["FAILED, as awaited", is("FAILED"), { for: "failed" }, "Succeeded", "FAILED"],
    ["DELETING", is("DELETING"), {}, "Failed", "DELETING"],
    ["missing", NOT_FOUND, {}, "Failed", "not found"],
    ["missing, as desired", NOT_FOUND, { for: "delete" }, "Succeeded", "does not exist"],
    ["FAILED on its way out", is("FAILED"), { for: "delete" }, "Waiting", "FAILED"],
    [
      "at another version",
      is("ACTIVE", { version: "1.33" }),
      { version: "1.34" },
      "Waiting",
      "1.33",
    ],
    [
      "without the nodegroup yet",
      is("ACTIVE"),
      { nodegroup: "a" },
      "Waiting",
      "nodegroup not found",
    ],
    ["missing, under its addon", NOT_FOUND, { addon: "a" }, "Failed", "cluster"],
    [
      "ACTIVE, with an unknown update",
      is("ACTIVE"),
      { updateId: "u" },
      "Failed",
      "update u not found",
    ],
  ])("a cluster that is %s", async ([, step, target, phase, words]) => {
    const { script, waitFor } = await scene();
    script(step);
    expect((await awaitMessage(api, await waitFor(target), words)).status.phase).toBe(phase);
  });

  const errors = { errors: [{ errorCode: "IpNotAvailable", errorMessage: "no free address" }] };
  test.for([
    ["/updates/u", is("Successful", {}, "update"), { updateId: "u" }, "Succeeded", "Successful"],
    ["/updates/u", is("InProgress", {}, "update"), { updateId: "u" }, "Waiting", "InProgress"],
    ["/updates/u", is("Cancelled", {}, "update"), { updateId: "u" }, "Failed", "Cancelled"],
    [
      "/updates/u?nodegroupName=a",
      is("Failed", errors, "update"),
      { updateId: "u", nodegroup: "a" },
      "Failed",
      "no free address",
    ],
    [
      "/node-groups/a",
      is("DEGRADED", issue, "nodegroup"),
      { nodegroup: "a" },
      "Waiting",
      "subnet-1",
    ],
    [
      "/node-groups/a",
      is("DELETE_FAILED", {}, "nodegroup"),
      { nodegroup: "a", for: "delete" },
      "Failed",
      "DELETE_FAILED",
    ],
    ["/addons/a", is("UPDATE_FAILED", {}, "addon"), { addon: "a" }, "Failed", "UPDATE_FAILED"],
    [
      "/addons/a",
      is("ACTIVE", { addonVersion: "v2" }, "addon"),
      { addon: "a", version: "v2" },
      "Succeeded",
      "ACTIVE",
    ],
  ])(
    "follows %s while the cluster stays ACTIVE (%#)",
    async ([below, step, target, phase, words]) => {
      const { script, scriptAt, waitFor } = await scene();
      script(is("ACTIVE"));
      scriptAt(below, step);
      expect((await awaitMessage(api, await waitFor(target), words)).status.phase).toBe(phase);
    },
  );

  test.for([
    [{ AWS_ACCESS_KEY_ID: "TENANTKEY" }, "lacks AWS_SECRET_ACCESS_KEY"],
    [
      {
        AWS_PROFILE: "default",
        AWS_WEB_IDENTITY_TOKEN_FILE: "/token",
        AWS_ENDPOINT_URL_EKS: eks.url,
      },
      "lacks AWS_ACCESS_KEY_ID",
    ],
    [{ ...KEYS, AWS_ENDPOINT_URL_EKS: "file:///token" }, "must be an http or https URL"],
  ])(
    "never falls back to the operator's identity, and picks up a mended Secret (%#)",
    async ([keys, cause]) => {
      const { script, secret, waitFor, calls } = await scene(keys);
      script(is("ACTIVE"));
      const request = await waitFor();
      await awaitMessage(api, request, cause);
      await api.patch(secret, { stringData: { ...KEYS, AWS_ACCESS_KEY_ID: "ROTATED" } });
      await awaitPhase(api, request, "Succeeded");
      expect(calls().map(call => call.keyId)).toEqual(["ROTATED"]);
    },
  );

  test("uses the operator's identity only without a Secret", async () => {
    const { script, waitFor, calls } = await scene();
    script(is("ACTIVE"));
    await awaitMessage(
      api,
      await waitFor({ credentialsSecret: "absent" }),
      "Secret absent not found",
    );
    await awaitPhase(api, await waitFor({ credentialsSecret: undefined }), "Succeeded");
    expect(calls().map(call => call.keyId)).toEqual(["OPERATORKEY"]);
  });

  test("aborts its call when the request is cancelled", async () => {
    const { script, waitFor, calls } = await scene();
    script(hang);
    const request = await waitFor();
    await eventually(() => calls().length > 0);
    await api.patch(request, { spec: { cancel: true } });
    await awaitPhase(api, request, "Cancelled");
    await eventually(() => calls()[0].closed, { timeout: 5000 });
  });

  test.for([
    [{ region: "example.com/x" }, "region"],
    [{ cluster: "../x" }, "cluster"],
    [{ for: "READY" }, "use one of CREATING"],
    [{ nodegroup: "a", addon: "b" }, "not both"],
  ])("refuses %j", async ([target, words]) => {
    await expect((await scene()).waitFor(target)).rejects.toThrow(words);
  });

  test("runs the example", async () => {
    const { namespace } = await scene();
    eks.script(
      "/clusters/shop/updates/0b8c2c2e-5f0a-4c59-9c1e-3d7e1f6a2b44",
      is("Successful", {}, "update"),
    );
    eks.script(
      "/clusters/shop/node-groups/workers",
      is("ACTIVE", { version: "1.34" }, "nodegroup"),
    );
    await cluster.kubectl(["apply", "-n", namespace, "-f", "examples/eks-upgrade.yaml"]);
    await awaitPhase(
      api,
      ref("waitrequest.dev/v1alpha1", "WaitRequest", { namespace, name: "eks-upgrade" }),
      "Succeeded",
    );
  });
});
