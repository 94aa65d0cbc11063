// From a WaitRequest down to its unmet targets.
import { at, listAt, parseJson, textAt } from "../../base/json";
import { clip } from "../../base/text";
import { textWithRelease } from "../../expr/release";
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

const REQUEST_KIND = /^(wr|waitrequests?)(\.|$)/i;

export function belowRequest(visit: Visit): Cause[] {
  const { object } = visit;
  const specs = listAt(object, "spec", "targets");
  const targets = listAt(object, "status", "targets");
  const blamed = targets.some(each => at(each, "state") === "Failed") ? "Failed" : "Pending";
  return targets
    .map((target, index) => ({ target, index }))
    .filter(({ target }) => at(target, "state") === blamed && at(target, "reason") !== "NotStarted")
    .slice(0, MOST_TARGETS)
    .flatMap(({ target, index }) =>
      belowTarget(visit, target, index, at(specs[index], "resource")),
    );
}

function belowTarget(visit: Visit, target: unknown, index: number, spec: unknown): Cause[] {
  const { object: request } = visit;
  const [name, reason = "NotReady", message = ""] = ["name", "reason", "message"].map(key =>
    textAt(target, key),
  );
  const wants = NOTHING_BELOW.includes(reason)
    ? []
    : wantsOf(resolved(spec, request), namespaceOf(request));
  const members = wants.flatMap(want => visit.read(want) ?? []).slice(0, MOST_MEMBERS);
  // A goal of the request's own may be unmet by an object that is ready, like a CronJob.
  const isSole = members.length === 1 && /NotMet$|^FailOn$/.test(reason);
  const blocks = isSole ? pending(reason, message.split("; ")[0]!) : undefined;
  const below = members.flatMap(member => visit.down(member, blocks));
  // How this request stands is not for another wait's `stuck` to cut short.
  if (below.length > 0) return below.map(cause => ({ ...cause, stuck: false }));
  const isLoop = members.some(visit.cameFrom);
  const passing = !isLoop && textAt(request, "status", "phase") === "Waiting";
  return [
    visit.here({
      id: `${uidOf(request)} ${index} ${reason}`,
      reason: isLoop ? "Cycle" : reason,
      message: clip(`${name}: ${quotable(message, spec, isLoop)}`, 300),
      passing,
      weight: WEIGHT.unready,
      since: textAt(target, "since"),
    }),
  ];
}

/** A target's message, up to where it goes on to another request. */
function quotable(message: string, spec: unknown, isLoop: boolean): string {
  const isOnRequest = REQUEST_KIND.test(textAt(spec, "kind") ?? "");
  const [said = ""] = message.split(isOnRequest ? "; " : NESTED);
  return isLoop ? `${said.endsWith(" ") ? said : ""}waits for this request in turn` : said;
}

/** With the release in its names and labels. */
function resolved(spec: unknown, request: unknown): unknown {
  const release = textAt(request, "status", "release");
  if (!spec || release === undefined) return spec;
  return parseJson(textWithRelease(JSON.stringify(spec), JSON.stringify(release).slice(1, -1)));
}

/** The objects of a `resource` target. */
function wantsOf(spec: unknown, home: string | undefined): Want[] {
  const [kind, apiVersion, fieldSelector, namespace = home] = [
    "kind",
    "apiVersion",
    "fieldSelector",
    "namespace",
  ].map(key => textAt(spec, key));
  if (!kind || /^secrets?(\.|$)/i.test(kind)) return [];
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
