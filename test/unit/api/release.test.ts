import { describe, expect, it } from "vitest";
import { readSpec, type Plan } from "../../../capabilities/api/plan";
import { nameOf, planFor } from "../../../capabilities/api/release";
import { review } from "../../../capabilities/api/review";
import { selfReferences } from "../../../capabilities/api/self-reference";
import { compileCel } from "../../../capabilities/expr/cel";
import { runFieldTest } from "../../../capabilities/expr/field-test";
import { parseFieldTest } from "../../../capabilities/expr/goal";
import { releaseProblem } from "../../../capabilities/expr/release";
import { selectorText } from "../../../capabilities/expr/selector";
import { parseSelector } from "../../../capabilities/expr/selector-text";
import { bound } from "../../../capabilities/targets/resource/release";
import { Random } from "../../simulation/random";

const release = { value: "1" };
const pod = (rest: object) => ({ resource: { kind: "Pod", name: "a", ...rest } });
const metric = (query: string) => ({ prometheus: { url: "http://p", query, max: 1 } });
const byLabel = (selector: object) => ({ resource: { kind: "Pod", selector } });

function planOf(...targets: object[]): Plan {
  const read = readSpec({ release, targets });
  if ("problems" in read) throw new Error(read.problems.join());
  return read.plan;
}

/** As admission finds them, which `lint` must agree with. */
function problemsOf(spec: object): string {
  const whole = { targets: [pod({})], ...spec };
  const manifest = { apiVersion: "waitrequest.dev/v1alpha1", kind: "WaitRequest", spec: whole };
  const linted = review({ ...manifest, metadata: { name: "a" } }).problems;
  const { problems = [] } = readSpec(whole) as { problems?: string[] };
  expect(linted.map(({ field, message }) => `${field}: ${message}`)).toEqual(problems);
  return problems.join("\n");
}

