import { clone, equals } from "ramda";
import * as z from "zod";
import type { Plan } from "../capabilities/api/plan";
import { at } from "../capabilities/base/json";
import { errorText } from "../capabilities/base/text";
import { inNamespace, needsCluster } from "../capabilities/engine/here";
import { runHere } from "../capabilities/engine/run-here";
import { endedAs, type RunStatus } from "../capabilities/engine/run-status";
import { SignInTimeout } from "../capabilities/kube/sign-in";
import type { RuleSet } from "../capabilities/readiness/custom/rule-set";
import { Leftovers } from "../capabilities/targets/job/leftovers";
import { namespaceName, problemIf } from "../capabilities/targets/shared/fields";
import { resolveAsThisHost } from "../capabilities/targets/shared/network/resolve";
import { NO_LIMIT } from "../capabilities/targets/target";
import type * as Api from "./api";
import { checked, refuse, rulesOption } from "./checked";
import { scopeInCluster, scopeWithoutCluster } from "./connections";
import { onAbort } from "./on-abort";
import { readRules } from "./rules";
import type { WaitStatus } from "./schema";
import { readLocalSpec } from "./spec";
import { statusOf, WaitError } from "./status";

const isFunction = (value: unknown): boolean => typeof value === "function";
const isSignal = (value: unknown): boolean =>
  isFunction((value as Api.Signal).addEventListener) && "aborted" in (value as Api.Signal);
// Other errors quote the path, and a kubeconfig's text holds credentials.
const isPath = (value: unknown): boolean => typeof value === "string" && /^[^\n{].*$/.test(value);

const optionsSchema = z.object({
  namespace: namespaceName.optional(),
  kubeconfig: z.custom<string>(isPath, "must be the path of a kubeconfig file").optional(),
  context: z.string().min(1).optional(),
  rules: rulesOption,
  signal: z.custom<Api.Signal>(isSignal, "must be an AbortSignal").optional(),
  onProgress: z.custom<Api.WaitOptions["onProgress"]>(isFunction, "must be a function").optional(),
} satisfies Record<keyof Api.WaitOptions, z.ZodType>);

export const waitFor: typeof Api.waitFor = (spec, options) =>
  new Promise((resolve, reject) => new Wait(resolve, reject).start(spec, options ?? {}));

/** One call of `waitFor`. Every ending goes through `#settle`, and only the first counts. */
class Wait {
  readonly #ended = new AbortController();
  /** The engine's own timers do not keep the process alive. */
  readonly #keepAlive = setInterval(() => undefined, NO_LIMIT);
  #options: Api.WaitOptions = {};
  #stopListening?: () => void;
  #run?: RunStatus;
  #status?: WaitStatus;
  #leftovers?: Leftovers;
  /** Aborts after `#ended`, once its Jobs are deleted. */
  readonly #disconnect = new AbortController();

  constructor(
    private readonly resolve: (status: WaitStatus) => void,
    private readonly reject: (error: WaitError) => void,
  ) {}

  start(spec: unknown, options: unknown): void {
    let reason = "InvalidOptions";
    try {
      const { rules, ...rest } = checked("options", optionsSchema, options);
      const { signal } = (this.#options = rest);
      const userRules = rules === undefined ? undefined : userRulesOf(rules);
      reason = "InvalidSpec";
      const { plan, cancelled } = readLocalSpec(spec);
      const aborted = (): void => this.#cancel("the signal was aborted", signal?.reason);
      if (signal?.aborted) return aborted();
      if (cancelled) return this.#cancel("spec.cancel is set");
      this.#stopListening = signal && onAbort(signal, aborted);
      this.#follow(plan, userRules).catch((error: unknown) =>
        error instanceof SignInTimeout
          ? this.#end({ phase: "TimedOut", message: error.message })
          : this.#fail("InvalidKubeconfig", forOptions(error)),
      );
    } catch (error) {
      this.#fail(reason, errorText(error));
    }
  }

  async #follow(plan: Plan, userRules?: RuleSet): Promise<void> {
    const { signal } = this.#ended;
    const scope = (await needsCluster(plan))
      ? await scopeInCluster(this.#options, plan.timeout, this.#disconnect.signal)
      : scopeWithoutCluster(this.#options);
    if (signal.aborted) return;
    resolveAsThisHost();
    this.#leftovers = new Leftovers(scope.cluster.clock, message => process.emitWarning(message));
    runHere(
      inNamespace(plan, scope.namespace),
      { ...scope, userRules, leftovers: this.#leftovers },
      run => this.#hear(run),
      signal,
    );
  }

  #hear(run: RunStatus): void {
    if (equals(run, this.#run)) return;
    this.#run = run;
    const status = (this.#status = statusOf(run, this.#status));
    // The verdict stands even if the callback aborts.
    if (status.phase !== "Waiting") this.#stopListening?.();
    const tell = async (): Promise<unknown> => this.#options.onProgress?.(clone(status));
    tell().catch(() => undefined);
    if (status.phase !== "Waiting") this.#settle(status);
  }

  #cancel(why: string, cause?: unknown): void {
    const message = this.#run ? `${why}, while waiting for ${this.#run.message}` : why;
    this.#end({ phase: "Cancelled", message }, cause);
  }

  #fail(reason: string, message: string): void {
    this.#end({ phase: "Failed", reason, message });
  }

  #end(verdict: Parameters<typeof endedAs>[0], cause?: unknown): void {
    this.#settle(statusOf(endedAs(verdict, this.#run, Date.now()), this.#status), cause);
  }

  #settle(status: WaitStatus, cause?: unknown): void {
    if (this.#ended.signal.aborted) return;
    this.#ended.abort();
    this.#stopListening?.();
    const leave = (): void => {
      this.#disconnect.abort();
      clearInterval(this.#keepAlive);
      if (status.phase === "Succeeded") this.resolve(status);
      else this.reject(new WaitError(status, cause === undefined ? undefined : { cause }));
    };
    if (this.#leftovers?.isEmpty === false) void this.#leftovers.removeAll().then(leave);
    else leave();
  }
}

function userRulesOf(rules: string | unknown[]): RuleSet {
  const index = Array.isArray(rules) ? rules.findIndex(rule => at(rule, "apiVersion")) : -1;
  const message = "must be a rule with kinds and checks: a wait reads CRDs from the cluster";
  refuse(problemIf(index >= 0, `options.rules[${index}]`, message));
  return readRules(rules);
}

/** A kubeconfig's errors are worded for the command's flags. */
function forOptions(error: unknown): string {
  const text = errorText(error).replace(/pass --(kubeconfig|context)/, "set options.$1");
  return `options.${/has no (current )?context/.test(text) ? "context" : "kubeconfig"}: ${text}`;
}
