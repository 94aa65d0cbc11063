import { at, parseJson, textAt } from "../../base/json";
import { clip, quote } from "../../base/text";
import { ApiError, LookError, parseRetryAfter } from "../../kube/errors";

/** How a command ended. `complaint` is the last line of its standard error. */
export type Ending =
  | { kind: "exited"; code: number; stdout: Buffer; complaint: string }
  | { kind: "missing"; program: string }
  | { kind: "flooded" };

const NOT_FOUND = /executable file .*not found|(exec|stat)[: ].*no such file or directory/i;

/**
 * Reads the Status that ends an exec session. Throws if it has no exit code, unless it says that
 * the program is missing.
 */
export function endingOf(
  statusText: string,
  program: string,
  output: { stdout: Buffer; stderr: string },
): Ending {
  const status = parseJson(statusText);
  const code = textAt(status, "status") === "Success" ? 0 : exitCodeOf(status);
  if (code !== undefined) {
    return { kind: "exited", code, stdout: output.stdout, complaint: lastLine(output.stderr) };
  }
  const message = textAt(status, "message") ?? "its status cannot be read";
  if (NOT_FOUND.test(message)) return { kind: "missing", program };
  const cause = steady(message).replace(/^.*(OCI runtime|error executing command in)/s, "$1");
  throw new LookError("ExecFailed", `cannot run ${quote(program)}: ${clip(cause, 400)}`);
}

/** The reason and the message for any ending but exit code 0. */
export function explain(ending: Ending): [reason: string, message: string] {
  switch (ending.kind) {
    case "missing":
      return ["BinaryNotFound", `has no ${quote(ending.program)} to run`];
    case "flooded":
      return [
        "OutputTooLarge",
        "cut off: the output is over the limit of 1 MiB, or of 50,000 writes",
      ];
    case "exited": {
      const detail = ending.complaint && `: ${ending.complaint}`;
      return ["CommandFailed", `exit code ${ending.code}${detail}`];
    }
  }
}

/**
 * The error for a refused WebSocket upgrade. The API server answers with a Status, and a kubelet
 * with plain text.
 */
export function refusalOf(code: number, body: string, retryAfter?: unknown): ApiError {
  const status = parseJson(body);
  const plain = status === undefined && !body.includes("<") ? body.trim() : "";
  const said = textAt(status, "message") || plain || `the API server answered HTTP ${code}`;
  const hint = code === 403 ? " (exec may be turned off in the operator's install)" : "";
  const message = clip(steady(said), 600) + hint;
  const reason = textAt(status, "reason") || "ExecRefused";
  return new ApiError(code, { reason, message }, parseRetryAfter(retryAfter));
}

/**
 * Removes ids and ports, which differ between tries and would each cause a status write, and URLs
 * and digests, which can reveal a Secret's content.
 */
export function steady(text: string): string {
  return text
    .replace(/\b(https?|wss?):\/\/[^\s"]+/g, "<url>")
    .replace(/[0-9a-f]{32,}/g, "<id>")
    .replace(/(\d|\]):\d{1,5}\b/g, "$1");
}

function exitCodeOf(status: unknown): number | undefined {
  const causes = at(at(status, "details"), "causes");
  const cause: unknown = Array.isArray(causes)
    ? causes.find(each => textAt(each, "reason") === "ExitCode")
    : undefined;
  const code = textAt(cause, "message") ?? "";
  return /^-?[1-9]\d*$/.test(code) ? Number(code) : undefined;
}

function lastLine(text: string): string {
  return clip(text.trimEnd().split("\n").at(-1) ?? "", 300);
}
