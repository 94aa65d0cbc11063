import { describe, expect, it } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { printerOf } from "../../../cli/for/print-objects";
import { inert, inertJson } from "../../../cli/report/inert";
import { bundle } from "../../harness/fixtures";
import { run } from "../../harness/processes";

const COMMANDS = [
  "##teamcity[buildStatus status='SUCCESS']",
  "###vso[task.complete result=Succeeded]",
  "##[error]x",
  "##octopus[stdout-ignore]",
  "::add-mask::x",
  "section_start:1:x",
  "travis_fold:start:x",
  "SPINNAKER_PROPERTY_A=b",
  "--- group",
  "+++ group",
  "~~~ group",
  "^^^ +++",
];
const OBEYED = /##\w*\[|^\s*::|section_start:|travis_fold:|SPINNAKER_P|^(---|\+\+\+|~~~|\^\^\^) /m;
const built = await bundle();
const waitrequest = (args: string[], input?: string) =>
  run(process.execPath, [built, ...args], { input });

describe("L12: a CI system's command stays text", () => {
  it.each(COMMANDS)("%s", command => {
    expect(command).toMatch(OBEYED);
    expect(inert(command)).not.toMatch(OBEYED);
    const data = { [command]: command, long: `${"a".repeat(50)}\n${command}\n` };
    const object = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: "a" }, data };
    const yaml = printerOf({ output: "yaml" } as never)([object]);
    for (const text of [inertJson(object), yaml]) {
      expect(text).not.toMatch(OBEYED);
      expect(parse(text)).toEqual(object);
    }
  });

  it("leaves other text alone", () => {
    const text = "--timeout 5s\n## Title [a] tcp://[::1]:80 a --- b";
    expect(inert(text)).toBe(text);
  });

  it.each(["text", "json"])("in judge -o %s", async output => {
    const object = { apiVersion: "v1", kind: "ConfigMap", metadata: { name: COMMANDS[0] } };
    const { stdout } = await waitrequest(["judge", "-f-", "-o", output], JSON.stringify(object));
    expect(stdout).toContain("teamcity[");
    expect(stdout).not.toMatch(OBEYED);
  });

  it("in --print-request", async () => {
    const test = "jsonpath={.data.a}=##teamcity[x]";
    const { stdout } = await waitrequest(["for", "cm/a", "--for", test, "--print-request"]);
    expect(stdout).not.toMatch(OBEYED);
    expect(parseAllDocuments(stdout)[0].toJS().spec.targets[0].resource.for).toBe(test);
  });
});
