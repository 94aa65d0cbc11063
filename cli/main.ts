#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { withoutCredentials } from "../capabilities/base/redact";
import { errorText, plainText } from "../capabilities/base/text";
import { SignInTimeout } from "../capabilities/kube/sign-in";
import { version } from "../package.json";
import { shareClusterFlags } from "./cluster-flags";
import { addCompletionCommand } from "./completion/command";
import { EXIT } from "./exit-codes";
import { addForCommand } from "./for/command";
import { addJudgeCommand } from "./judge";
import { addLintCommand } from "./lint/command";
import { addOperatorCommand } from "./operator";
import { addOverrideCommand } from "./override/command";
import { addReleaseGatesCommand } from "./release-gates/command";
import { inert } from "./report/inert";
import { addWaitCommand } from "./wait/command";
import { addWhyCommand } from "./why/command";

/** build.mjs writes this in, so the environment of a run has no say. */
const COMMIT = process.env.WAITREQUEST_COMMIT;

/** An error may quote a word of the command line, and a mistyped flag still has its value. */
function safe(error: string): string {
  const named = error.replace(/(unknown option '(?:--[^=\n]+(?==)|-[^-])).*'/, "$1'");
  return withoutCredentials(named, process.argv.slice(2));
}

const program = new Command("waitrequest")
  .description("Wait for Kubernetes objects, and say what blocks.")
  .version(`${version}\ncommit ${COMMIT}`)
  .showHelpAfterError("(add --help for usage)")
  .configureOutput({ outputError: (text, write) => write(inert(safe(text))) })
  .exitOverride();

shareClusterFlags(program);
addForCommand(program);
addWaitCommand(program);
addWhyCommand(program);
addOverrideCommand(program);
addJudgeCommand(program);
addLintCommand(program);
addOperatorCommand(program);
addReleaseGatesCommand(program);
addCompletionCommand(program);

/** Without its `--`, `for pg_isready -h db` asks for our help, and must not pass for a wait that did. */
function meantToWait(): boolean {
  const at = process.argv.indexOf("for");
  if (at < 0 || process.argv.length - at <= 2) return false;
  console.error("error: nothing was waited for; a command to run goes after --");
  return true;
}

function fail(error: unknown): never {
  // Commander has printed its own message.
  if (error instanceof CommanderError)
    process.exit(error.exitCode === 0 && !meantToWait() ? 0 : EXIT.usage);
  console.error(inert(`error: ${plainText(safe(errorText(error)))}`));
  process.exit(error instanceof SignInTimeout ? EXIT.timedOut : EXIT.usage);
}

/** Node.js exits with 0 once it has nothing left to do, even if no verdict has come. */
function unfinished(): void {
  process.exitCode ??= 13;
}

process.on("beforeExit", unfinished);
program.parseAsync().then(() => process.off("beforeExit", unfinished), fail);