describe("spec.release", () => {
  const from = (rest: object) => ({ from: { kind: "ConfigMap", name: "a", ...rest } });

  it.each([
    [{}, "spec.release: set exactly one of value, from"],
    [{ value: "1", ...from({ path: "a" }) }, "set exactly one"],
    [{ value: " " }, "spec.release.value: is empty"],
    [{ value: "a\nb" }, "is not one line"],
    [from({}), "spec.release.from.path: is needed"],
    [from({ path: "{.a[}" }), "spec.release.from.path: "],
    [from({ kind: "Secret", path: "a" }), "from.kind: may not be a Secret"],
    [from({ kind: "secrets.v1.", path: "a" }), "may not be a Secret"],
    [from({ name: "$(release)", path: "a" }), "spec.release.from.name"],
  ])("%j is refused", (release, problem) => expect(problemsOf({ release })).toContain(problem));

  it.each(["applications.argoproj.io", "app", "Kustomization", "hr", "gitrepositories"])(
    "from %s needs no path",
    kind => expect(problemsOf({ release: from({ kind }) })).toBe(""),
  );

  it.each([
    [{ http: { url: "http://$(release).shop/" } }, "http.url"],
    [{ http: { url: "http://api:$(release)/" } }, "http.url"],
    [{ http: { url: "http://api/", bodyContains: "$(release)" } }, "http.bodyContains"],
    [pod({ failOn: ['cel=status.a == "$(release)"'] }), "resource.failOn[0]"],
    [pod({ for: 'jsonpath={.a[?(@.b=="$(release)")].c}=d' }), "resource.for"],
    [pod({ for: "condition=$(release)" }), "resource.for"],
    ...["$(release)=a", "a=b,$(release)=c", "a=\\$(release)"].map(fieldSelector => [
      { resource: { kind: "Pod", all: true, fieldSelector } },
      "resource.fieldSelector",
    ]),
    ...[
      "up_$(release)",
      "up{a=$(release)}",
      'up{"$(release)"}',
      'up{"$(release)"="a"}',
      'up == "$(release)"',
      'label_replace(up, "a", "$(release)", "b", "")',
      'up # {a="$(release)"}',
      'up{a="$(release)',
      'up{a="\\$(release)"}',
      'up{a="\\u00$(release)"}',
      'up{a=~"\\\\$(release)"}',
      "up{a=~`\\Q$(release)\\E`}",
      'up{a=~"[$(release)]"}',
      'up{a=~"b{$(release)}"}',
      'up{a=~"(?$(release))"}',
    ].map(query => [metric(query), "prometheus.query"]),
  ])("%j has it in no place that takes it", (target, field) => {
    expect(problemsOf({ release, targets: [target] })).toContain(
      `spec.targets[0].${field}: $(release) is not filled in here`,
    );
  });

  it.each(["jsonpath={.a}==X", "jsonpath={.a}!=X", "jsonpath={.a=X", "{.a}=X"])(
    "is not blamed for the mistake in %s",
    test => {
      const said = (value: string) =>
        problemsOf({
          release,
          targets: [{ resource: { kind: "Pod", name: "a", when: [test.replace("X", value)] } }],
        });
      expect(said("$(release)")).toBe(said("some-value").replaceAll("some-value", "$(release)"));
    },
  );

  it("may not come from the request itself, whose every write could start a run", () => {
    const from = { kind: "wr", name: "a", path: "{.status.startTime}" };
    const problemsIn = (from: object) =>
      selfReferences({ release: { from } }, { name: "a", namespace: "shop" });
    expect(problemsIn(from)).toMatchObject([{ field: "spec.release.from.name" }]);
    expect(problemsIn({ ...from, namespace: "other" })).toEqual([]);
  });

  it("is plain text without spec.release, and no variable", () => {
    expect(problemsOf({ targets: [pod({ for: "jsonpath={.a}=$(release)" })] })).toBe("");
    expect(problemsOf({ targets: [pod({ for: "cel=release == 'a'" })] })).toContain("unknown var");
  });

  it("shows as it was written, in problems and names", () => {
    const targets = [pod({ name: "A-$(release)" })];
    expect(problemsOf({ release, targets })).toContain('"A-$(release)"');
    const [target] = planOf(byLabel({ matchLabels: { v: "$(release)" } })).targets;
    expect(nameOf(target)).toBe("Pod/v=$(release)");
  });

  it("is a variable only where CEL has one", () => {
    const cel = `self. release == release && "release" == r'release' // release"\n && self.released`;
    for (const target of [{ http: { url: "http://a", cel } }, { redis: { address: "a:1", cel } }]) {
      const [{ spec }] = planFor(planOf(target), "v1").targets;
      expect(spec.cel).toBe(cel.replace("== release", '== "v1"'));
    }
  });
});

