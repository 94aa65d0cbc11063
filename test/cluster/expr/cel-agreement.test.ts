// Whatever our CEL answers, the API server's must answer too. It runs each expression as a
// validation of an admission policy that only warns, which lets one call try them all.
import fc from "fast-check";
import { expect, it } from "vitest";
import { compileCel } from "../../../capabilities/expr/cel";
import { eventually, ref, sharedCluster } from "../../harness";
import { answered, edges, expressions } from "../../unit/expr/cel-expressions";

const cluster = await sharedCluster();
const { api } = cluster;
const namespace = await cluster.namespace("cel-agreement");

/** A test gives only true or false, so the value is caught as the key that it looks up. */
function ours(source: string): string | undefined {
  let text: string | undefined;
  const keys = new Proxy(
    {},
    { getOwnPropertyDescriptor: (_, key) => void (text = /^=([^]*)/.exec(String(key))?.[1]) },
  );
  compileCel(`self["=" + string(${source})]`).evaluate(keys);
  return text;
}

/** The API server's complaint about each rule that it does not find true. */
async function disputed(title: string, rules: string[]): Promise<string[]> {
  const name = `${namespace}-${title}`;
  const version = "admissionregistration.k8s.io/v1";
  const configMaps = { apiGroups: [""], apiVersions: ["v1"], resources: ["configmaps"] };
  const policy = await api.create({
    ...ref(version, "ValidatingAdmissionPolicy", { name }),
    spec: {
      matchConstraints: {
        resourceRules: [{ ...configMaps, operations: ["CREATE"], resourceNames: [name] }],
      },
      // The first always fails, which shows that the policy is in force.
      validations: ["false", ...rules].map(expression => ({ expression })),
    },
  });
  const binding = await api.create({
    ...ref(version, "ValidatingAdmissionPolicyBinding", { name }),
    spec: { policyName: name, validationActions: ["Warn"] },
  });
  const complaints = await eventually(async () => {
    const line = ["create", "configmap", name, "-n", namespace, "--dry-run=server"];
    const { stderr } = await cluster.tryKubectl(line);
    const [first, ...others] = stderr.trim().split("\n");
    expect(first).toContain("failed expression: false");
    return others.map(warning => warning.replace(/^.*?with binding '.*?': /, ""));
  });
  await Promise.all([api.delete(binding), api.delete(policy)]);
  return complaints;
}

function rulesFor(sources: string[]): string[] {
  return [...new Set(sources)].flatMap(source => {
    const text = ours(source);
    return text === undefined ? [] : `string(${source}) == ${JSON.stringify(text)}`;
  });
}

it("D6: answers edge cases as the API server does, or gives an error", async () => {
  expect(answered.filter(source => ours(source) === undefined)).toEqual([]);
  expect(await disputed("edges", rulesFor([...answered, ...edges]))).toEqual([]);
});

it("answers random expressions as the API server does, or gives an error", async () => {
  const rules = rulesFor(fc.sample(expressions, { seed: 18, numRuns: 1500 }));
  expect(rules.length).toBeGreaterThan(500);
  expect(await disputed("random", rules)).toEqual([]);
});
