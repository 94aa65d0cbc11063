import * as z from "zod";
import { withoutCredentials } from "../../base/redact";
import { clip } from "../../base/text";
import { met, pending, type Result } from "../../readiness/result";
import { problemIf } from "../shared/fields";
import { NO_LIMIT, type PolledType } from "../target";
import { runCommand, type Exit } from "./process";

/** A program on this host. It is not in the registry, so that no file or stored request can ask for it. */
export const command: PolledType<string[], Exit> = {
  schema: z.array(z.string()).min(1),
  // Only the program: its arguments can hold a password.
  label: words => `command/${clip(withoutCredentials(words[0] ?? "", words))}`,
  problems: words =>
    problemIf(!words[0] || words.some(word => word.includes("\0")), "", "needs a program to run"),
  access: () => [],
  limit: NO_LIMIT,
  hasSideEffects: true,
  observe: (words, { signal }) => runCommand(words, signal),
  judge: (_, exit) => judge(exit),
};

function judge(exit: Exit): Result {
  if ("unstarted" in exit) return pending("CommandNotRun", `cannot run it: ${exit.unstarted}`);
  if (exit.code === 0) return met("Exited", "exit code 0");
  const how = exit.signal ? `killed by ${exit.signal}` : `exit code ${exit.code}`;
  return pending("CommandFailed", exit.lastLine ? `${how}: ${clip(exit.lastLine, 200)}` : how);
}
