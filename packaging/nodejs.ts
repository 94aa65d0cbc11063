// The Node.js that goes into the executable.
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { outputOf } from "./output-of";

/** The C and C++ runtimes, which are all that the builds from nodejs.org link. */
const RUNTIME =
  /^(linux-(vdso|gate)|ld-|ld64|lib(c|m|dl|rt|pthread|atomic|gcc_s|stdc\+\+)\.(so|musl))/;

const REMEDY = "Put a build from nodejs.org first on the PATH, leave NODEJS unset, and try again.";

/** Throws unless a copy of `node` would run on another machine. */
export function checkEmbeddable(node: string): void {
  if (process.platform !== "linux") throw new Error("The release is built on Linux only.");
  const needed = linkedBy(node).filter(library => !RUNTIME.test(library));
  if (needed.length === 0) return;
  throw new Error(
    `${node} is not self-contained, so it cannot become the executable: it needs ${needed.join(", ")}.\n${REMEDY}`,
  );
}

/** The last day of each line with long-term support, from schedule.json in nodejs/Release. */
const END_OF_LIFE: Record<string, string> = {
  20: "2026-04-30",
  22: "2027-04-30",
  24: "2028-04-30",
  26: "2029-04-30",
};

/** Why this version of Node.js cannot be counted on for security fixes, if so. */
export function lackOfSupport(version: string, now: number): string | undefined {
  const end = END_OF_LIFE[parseInt(version)];
  if (!end) return `Node.js ${version} is of no long-term line that packaging/nodejs.ts lists`;
  if (new Date(now).toISOString().slice(0, 10) <= end) return undefined;
  return `Node.js ${version} has had no security fixes since its end of life on ${end}`;
}

/** Whoever runs the executable cannot update the Node.js in it. */
export function checkSupported(): void {
  const lack = lackOfSupport(process.versions.node, Date.now());
  if (!lack) return;
  if (process.env.ALLOW_UNSUPPORTED_NODE === "1") {
    console.error(`warning: ${lack}. Do not publish this executable.`);
    return;
  }
  throw new Error(
    `${lack}, so it cannot become the executable.\n` +
      "Put a supported LTS build from nodejs.org first on the PATH. For a release that you will not publish, add ALLOW_UNSUPPORTED_NODE=1.",
  );
}

function linkedBy(program: string): string[] {
  try {
    const lines = outputOf("ldd", [program]).match(/^\s*\S+(?= (=>|\())/gm) ?? [];
    return lines.map(line => basename(line.trim()));
  } catch (error) {
    // ldd fails on a program that links nothing.
    if (/not a (valid )?dynamic/i.test(String(error))) return [];
    throw error;
  }
}

/** Where nodejs.org's archives and the Linux packages keep it, from the installation's root. */
const LICENCE_FILES = [
  "LICENSE",
  "share/doc/nodejs/LICENSE",
  "share/doc/node/LICENSE",
  "share/licenses/nodejs/LICENSE",
];

/** The licence of the running Node.js, which also covers V8, OpenSSL and the rest that is in it. */
export function nodeLicence(): string {
  const named = process.env.NODE_LICENSE;
  const places = named ? [named] : LICENCE_FILES.map(file => join(process.execPath, "../..", file));
  const text = places
    .filter(place => existsSync(place))
    .map(place => readFileSync(place, "utf8"))
    .find(text => text.startsWith("Node.js is licensed"));
  if (text) return text;
  throw new Error(
    `The licence of Node.js is not at ${places.join(" or ")}.\nSet NODE_LICENSE to the LICENSE file of Node.js ${process.version}.`,
  );
}
