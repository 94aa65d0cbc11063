import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LookError } from "../../../capabilities/kube/errors";
import { ownAccount, secretAccount } from "../../../capabilities/targets/azure/account";
import { judgeVms, partialLook, stateOf } from "../../../capabilities/targets/azure/judge";
import { azureProblems, azureSchema } from "../../../capabilities/targets/azure/schema";

const SPEC = {
  subscriptionId: "00000000-0000-0000-0000-000000000000",
  resourceGroup: "shop",
  names: ["a"],
};
const KEYS = { AZURE_TENANT_ID: "tenant", AZURE_CLIENT_ID: "app", AZURE_CLIENT_SECRET: "dummy" };

describe("the spec", () => {
  test.for([
    { subscriptionId: "../tenants" },
    { resourceGroup: ".." },
    { resourceGroup: "a/b" },
    { resourceGroup: "a%2Fb" },
    { names: [] },
    { names: [".."] },
    { names: ["a?x=1"] },
    { names: ["a\n"] },
  ])("refuses %j", change => {
    expect(azureSchema.safeParse({ ...SPEC, ...change }).success).toBe(false);
  });

  test("takes the names that Azure allows", () => {
    const spec = { ...SPEC, resourceGroup: "Büro_(1).eu", names: ["web-1.eu_"] };
    expect(azureSchema.parse(spec)).toEqual(spec);
  });

  test.for([
    [{ for: "DeAllocated" }, []],
    [{ for: "Delete" }, []],
    [{ for: "ready" }, ["for"]],
    [{ names: ["a", "A"] }, ["names"]],
  ])("finds the problems of %j", ([change, fields]) => {
    expect(azureProblems({ ...SPEC, ...change }).map(({ field }) => field)).toEqual(fields);
  });
});

describe("an account", () => {
  test("defaults to the public cloud", () => {
    expect(secretAccount("azure", KEYS)).toMatchObject({
      authority: "https://login.microsoftonline.com",
      instanceDiscovery: true,
      endpoint: "https://management.azure.com",
      tokenScope: "https://management.azure.com/.default",
    });
  });

  test("asks for a token for its own endpoint, without instance discovery", () => {
    const account = secretAccount("azure", {
      ...KEYS,
      AZURE_AUTHORITY_HOST: "https://login.example/",
      AZURE_RESOURCE_MANAGER_ENDPOINT: "https://arm.example/",
    });
    expect(account.tokenScope).toBe("https://arm.example/.default");
    expect(account.instanceDiscovery).toBe(false);
  });

  test.for([
    ["AZURE_TENANT_ID", "a/../b"],
    ["AZURE_TENANT_ID", "common"],
    ["AZURE_AUTHORITY_HOST", "http://login.example"],
    ["AZURE_AUTHORITY_HOST", "https://user@login.example"],
    ["AZURE_RESOURCE_MANAGER_ENDPOINT", "https://arm.example/?x="],
    ["AZURE_RESOURCE_MANAGER_ENDPOINT", "https://short:8443"],
    ["AZURE_TOKEN_AUDIENCE", "api://a api://b"],
    ["AZURE_COMPUTE_API_VERSION", "2020-06-01&x=1"],
  ])("refuses %s=%s, naming the key and not the value", ([key, value]) => {
    const keys = { ...KEYS, [key]: value };
    for (const read of [() => secretAccount("azure", keys), () => ownAccount(keys)]) {
      expect(read).toThrow(`${key} in `);
      expect(read).not.toThrow(value);
    }
  });

  test("is another one when a credential or an endpoint differs", () => {
    const changes = [
      {},
      { AZURE_CLIENT_SECRET: "rotated" },
      { AZURE_RESOURCE_MANAGER_ENDPOINT: "https://arm.example" },
    ];
    const ids = changes.map(change => secretAccount("azure", { ...KEYS, ...change }).id);
    expect(new Set(ids).size).toBe(3);
  });

  test("of the operator prefers workload identity to a client secret", () => {
    expect(ownAccount(KEYS).proof).toEqual({ clientSecret: "dummy" });
    const federated = ownAccount({ ...KEYS, AZURE_FEDERATED_TOKEN_FILE: "/token" });
    expect(federated.proof).toEqual({ tokenFile: "/token" });
  });

  test.for([{}, { ...KEYS, AZURE_CLIENT_SECRET: "" }, { AZURE_FEDERATED_TOKEN_FILE: "/token" }])(
    "of the operator is not guessed from %j",
    env => expect(() => ownAccount(env)).toThrow(/no Azure identity; set credentialsSecret/),
  );
});

