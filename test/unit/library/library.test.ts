import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readSpec } from "../../../capabilities/api/plan";
import { review } from "../../../capabilities/api/review";
import { judge, WaitError, waitFor } from "../../../index";
import { schemaTypes } from "../../../library/schema-types";

const passes = { command: ["true"] };
const never = { command: ["false"] };
const copy = (copyFrom: object) => ({ file: { pod: "app", path: "/data/f", copyFrom } });
const inCluster = { targets: [{ resource: { kind: "ns", name: "default" } }] };

async function refusal(spec: unknown, options?: unknown): Promise<WaitError> {
  const error = await waitFor(spec as never, options as never).catch(error => error);
  expect(error).toBeInstanceOf(WaitError);
  return error;
}

test("the types are those that make generate writes", () => {
  expect(readFileSync("library/schema.d.ts", "utf8")).toBe(schemaTypes());
});

test("the page opens with an example that a test runs", () => {
  const [, shown] = /```js\n(.*?)```/s.exec(readFileSync("docs/library.md", "utf8"))!;
  expect(shown).toBe(readFileSync("examples/library/deployments.mjs", "utf8"));
});

test.each([passes, copy({ localPath: "/f" })])("a request may not have %j", target => {
  const spec = { targets: [target] };
  expect(readSpec(spec)).toHaveProperty("problems");
  const request = { apiVersion: "waitrequest.dev/v1alpha1", kind: "WaitRequest", spec };
  expect(review({ ...request, metadata: { name: "a" } }).plan).toBeUndefined();
});

test("a stored request's localPath is dropped, also beside another source", () => {
  const read = readSpec({ targets: [copy({ secret: "a", key: "b", localPath: "/f" })] });
  expect(read).toHaveProperty("plan.targets.0.spec.copyFrom", { secret: "a", key: "b" });
});

