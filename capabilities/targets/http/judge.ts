import { quote } from "../../base/text";
import { compileCel } from "../../expr/cel";
import { parseKeepingDoubles } from "../../expr/doubles";
import { failed, met, pending, type Result } from "../../readiness/result";
import { statusText, type Reply } from "./call";
import type { HttpSpec } from "./schema";

type Outcome = { holds: boolean } | { problem: string };

export function isAwaited({ status: listed }: HttpSpec, status: number): boolean {
  return listed ? listed.includes(status) : status >= 200 && status < 300;
}

export function judge(spec: HttpSpec, reply: Reply): Result {
  const answer = statusText(spec, reply);
  if (spec.failOn === undefined) return judgeGoal(spec, reply, answer);
  const failure = test(spec.failOn, reply.body);
  if ("holds" in failure && failure.holds) {
    const message = `${answer}, and failOn ${quote(spec.failOn)} is true`;
    return { ...failed("FailOn", message), alarm: true };
  }
  const result = judgeGoal(spec, reply, answer);
  if ("holds" in failure) return result.state === "Met" ? result : { ...result, alarm: false };
  return result.state === "Met"
    ? pending("WrongBody", `${answer}, but failOn cannot be checked: ${failure.problem}`)
    : result;
}

function judgeGoal(spec: HttpSpec, reply: Reply, answer: string): Result {
  if (!isAwaited(spec, reply.status)) {
    return pending("WrongStatus", `${answer}, not ${spec.status?.join(" or ") ?? "2xx"}`);
  }
  if (isUnproven(spec, reply)) {
    const fix = "set url to it, test the body, or list the redirect's code in status";
    return pending("Redirected", `${answer}, which may be a login page; ${fix}`);
  }
  const miss = bodyMiss(spec, reply.body);
  return miss ? pending("WrongBody", `${answer}, but ${miss}`) : met("Matched", answer);
}

/** Another origin's status code says nothing of this one, unless the host only moved to https. */
function isUnproven({ url, bodyContains, cel }: HttpSpec, { redirectedTo: to }: Reply): boolean {
  if (!to || bodyContains !== undefined || cel !== undefined) return false;
  const from = new URL(url);
  const upgraded =
    from.hostname === to.hostname && from.protocol === "http:" && to.protocol === "https:";
  return from.origin !== to.origin && !upgraded;
}

function bodyMiss({ bodyContains, cel }: HttpSpec, body: Buffer): string | undefined {
  if (bodyContains !== undefined && !body.includes(bodyContains)) {
    return `the body lacks ${quote(bodyContains)}`;
  }
  if (cel === undefined) return undefined;
  const outcome = test(cel, body);
  if ("problem" in outcome) {
    return outcome === NOT_JSON ? outcome.problem : `cel has no answer: ${outcome.problem}`;
  }
  return outcome.holds ? undefined : `cel ${quote(cel)} is false`;
}

const NOT_JSON = { problem: "the body is not JSON" };

function test(source: string, body: Buffer): Outcome {
  let json: unknown;
  try {
    // Unlike toString, this drops a byte order mark.
    json = parseKeepingDoubles(new TextDecoder().decode(body));
  } catch {
    return NOT_JSON;
  }
  return compileCel(source).evaluate(json);
}
