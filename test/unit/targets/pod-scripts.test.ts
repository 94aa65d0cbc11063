import { execFileSync, spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import {
  answersIn,
  copyCommand as copyWithDigest,
  inspectCommand,
  MARKER,
  sha256,
} from "../../../capabilities/targets/pod/scripts";
import type { Command } from "../../../capabilities/targets/pod/session";

const root = fs.mkdtempSync(join(tmpdir(), "pod-scripts-"));
afterAll(() => fs.rmSync(root, { recursive: true }));

const copyCommand = (path: string, content: Buffer) =>
  copyWithDigest(path, content, sha256(content));
const folder = () => fs.mkdtempSync(join(root, "d"));
const TOOLS = ["cat", "sha256sum", "mv", "rm"];
const NEW = Buffer.alloc(200_000, "new\0\n");
const which = (tool: string) =>
  execFileSync("/bin/sh", ["-c", 'command -v "$1"', "sh", tool], { encoding: "utf8" }).trim();

/** Runs on this machine's shell. Input that is left unread shows as EPIPE. */
function answers({ words, input }: Command, count = 1, PATH = process.env.PATH) {
  const { stdout, error } = spawnSync("/bin/sh", words.slice(1), { input, env: { PATH } });
  if (error) throw error;
  return answersIn(stdout, count);
}

function pathWithout(missing: string) {
  const bin = folder();
  for (const tool of TOOLS) if (tool !== missing) fs.symlinkSync(which(tool), join(bin, tool));
  return bin;
}

test("any bytes reach any name, and nothing else is left", () => {
  const unit = fc.constantFrom(..." '\"\\\n-*?[$`;&é%a");
  const names = fc.string({ unit, minLength: 1 });
  const property = fc.property(names, fc.uint8Array(), (name, bytes) => {
    const dir = join(folder(), name);
    fs.mkdirSync(dir);
    const content = Buffer.from(bytes);
    expect(answers(copyCommand(join(dir, name), content))).toEqual(["copied"]);
    expect(fs.readdirSync(dir)).toEqual([name]);
    expect(fs.readFileSync(join(dir, name))).toEqual(content);
    const inspect = inspectCommand(`${dir}/`, [name], "digest");
    expect(answers(inspect)).toEqual([`digest ${sha256(content)}`]);
  });
  fc.assert(property, { seed: 4, numRuns: 25, examples: [["-n", new Uint8Array()]] });
});

test("input that ends early leaves the old file and no other", () => {
  const dir = folder();
  fs.writeFileSync(join(dir, "f"), "old");
  const cut = { ...copyCommand(join(dir, "f"), NEW), input: NEW.subarray(0, 1000) };
  expect(answers(cut)).toEqual(["incomplete"]);
  expect(fs.readdirSync(dir)).toEqual(["f"]);
  expect(fs.readFileSync(join(dir, "f"), "utf8")).toBe("old");
});

test("a replaced file keeps its mode", () => {
  const path = join(folder(), "f");
  fs.writeFileSync(path, "old", { mode: 0o400 });
  expect(answers(copyCommand(path, NEW))).toEqual(["copied"]);
  expect(fs.statSync(path).mode & 0o777).toBe(0o400);
});

test("a copy refuses a directory at the path, and a missing one above it", () => {
  const dir = folder();
  expect(answers(copyCommand(dir, NEW))).toEqual(["directory"]);
  expect(answers(copyCommand(join(dir, "a/b/f"), NEW))).toEqual(["no-directory"]);
  expect(fs.readdirSync(dir)).toEqual([]);
});

test.each([
  ["is copied where mv has no -T", "", "copied"],
  ["stays out of a directory that appears just before the rename", 'mkdir "$3"', "directory"],
])("a file %s", (_, interference, answer) => {
  const [dir, bin] = [folder(), folder()];
  const mv = `#!/bin/sh\n[ "$1" = -fT ] && exit 1\n${interference}\nexec ${which("mv")} "$@"\n`;
  fs.writeFileSync(join(bin, "mv"), mv, { mode: 0o755 });
  const PATH = `${bin}:${process.env.PATH}`;
  expect(answers(copyCommand(join(dir, "f"), NEW), 1, PATH)).toEqual([answer]);
  expect(fs.readdirSync(dir, { recursive: true })).toEqual(["f"]);
});

test.each(TOOLS)("a copy without %s says so, reads its input and writes nothing", tool => {
  const dir = folder();
  expect(answers(copyCommand(join(dir, "f"), NEW), 1, pathWithout(tool))).toEqual([
    `needs ${tool}`,
  ]);
  expect(fs.readdirSync(dir)).toEqual([]);
});

test("only a digest needs sha256sum", () => {
  const dir = folder();
  fs.writeFileSync(join(dir, "f"), "");
  fs.mkdirSync(join(dir, "d"));
  fs.symlinkSync("/dev/null", join(dir, "s"));
  const inspect = (depth: "kind" | "digest") =>
    answers(inspectCommand(`${dir}/`, ["f", "d", "s", "x"], depth), 4, pathWithout("sha256sum"));
  expect(inspect("kind")).toEqual(["file", "directory", "special", "absent"]);
  expect(inspect("digest")).toEqual(["needs sha256sum", "directory", "special", "absent"]);
});

test.each(["", "copied\n", `${MARKER}\n`, `copied\nextra\n${MARKER}\n`])(
  "the output %j confirms nothing",
  output => expect(answersIn(Buffer.from(output), 1)).toBeUndefined(),
);
