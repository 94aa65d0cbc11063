// Builds dist/. With a path it builds only that: the library if it ends in .cjs, or else the command.
// With --script before the path, it builds the command as one CommonJS file.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import { chunksFolder, commandFiles, scriptFiles } from "./cli/bundle/command.mjs";
import { libraryFiles } from "./cli/bundle/library.mjs";

const { values, positionals } = parseArgs({
  options: { script: { type: "boolean" } },
  allowPositionals: true,
});

async function write(outfile) {
  const usual = outfile.endsWith(".cjs") ? libraryFiles : commandFiles;
  const files = await (values.script ? scriptFiles : usual)(outfile);
  // A chunk is named by its content, so those of earlier builds would pile up.
  rmSync(chunksFolder(outfile), { recursive: true, force: true });
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { mode: text.startsWith("#!") ? 0o755 : 0o644 });
  }
}

const [only] = positionals;
await Promise.all((only ? [only] : ["dist/waitrequest.mjs", "dist/library.cjs"]).map(write));
