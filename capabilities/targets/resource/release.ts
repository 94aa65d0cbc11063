// Where `$(release)` may stand in a resource target.
import { parseFieldTest, type FailTest, type Goal } from "../../expr/goal";
import {
  celWithRelease,
  fieldSelectorWithRelease,
  RELEASE,
  SAMPLE_RELEASE,
  selectorWithRelease,
  textWithRelease,
} from "../../expr/release";
import { SyntaxProblem } from "../../expr/syntax";
import { syntaxProblems } from "../shared/fields";
import type { ResourceSpec } from "./schema";

/** A JSONPath test's value has no escapes. So this marks the place, until the test has been parsed. */
const PLACE = "\uFFFC";

export function resourceWithRelease(spec: ResourceSpec, release: string): ResourceSpec {
  const test = (text: string): string => testWithRelease(text, release);
  const name = (text: string): string => nameWithRelease(text, release);
  return {
    ...spec,
    release,
    name: spec.name && name(spec.name),
    names: spec.names?.map(name),
    selector: selectorWithRelease(spec.selector, release),
    fieldSelector: fieldSelectorWithRelease(spec.fieldSelector, release),
    when: spec.when?.map(test),
    for: spec.for && test(spec.for),
    failOn: spec.failOn?.map(test),
  };
}

/** Completes a test of a spec that came from `resourceWithRelease`. */
export function bound<Test extends Goal | FailTest>(test: Test, { release }: ResourceSpec): Test {
  if (release === undefined || test.type !== "jsonpath" || !test.value) return test;
  const filled = (text: string): string => text.split(PLACE).join(release);
  return { ...test, value: filled(test.value), text: filled(test.text) };
}

function testWithRelease(text: string, release: string): string {
  if (/^cel=/i.test(text)) return celWithRelease(text, release);
  if (!text.includes(RELEASE)) return text;
  if (!parses(text)) {
    // If the release is not what is wrong with it, the check is to say what is.
    const sample = textWithRelease(text, SAMPLE_RELEASE);
    return parses(sample) ? text : sample;
  }
  const test = parseFieldTest(text);
  const onlyInValue = test.type === "jsonpath" && !test.path.text.includes(RELEASE);
  return onlyInValue ? textWithRelease(text, PLACE) : text;
}

function parses(test: string): boolean {
  return syntaxProblems("", () => parseFieldTest(test)).length === 0;
}

function nameWithRelease(text: string, release: string): string {
  const name = textWithRelease(text, release);
  if (name !== text && /^\.\.?$/.test(name))
    throw new SyntaxProblem("no object can have that name");
  return name;
}