describe.concurrent("waitFor", () => {
  test.for([
    [undefined, "spec: is missing"],
    [{ targets: [] }, "spec.targets: is empty"],
    [{ targets: [passes], timout: "1s" }, "spec.timout: is not a field; did you mean timeout?"],
    [{ targets: [passes], timeout: 30 }, "spec.timeout: must be a duration"],
    [{ targets: [{ command: [""] }] }, "spec.targets[0].command: needs a program"],
    [{ targets: [{ ...passes, tcp: { address: "a:1" } }] }, "spec.targets[0]: set exactly one"],
    [{ targets: [{ resource: { kind: "po", all: true, for: "x" } }] }, "targets[0].resource.for:"],
    [{ targets: [copy({ localPath: "f", key: "k" })] }, "copyFrom.key: does not go with localPath"],
    [{ targets: [copy({ localPath: "f", secret: "s" })] }, "one of configMap, secret, localPath"],
    [{ targets: [copy({ localPath: "f" })], mode: "Continuous" }, "copyFrom: does not go with"],
  ])("refuses the spec %j", async ([spec, said]) => {
    const { status } = await refusal(spec);
    expect(status).toMatchObject({ phase: "Failed", message: expect.stringContaining(said) });
    expect(status.conditions[2]).toMatchObject({ status: "True", reason: "InvalidSpec" });
  });

  test.for([
    [{ timeout: "1s" }, "options.timeout: is not a field"],
    [{ namespace: "A/b" }, "options.namespace:"],
    [{ signal: {} }, "options.signal: must be an AbortSignal"],
    [{ onProgress: true }, "options.onProgress: must be a function"],
    [{ kubeconfig: "users:\n- token: x" }, /^options.kubeconfig: must be the path of a \w+ file$/],
    [{ kubeconfig: "/no/such" }, "options.kubeconfig: cannot read the kubeconfig /no/such"],
    [
      { kubeconfig: "/dev/null", context: "a" },
      'options.context: the kubeconfig has no context "a"',
    ],
  ])("refuses the options %j", async ([options, said]) => {
    const { status } = await refusal(inCluster, { kubeconfig: "/no/such", ...options });
    expect(status.phase).toBe("Failed");
    expect(status.message).toMatch(said);
  });

  test.for(["Once", "Continuous"] as const)("%s ends at the first verdict", async mode => {
    const seen: string[] = [];
    const onProgress = ({ phase }) => seen.push(phase);
    expect(await waitFor({ targets: [passes], mode }, { onProgress })).toMatchObject({
      phase: "Succeeded",
      progress: "1/1",
      targets: [{ name: "command/true", state: "Met" }],
      conditions: [{ type: "Ready", status: "True" }, { status: "False" }, { status: "False" }],
    });
    expect(seen.filter(phase => phase !== "Waiting")).toEqual(["Succeeded"]);
  });

  test("times out with what blocks", async () => {
    const error = await refusal({ targets: [never], timeout: "1s" });
    expect(error.message).toBe("TimedOut: command/false: exit code 1");
  });

  test("is cancelled before it starts, by its signal or its spec", async () => {
    const early = await refusal({ targets: [passes] }, { signal: AbortSignal.abort("why") });
    expect(early).toMatchObject({ cause: "why", status: { phase: "Cancelled", targets: [] } });
    expect((await refusal({ targets: [passes], cancel: true })).status.phase).toBe("Cancelled");
  });

  test("refuses an override, which only an operator acts on", async () => {
    const override = { until: "2999-01-01T00:00:00Z", reason: "incident" };
    const error = await refusal({ targets: [never], override });
    expect(error.message).toContain("spec.override: is only for a request that an operator runs");
  });

  test("an abort keeps how the targets stood, but does not undo a verdict", async () => {
    const abortingAt = (said: string) => {
      const control = new AbortController();
      const onProgress = ({ message }) => message.includes(said) && control.abort();
      return { signal: control.signal, onProgress };
    };
    expect((await refusal({ targets: [never] }, abortingAt("code 1"))).status).toMatchObject({
      phase: "Cancelled",
      targets: [{ reason: "CommandFailed" }],
    });
    expect((await waitFor({ targets: [passes] }, abortingAt("code 0"))).phase).toBe("Succeeded");
  });

  test.for([
    () => JSON.parse("{"),
    () => Promise.reject(new Error("no")),
    () => new Promise(() => {}),
    status => (status.phase = "Failed"),
  ])("a callback cannot change the result: %#", async onProgress => {
    expect((await waitFor({ targets: [passes] }, { onProgress })).phase).toBe("Succeeded");
  });
});

describe("judge", () => {
  const cache = {
    apiVersion: "example.com/v1",
    kind: "Cache",
    metadata: { name: "a" },
    status: { state: "Serving" },
  };
  const crd = {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { annotations: { "waitrequest.dev/ready": "jsonpath={.status.state}=Serving" } },
    spec: { group: "example.com", names: { kind: "Cache" } },
  };
  const serving = "cel=status.state == 'Serving'";

  test.each([
    [undefined, { kind: "Cache", name: "a", state: "Pending" }],
    [{ rules: [crd] }, { state: "Met" }],
    [{ for: serving }, { state: "Met" }],
    [
      { for: serving, when: ["condition=New"], explain: true },
      { state: "Pending", check: "when" },
    ],
    [{ failOn: [serving] }, { state: "Failed" }],
  ])("with %j", (options, expected) => expect(judge(cache, options)).toMatchObject(expected));

  test("reads a client's Date as the time that it stands for", () => {
    const metadata = { name: "a", deletionTimestamp: new Date() };
    expect(judge({ apiVersion: "v1", kind: "ConfigMap", metadata }).state).toBe("Pending");
  });

  test.each([
    [null, {}, "object: must be"],
    [cache, { for: "redy" }, "options.for:"],
    [cache, { failsOn: [] }, "did you mean failOn?"],
    [cache, { rules: [cache] }, "options.rules[0]: must be a CustomResourceDefinition"],
  ])("refuses bad arguments %#", (object, options, said) => {
    expect(() => judge(object as never, options as never)).toThrow(said);
  });
});