describe("the verdict", () => {
  test.for([
    [["POWERSTATE/Running", "ProvisioningState/updating"], "Met", "1 of 1 VMs running"],
    [["ProvisioningState/failed", "PowerState/running"], "Pending", "and its provisioning failed"],
    [["ProvisioningState/creating", "PowerState/running"], "Pending", "state is creating"],
    [["ProvisioningState/Deleting", "PowerState/running"], "Pending", "state is deleting"],
    [["ProvisioningState/something-new", "PowerState/running"], "Pending", "is not finished"],
    [["ProvisioningState/failed/AllocationFailed"], "Pending", "failed (AllocationFailed)"],
    [["ProvisioningState/succeeded"], "Pending", "a has no power state yet"],
    [["PowerState/running-soon"], "Pending", "unknown power state"],
  ] as [string[], string, string][])("on %j is as expected", ([codes, state, text]) => {
    const verdict = judgeVms(SPEC, [{ name: "a", answer: stateOf(codes) }]);
    expect(verdict).toMatchObject({ state, message: expect.stringContaining(text) });
  });

  test.for([
    ["deallocated", "failed", "Met"],
    ["stopped", "deleting", "Pending"],
    ["starting", "creating", "Met"],
  ])("on a VM that is %s while provisioning is %s is %s", ([goal, provisioning, state]) => {
    const answer = stateOf([`PowerState/${goal}`, `ProvisioningState/${provisioning}`]);
    expect(judgeVms({ ...SPEC, for: goal }, [{ name: "a", answer }]).state).toBe(state);
  });

  test("is Met exactly when every VM is as awaited", () => {
    const state = fc.constantFrom("running", "stopped", "delete");
    const property = fc.property(state, fc.array(state, { minLength: 1 }), (goal, states) => {
      const seen = states.map((power, index) => ({
        name: `vm${index}`,
        answer: power === "delete" ? { missing: "VM" as const } : { power },
      }));
      const verdict = judgeVms({ ...SPEC, for: goal, names: seen.map(vm => vm.name) }, seen);
      expect(verdict.state).toBe(states.every(each => each === goal) ? "Met" : "Pending");
    });
    fc.assert(property, { seed: 1 });
  });

  test("of a partial look groups like errors and keeps the longest Retry-After", () => {
    const misses = ["a", "b", "c", "d", "e"].map((name, index) => ({
      name,
      error: new LookError("Throttled", "HTTP 429", index * 1000),
    }));
    const spec = { ...SPEC, names: [..."abcdef"] };
    expect(partialLook(spec, [{ name: "f", answer: { power: "stopped" } }], misses)).toMatchObject({
      reason: "Throttled",
      retryAfter: 4000,
      message: "0 of 6 VMs running: a, b, c and 2 more could not be read: HTTP 429; f is stopped",
    });
  });
});

describe("a VM that is not found", () => {
  const judged = (name: string) =>
    judgeVms({ ...SPEC, names: [name], for: "delete" }, [{ name, answer: { missing: "VM" } }]);

  test.for(["aks-pool-12345678-vmss00000a", "aks-pool-12345678-vmss_10"])(
    "does not count as deleted when it is the AKS node %s",
    name => expect(judged(name)).toMatchObject({ state: "Pending", reason: "ScaleSetInstance" }),
  );

  test("counts as deleted under any other name", () => expect(judged("web_1").state).toBe("Met"));
});
