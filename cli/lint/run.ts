import { errorText, plainText } from "../../capabilities/base/text";
import { crdsAmong } from "../../capabilities/readiness/judgement";
import { EXIT } from "../exit-codes";
import { isMeantAsRequest } from "../input/identity";
import type { InputFlags } from "../input/options";
import { located, problemText } from "../input/problems";
import { readObjects } from "../input/read-objects";
import { print } from "../print";
import { inert } from "../report/inert";
import { exitOnSignals } from "../signals";
import { problemsOf } from "./problems";

export interface LintFlags extends InputFlags {
  rules?: string[];
}

/** Returns the exit code. */
export async function runLint(flags: LintFlags): Promise<number> {
  exitOnSignals();
  const unreadable = flags.rules ? await faultsInRules(flags) : [];
  const found = await readObjects(flags, problem => unreadable.push(problem));
  const crds = crdsAmong(found.map(({ value }) => value)).map(([, crd]) => crd);
  const requests = found.filter(({ value }) => isMeantAsRequest(value));
  const problems = unreadable.concat(
    requests.flatMap(request =>
      located(request.origin, problemsOf(request, crds)).map(problem =>
        problemText(request.origin, problem),
      ),
    ),
  );
  const also = flags.rules ? " and the rules" : "";
  const summary = `Checked ${count(requests.length, "WaitRequest")}${also}: ${count(problems.length, "problem")}.`;
  await print([...problems.map(problem => inert(plainText(problem))), summary]);
  return problems.length > 0 ? EXIT.usage : EXIT.met;
}

async function faultsInRules(flags: LintFlags): Promise<string[]> {
  const { readRules } = await import("../input/rules");
  return readRules(flags).then(
    () => [],
    (error: unknown) => [errorText(error)],
  );
}

function count(number: number, noun: string): string {
  return `${number || "no"} ${noun}${number === 1 ? "" : "s"}`;
}
