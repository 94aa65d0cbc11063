import { mapObjIndexed } from "ramda";
import { systemClock } from "../../capabilities/base/clock";
import { plainText } from "../../capabilities/base/text";
import type { KubeClient } from "../../capabilities/kube/client";
import { connect } from "../../capabilities/kube/cluster";
import type { Cause } from "../../capabilities/readiness/causes/cause";
import { asOf } from "../../capabilities/readiness/expiry";
import type { ResourceSpec } from "../../capabilities/targets/resource/schema";
import { openConnection } from "../connect";
import { EXIT } from "../exit-codes";
import { MOST_ALIKE, sharedKeys } from "../report/alike";
import { inert, inertJson } from "../report/inert";
import { logsOf } from "../report/logs";
import { toStderr, toStdout } from "../report/write";
import { exitOnSignals } from "../signals";
import type { WhyFlags } from "./flags";
import { readFiles, type Files } from "./from-files";
import { Look, type Given } from "./look";
import { isNamespaced, namedCauses } from "./named";
import { scanCauses } from "./scan";
import { Snapshot } from "./snapshot";
import { specsOf, withServedKinds } from "./subjects";
import { counted, messageOf, textOf, type Page } from "./text";
import { trim } from "./transform";
import { joinAlike, treesOf, withoutWaitingClaims, type Tree } from "./trees";

const MOST_LOGS = 10;

interface Findings {
  look: Look;
  causes: Cause[];
}

/** Returns the exit code. */
export async function runWhy(words: string[], flags: WhyFlags): Promise<number> {
  exitOnSignals();
  const typed = specsOf(words, flags);
  const files = await filesOf(flags);
  const rules = flags.rules && (await (await import("../input/rules")).readRules(flags));
  const { client, namespace: home } = await openConnection(flags);
  const cluster = connect(client, systemClock);
  const { catalog } = await cluster.discovery.resolve({ kind: "Pod" });
  const { specs: listed = [], release } = (await files?.({ cluster, namespace: home })) ?? {};
  const specs = [...withServedKinds(typed, catalog), ...listed];
  // A manifest's own test may read any field.
  const keepsAll = specs.some(spec => spec.for !== undefined);
  const snapshot = new Snapshot(client, catalog, object => {
    if (!keepsAll) trim(object);
    return asOf(object, Date.now());
  });
  const namespace = flags.allNamespaces ? undefined : home;
  const given = { userRules: rules?.userRules, release };
  const { look, causes } = await settle(snapshot, given, look =>
    specs.length > 0
      ? namedCauses(look, specs, home)
      : scanCauses(look, { namespace, home }, Date.now()),
  );
  const scanned = placeOf(look, specs, namespace);
  const roots = files && typed.length === 0 ? withoutWaitingClaims(causes) : causes;
  return conclude(
    { look, causes: roots, place: files ? "in the manifests" : scanned },
    flags,
    client,
  );
}

function placeOf(look: Look, specs: ResourceSpec[], namespace?: string): string {
  if (specs.length > 0 && !specs.some(spec => isNamespaced(look, spec))) return "in this cluster";
  return namespace ? `in namespace ${namespace}` : "in any namespace";
}

async function filesOf(flags: WhyFlags): Promise<Files | undefined> {
  if (!flags.filename && !flags.kustomize) return undefined;
  return readFiles(flags);
}

/** Looks again until nothing more is wanted. Each round reads something new. */
async function settle(
  snapshot: Snapshot,
  given: Given,
  find: (look: Look) => Cause[],
): Promise<Findings> {
  for (;;) {
    const look = new Look(snapshot, given);
    const causes = find(look);
    if (look.walk.wants.length === 0) return { look, causes };
    await snapshot.fetch(look.walk.wants);
  }
}

async function conclude(
  { look, causes, place }: Findings & { place: string },
  flags: WhyFlags,
  client: KubeClient,
): Promise<number> {
  const json = flags.output === "json";
  const trees = json
    ? treesOf(joinAlike(causes, Infinity))
    : treesOf(joinAlike(causes, MOST_ALIKE), sharedKeys(causes));
  const logs = flags.logs ? await logsUnder(trees, client) : [];
  // A guess only adds detail to a cause.
  const unread = look.walk.unread.filter(({ want }) => trees.length > 0 || !want.guess);
  const warnings = look.snapshot.describe(unread).map(line => plainText(`warning: ${line}`));
  const among = unread.length > 0 ? "that could be read" : place;
  const allClear = `Nothing blocks, among ${counted(look.judged.size, "object")} ${among}.`;
  await toStderr([...warnings, ...(json ? logs.flat() : [])].map(inert));
  if (json) await toStdout([inertJson({ causes: trees.map(entryOf) })]);
  else await toStdout((trees[0] ? textOf(trees, logs, pageOf()) : [allClear]).map(inert));
  if (trees.length > 0) return EXIT.notMet;
  return unread.length > 0 ? EXIT.noVerdict : EXIT.met;
}

function entryOf({ cause, blocked }: Tree): object {
  // A role's name, or a name in a file, can hold any character.
  const [object, ...blocks] = [cause.object, ...blocked].map(each =>
    mapObjIndexed(text => text && plainText(text), { ...each }),
  );
  return { object, reason: plainText(cause.reason), message: messageOf(cause), blocks };
}

/** For each tree. A container that has never run has no log, and its cause says why. */
async function logsUnder(trees: Tree[], client: KubeClient): Promise<string[][]> {
  const containers = trees.map(({ cause }) => cause.container);
  const ran = new Set(containers.filter(it => it && it.run !== "none").slice(0, MOST_LOGS));
  return Promise.all(containers.map(it => (it && ran.has(it) ? logsOf([it], client) : [])));
}

function pageOf(): Page {
  const { isTTY, columns, rows } = process.stdout;
  const now = Date.now();
  // A terminal with no size, as under `docker run -t` in CI, has nobody watching it.
  if (!isTTY || !columns) return { columns: Infinity, rows: Infinity, colour: false, now };
  return { columns, rows, colour: !process.env.NO_COLOR && process.env.TERM !== "dumb", now };
}
