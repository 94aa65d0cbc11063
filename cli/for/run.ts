import { warningsOf } from "../../capabilities/api/warnings";
import { systemClock } from "../../capabilities/base/clock";
import { plainText } from "../../capabilities/base/text";
import { needsCluster, NO_CLUSTER } from "../../capabilities/engine/here";
import { connect, type Cluster } from "../../capabilities/kube/cluster";
import type { APIResource } from "../../capabilities/kube/kinds";
import { resolveAsThisHost } from "../../capabilities/targets/shared/network/resolve";
import type { Scope } from "../../capabilities/targets/target";
import { openConnection } from "../connect";
import { EXIT } from "../exit-codes";
import { readManifests, type Manifest } from "../input/manifests";
import { print } from "../print";
import { reporter } from "../report";
import { inert } from "../report/inert";
import type { Wait } from "../report/wait";
import { toStderr } from "../report/write";
import { exitOnSignals } from "../signals";
import { withCategories } from "./categories";
import { checkSettings } from "./check";
import { openContexts, type Contexts } from "./contexts";
import type { ForFlags } from "./flags";
import { followRuns } from "./follow";
import { toLookFor } from "./from-manifests";
import { testsOf } from "./goals";
import { assumed, lookFor, type Sightings } from "./hooks";
import { readLine, settingsOf } from "./line";
import type { Line } from "./wait-line";
import { printsObjects } from "./output";
import { plansOf, type Planned } from "./plans";
import { objectsOf, printerOf } from "./print-objects";
import { requestsText } from "./print-request";
import { markSkipped } from "./skip";
import { refuseBesideContexts, refuseUnusedClusterFlags } from "./unused";

/** Returns the exit code. */
export async function runFor(
  words: string[],
  program: string[] | undefined,
  flags: ForFlags,
): Promise<number> {
  exitOnSignals();
  resolveAsThisHost();
  const { timeout } = checkSettings(settingsOf(flags));
  const across = await contextsOf(flags);
  let early = across?.scope;
  const connected = async (): Promise<Scope> => (early ??= await scopeOf(flags, timeout));
  const manifests = await manifestsOf(
    flags,
    async () => across?.clusters ?? [(await connected()).cluster],
  );
  const userRules = await rulesOf(flags);
  const printer = objectPrinter(flags);
  const sightings = await sightingsOf(manifests, flags, connected);
  const line = readLine(words, { program, manifests, sightings, env: process.env }, flags);
  const planned = plansOf(line);
  warnAbout(planned);
  if (flags.printRequest) return printRequest(line, flags);
  const scope = { ...(early ?? (await scopeFor(planned, flags))), userRules };
  const client = scope.cluster === NO_CLUSTER ? undefined : scope.cluster.client;
  refuseUnusedClusterFlags(line, flags, client !== undefined);
  const report = reporter(flags, client);
  for (const note of line.notes) await report.note(note);
  if (across) return followRuns(across.spread(planned), scope, report);
  const full = await withCategories(line, scope);
  const grew = full.targets.some((target, index) => target !== line.targets[index]);
  const printObjects = printer?.(full, scope);
  const code = await followRuns(grew ? plansOf(full) : planned, scope, report);
  if (code === EXIT.met) await printObjects?.();
  return code;
}

async function contextsOf(flags: ForFlags): Promise<Contexts | undefined> {
  if (!flags.contexts) return undefined;
  refuseBesideContexts(flags);
  return openContexts(flags.contexts, flags);
}

async function sightingsOf(
  manifests: Manifest[] | undefined,
  flags: ForFlags,
  connected: () => Promise<Scope>,
): Promise<Sightings | undefined> {
  const hooks = flags.printRequest ? [] : toLookFor(manifests ?? [], testsOf(flags));
  if (hooks.length === 0) return undefined;
  return flags.contexts ? assumed(hooks) : lookFor(hooks, await connected());
}

async function manifestsOf(
  flags: ForFlags,
  clusters: () => Promise<Cluster[]>,
): Promise<Manifest[] | undefined> {
  if (!flags.filename && !flags.kustomize) return undefined;
  const manifests = await readManifests(flags);
  if (!flags.skip) return manifests;
  const served = async (kind: string): Promise<APIResource[]> =>
    (await Promise.any((await clusters()).map(({ discovery }) => discovery.resolve({ kind }))))
      .candidates;
  return markSkipped(manifests, flags.skip, flags.printRequest ? undefined : served);
}

async function rulesOf(flags: ForFlags): Promise<Scope["userRules"]> {
  return flags.rules && (await (await import("../input/rules")).readRules(flags)).userRules;
}

async function printRequest(line: Line, flags: ForFlags): Promise<number> {
  refuseUnusedClusterFlags(line, flags, false);
  if (line.targets.some(({ resource }) => resource?.kind === "all")) {
    throw new Error("a request cannot wait for the category all: name the kinds");
  }
  await toStderr(line.notes.map(note => inert(plainText(note))));
  await print([requestsText(line, flags)]);
  return EXIT.met;
}

function objectPrinter(
  flags: ForFlags,
): ((line: Line, scope: Scope) => () => Promise<void>) | undefined {
  if (!printsObjects(flags) || flags.printRequest) return undefined;
  const textOf = printerOf(flags);
  return ({ targets }, scope) => {
    const objects = objectsOf(targets, scope);
    return async () => print([textOf(await objects())], "");
  };
}

async function scopeFor(planned: Planned[], flags: ForFlags): Promise<Scope> {
  const needs = await Promise.all(planned.map(({ plan }) => needsCluster(plan)));
  if (!needs.includes(true))
    return { cluster: NO_CLUSTER, namespace: flags.namespace ?? "", allowLoopback: true };
  return scopeOf(flags, Math.min(...planned.map(({ plan }) => plan.timeout)));
}

async function scopeOf(flags: ForFlags, timeout: number): Promise<Scope & Pick<Wait, "place">> {
  const { client, namespace, context, server } = await openConnection(flags, timeout);
  const cluster = context ? `the context is ${context}` : `the cluster is ${server}`;
  return {
    place: { cluster, namespaceGiven: flags.namespace !== undefined },
    cluster: connect(client, systemClock, { mayGet: true }),
    namespace,
    allowLoopback: true,
  };
}

function warnAbout(planned: Planned[]): void {
  for (const { plan } of planned) {
    for (const { field, message } of warningsOf(plan, () => undefined)) {
      console.error(inert(`warning: ${plainText(`${field}: ${message}`)}`));
    }
  }
}
