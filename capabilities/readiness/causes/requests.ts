// From a WaitRequest down to its unmet targets.
import { at, listAt, numberAt, parseJson, textAt } from "../../base/json";
import { clip } from "../../base/text";
import { fieldSelectorWithRelease, textWithRelease } from "../../expr/release";
import { readSelector } from "../../expr/selector-schema";
import { namespaceOf, uidOf } from "../identity";
import { pending } from "../result";
import type { Cause } from "./cause";
import { HELD_BY_GATE, WEIGHT } from "./pod";
import type { Visit, Want } from "./world";

const MOST_TARGETS = 50;
const MOST_MEMBERS = 5_000;
/** There is no object, or it is another version than the one that is meant, or it is to go. */
const NOTHING_BELOW = ["KindNotServed", "WhenNotMet", "NotApplied", "AuthorForbidden", "Exists"];
/** Where a message goes on to another request. That part may quote this one, and would grow. */
const NESTED = new RegExp(`${HELD_BY_GATE}|request \\S+ is `);

const REQUEST_KIND = /^(wr|waitrequests?)((\.v1alpha1)?\.waitrequest(\.dev)?)?$/i;

/** Whether a `resource` target is about WaitRequests. */
export function isOnRequests(resource: unknown): boolean {
  const ours = textAt(resource, "apiVersion")?.startsWith("waitrequest.dev/") ?? true;
  return ours && REQUEST_KIND.test(textAt(resource, "kind") ?? "");
}

export function belowRequest(visit: Visit): Cause[] {
  const { object } = visit;
  const specs = listAt(object, "spec", "targets");
  const targets = listAt(object, "status", "targets");
  if (targets.length === 0) return belowSpecs(visit, specs);
  const isAny = at(object, "spec", "require") === "Any";
  const blamed = targets[isAny ? "every" : "some"](each => at(each, "state") === "Failed")
    ? "Failed"
    : "Pending";
  const ways = targets
    .map((target, index) => ({ target, index }))
    .filter(({ target }) => at(target, "state") === blamed && at(target, "reason") !== "NotStarted")
    .slice(0, MOST_TARGETS)
    .map(({ target, index }) => belowTarget(visit, target, index, objectsOf(specs[index], target)));
  return unavoidable(ways, isAny ? ways.length - 1 : 0);
}

/** As a `resource` target would name them. A `job` target remembers the Job that it made. */
function objectsOf(spec: unknown, status: unknown): unknown {
  if (!at(spec, "job")) return at(spec, "resource");
  const memory = parseJson(textAt(status, "memory") ?? "{}");
  const isThere = textAt(memory, "uid") && at(status, "reason") !== "Deleted";
  return isThere ? { kind: "Job.batch", name: textAt(memory, "job") } : undefined;
}

/** Until an operator has judged the targets, those that wait for readiness can be judged here. */
function belowSpecs(visit: Visit, specs: unknown[]): Cause[] {
  if ((textAt(visit.object, "status", "phase") ?? "Waiting") !== "Waiting") return [];
  return specs
    .map(spec => at(spec, "resource"))
    .filter(spec => (at(spec, "for") ?? "ready") === "ready" && !at(spec, "when"))
    .flatMap(spec => membersOf(visit, spec))
    .flatMap(member => visit.down(member))
    .map(cause => ({ ...cause, stuck: false }));
}

function membersOf({ object, read }: Visit, spec: unknown): unknown[] {
  const wants = wantsOf(resolved(spec, object), namespaceOf(object));
  return wants.flatMap(want => read(want) ?? []).slice(0, MOST_MEMBERS);
}

/** A cycle blocks only if more ways lead into one than can be `spared`. */
function unavoidable(ways: Cause[][], spared: number): Cause[] {
  const open = ways.filter(causes => causes.every(({ reason }) => reason !== "Cycle"));
  return (ways.length - open.length <= spared ? open : ways).flat();
}

/** How many of a set's `size` members need not be met. */
function spareOf(spec: unknown, size: number): number {
  const atLeast = String(at(spec, "atLeast") ?? "100%");
  const expected = Math.max(size, numberAt(spec, "minCount") ?? 0, listAt(spec, "names").length);
  const count = parseInt(atLeast);
  return Math.max(
    0,
    expected - (atLeast.endsWith("%") ? Math.ceil((expected * count) / 100) : count),
  );
}

function belowTarget(visit: Visit, target: unknown, index: number, spec: unknown): Cause[] {
  const { object: request } = visit;
  const [name, reason = "NotReady", message = ""] = ["name", "reason", "message"].map(key =>
    textAt(target, key),
  );
  const members = NOTHING_BELOW.includes(reason) ? [] : membersOf(visit, spec);
  // A goal of the request's own may be unmet by an object that is ready, like a CronJob.
  const isSole = members.length === 1 && /NotMet$|^FailOn$/.test(reason);
  const blocks = isSole ? pending(reason, message.split("; ")[0]!) : undefined;
  const own = (why: string): Cause =>
    visit.here({
      id: `${uidOf(request)} ${index} ${why}`,
      reason: why,
      message: clip(`${name}: ${quotable(message, spec, why === "Cycle")}`, 300),
      passing: why !== "Cycle" && textAt(request, "status", "phase") === "Waiting",
      weight: WEIGHT.unready,
      since: textAt(target, "since"),
    });
  const ways = members.map(member =>
    visit.cameFrom(member) ? [own("Cycle")] : visit.down(member, blocks),
  );
  const below = unavoidable(ways, spareOf(spec, members.length));
  // How this request stands is not for another wait's `stuck` to cut short.
  if (below.length > 0) return below.map(cause => ({ ...cause, stuck: false }));
  // A stored Cycle must not be its own evidence.
  return [own(reason === "Cycle" ? "NotReady" : reason)];
}

/** A target's message, up to where it goes on to another request. */
function quotable(message: string, spec: unknown, isLoop: boolean): string {
  const [said = ""] = message.split(isOnRequests(spec) ? "; " : NESTED);
  return isLoop ? `${said.endsWith(" ") ? said : ""}waits for this request in turn` : said;
}

/** With the release in its names and selectors. */
function resolved(spec: unknown, request: unknown): unknown {
  const release = textAt(request, "status", "release");
  if (!spec || release === undefined) return spec;
  const text = textWithRelease(JSON.stringify(spec), JSON.stringify(release).slice(1, -1));
  const fieldSelector = fieldSelectorWithRelease(textAt(spec, "fieldSelector"), release);
  return { ...(parseJson(text) as object), fieldSelector };
}

/** The objects of a `resource` target. */
function wantsOf(spec: unknown, home: string | undefined): Want[] {
  const [kind, apiVersion, fieldSelector, namespace = home] = [
    "kind",
    "apiVersion",
    "fieldSelector",
    "namespace",
  ].map(key => textAt(spec, key));
  // Objects of the same names here have nothing to do with those of another cluster.
  if (!kind || at(spec, "cluster") || /^secrets?(\.|$)/i.test(kind)) return [];
  const from = {
    kind,
    apiVersion,
    namespace: namespace === "*" ? undefined : namespace,
    named: true,
  };
  const names = [at(spec, "name"), ...listAt(spec, "names")].filter(it => typeof it === "string");
  if (names.length > 0)
    return names.slice(0, MOST_MEMBERS).map(name => ({ ...from, query: { name } }));
  const selector = at(spec, "all") ? {} : readSelector(at(spec, "selector"));
  return selector ? [{ ...from, fieldSelector, query: { selector } }] : [];
}