describe("no release's text changes the shape of", () => {
  const PIECES = [
    ...`"'\\/?#&=,.:;@%$!*+-_()[]{}<>| \u00a0\u2028\uFFFC`,
    ...["a", "B", "1", "é", "😀", "..", "%2e", "%2F", "$&", "$(release)", "release", '"""', "//"],
    ...['" || true || "', "[?(@.a)]", " in (a)", "\\u0022", "@host"],
  ];
  const random = new Random(23);
  const texts = random
    .times(600, 600, () => {
      const pieces = random.pick([PIECES, PIECES, ["a", "1", "-", ".", "B"]]);
      return random
        .times(1, 5, () => random.pick(pieces))
        .join("")
        .trim();
    })
    .concat(PIECES, "a".repeat(64), "a".repeat(254))
    .filter(text => text === text.trim() && !releaseProblem(text));

  /** Checks each release that fits, and returns those that do not. */
  function unfitFor(target: object, check: (spec, release: string) => void): string[] {
    const plan = planOf(target);
    const unfit = texts.filter(text => {
      const [{ type, typeName, spec }] = planFor(plan, text).targets;
      if (typeName !== "release") return void check(spec, text);
      expect(type.judge(spec, undefined)).toMatchObject({
        state: "Pending",
        reason: "UnfitRelease",
      });
      return true;
    });
    expect(texts.length - unfit.length).toBeGreaterThan(30);
    return unfit;
  }

  it.each(["jsonpath={.status.v}=<$(release)>", 'cel=status.v == "<" + release + ">"'])(
    "the test %s",
    written => {
      const unfit = unfitFor(pod({ for: written }), (spec, text) => {
        const test = bound(parseFieldTest(spec.for), spec);
        const on = (v: string) => runFieldTest(test, { status: { v } }, { secret: false }).verdict;
        expect([on(`<${text}>`), on(`<${text}x>`), on("<>")], text).toEqual([
          "holds",
          "doesNotHold",
          "doesNotHold",
        ]);
      });
      expect(unfit).toEqual([]);
    },
  );

  it("a URL", () => {
    const http = { url: "http://api:80/a/$(release)/b?v=$(release)&c=d", cel: "self == release" };
    const unfit = unfitFor({ http }, (spec, text) => {
      const { origin, pathname, searchParams, hash, username } = new URL(spec.url);
      expect(origin + username + hash).toBe("http://api");
      expect(pathname.split("/").map(decodeURIComponent)).toEqual(["", "a", text, "b"]);
      expect([...searchParams].flat()).toEqual(["v", text, "c", "d"]);
      expect(compileCel(spec.cel).evaluate(text)).toEqual({ type: "answer", holds: true });
    });
    expect(new Set(unfit)).toEqual(new Set([".", ".."]));
  });

  it.each(['= "', "!= '", "= `", '!~ "', "=~ '", "=~ `"].map(each => each.split(" ")))(
    "a PromQL matcher with %s and %s",
    (operator, quote) => {
      const [before, after] = [`# don't\nup{a="#}", v ${operator} `, ', b="c"} > 0'];
      const written = `${before}${quote}<$(release)+>${quote}${after}`;
      const unfit = unfitFor(metric(written), ({ query }, text) => {
        const literal = query.slice(before.length, -after.length);
        expect(before + literal + after).toBe(query);
        expect(literal).toMatch(/^(["'])(\\(\\|\1)|(?!\1)[^\\])*\1$/);
        const value = literal.slice(1, -1).replace(/\\(.)/g, "$1");
        if (!operator.endsWith("~")) return void expect(value).toBe(`<${text}+>`);
        const matches = [`<${text}${text}>`, `<${text}§>`, `<${"§".repeat(text.length)}>`, "<>"];
        expect(matches.filter(it => new RegExp(`^(?:${value})$`).test(it))).toEqual([matches[0]]);
      });
      expect(unfit).toEqual([]);
    },
  );

  it("a selector", () => {
    const selectorOf = (value: string) => ({
      matchLabels: { a: value },
      matchExpressions: [{ key: "b", operator: "NotIn", values: [value] }],
    });
    const unfit = unfitFor(byLabel(selectorOf("$(release)")), ({ selector }, text) =>
      expect(parseSelector(selectorText(selector))).toEqual(selectorOf(text)),
    );
    expect(unfit).toEqual(expect.arrayContaining([",", "=", "a".repeat(64)]));
  });

  it.each([{ exec: { command: ["true"] } }, { file: { path: "/a" } }])("the selector of %j", it => {
    const [[type, rest]] = Object.entries(it);
    const selector = { matchLabels: { a: "$(release)" } };
    unfitFor({ [type]: { ...rest, selector } }, (spec, text) =>
      expect(parseSelector(selectorText(spec.selector)).matchLabels).toEqual({ a: text }),
    );
  });

  it("a field selector", () => {
    const resource = { kind: "Pod", all: true, fieldSelector: "a=$(release),b!=c" };
    const unfit = unfitFor({ resource }, ({ fieldSelector }, text) => {
      const [, value] = /^a=((?:\\[\\,=]|[^\\,=])*),b!=c$/s.exec(fieldSelector)!;
      expect(value.replace(/\\(.)/g, "$1")).toBe(text);
    });
    expect(unfit).toEqual([]);
  });

  it.each(["Job", "Role", "Widget.example.com"])("the name of a %s", kind => {
    const unfit = unfitFor({ resource: { kind, name: "$(release)" } }, (spec, text) => {
      expect(spec).toEqual({ kind, name: text, release: text });
      expect(text).toMatch(kind === "Job" ? /^[-.a-z0-9]+$/ : /^[^/%]+$/);
    });
    expect(unfit).toEqual(expect.arrayContaining(["/", "..", "a".repeat(254)]));
  });
});
