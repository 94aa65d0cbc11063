import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { uniqBy } from "ramda";
import { systemClock } from "../../../capabilities/base/clock";
import { at } from "../../../capabilities/base/json";
import { errorText, plainText } from "../../../capabilities/base/text";
import type { KubeClient } from "../../../capabilities/kube/client";
import { connect } from "../../../capabilities/kube/cluster";
import { hasCode } from "../../../capabilities/kube/errors";
import type { Container } from "../../../capabilities/readiness/causes/container";
import { clusterSuffix, type Located } from "../../../capabilities/targets/remote/schema";
import { withCauses } from "../causes";
import { culprits, isToBlame } from "../verdict";
import type { Wait } from "../wait";
import { MOST_LINES, Reader } from "./reader";

const SECONDS = 10;
const MOST_CONTAINERS = 3;
const MOST_CLUSTERS = 3;
/** What a kubelet answers, with status 200, once the runtime has removed that run's container. */
const REMOVED = /^unable to retrieve container logs for \S+\s*$/;

type Attempt = <T>(work: Promise<T>) => Promise<T>;

/** The last lines of the containers that block, or why there are none. Never rejects. */
export async function blockingLogs(waits: Wait[], client: KubeClient): Promise<string[]> {
  const cluster = connect(client, systemClock, { mayGet: true });
  const explained = await withCauses(waits, { cluster }, SECONDS * 1000);
  cluster.informers.close();
  const blamed = culprits(explained.waits).flatMap(wait =>
    (wait.status.targets ?? []).flatMap(({ name, state }, index) => {
      if (!isToBlame(wait.stage, state)) return [];
      const containers = (wait.causes?.[index] ?? []).flatMap(({ container }) => container ?? []);
      const isRemote = at(wait.specs[index], "resource", "cluster") !== undefined;
      return { name, containers, isRemote, cluster: wait.whereabouts?.[index]?.cluster };
    }),
  );
  const readable = blamed.filter(({ isRemote, containers }) => !isRemote && containers.length > 0);
  const clusters = [...new Set(readable.map(each => each.cluster))].slice(0, MOST_CLUSTERS);
  const logs = clusters.map(there => {
    const containers = readable.flatMap(each => (each.cluster === there ? each.containers : []));
    const located = containers.map(each => ({ ...each, context: there?.name }));
    return logsOf(located, there?.client ?? client);
  });
  const remote = blamed.filter(({ isRemote }) => isRemote);
  const problems = [
    ...explained.refusals,
    ...remote.map(({ name }) => `${name} is in another cluster: ask waitrequest why --logs there`),
  ].map(problem => plainText(`no log: ${problem}`));
  const lines = [...(await Promise.all(logs)).flat(), ...problems];
  return lines.length > 0 ? lines : ["no log: no container was found behind what blocks"];
}

/** The last lines of the first few, each under a heading. Never rejects. */
export async function logsOf(containers: Container[], client: KubeClient): Promise<string[]> {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), SECONDS * 1000);
  // A credential plugin does not heed the signal.
  const late = once(stop.signal, "abort").then(() => new Error(`no answer in ${SECONDS}s`));
  const inTime: Attempt = work =>
    Promise.race([work, late.then(error => Promise.reject(error))]).catch(async error =>
      Promise.reject(stop.signal.aborted ? await late : error),
    );
  const reader = new Reader(client, stop.signal);
  const sections = await Promise.all(
    worst(containers).map(container =>
      inTime(section(container, reader)).catch(error => [
        plainText(`no log of ${titleOf(container)}: ${errorText(error)}`),
      ]),
    ),
  );
  clearTimeout(timer);
  return sections.flat();
}

/** A Service and its Deployment lead to the same container. One that never ran has nothing to show. */
function worst(containers: Container[]): Container[] {
  return uniqBy(titleOf, containers)
    .sort((a, b) => Number(a.run === "none") - Number(b.run === "none"))
    .slice(0, MOST_CONTAINERS);
}

async function section(container: Container, reader: Reader): Promise<string[]> {
  const title = titleOf(container);
  if (container.run === "none") return [`no log of ${title}: it has not started`];
  const previous = container.run === "previous";
  const text = await reader.log(container).catch(error => {
    if (previous && hasCode(error, 400)) return undefined;
    throw error;
  });
  if (text === undefined || (previous && REMOVED.test(text))) {
    return section({ ...container, run: "current" }, reader);
  }
  const heading = `log of ${title}${previous ? ", previous run" : ""}:`;
  if (text.trim() === "") return [`${heading} empty`];
  return [heading, ...text.trimEnd().split("\n").slice(-MOST_LINES).map(quoted)];
}

function titleOf({ namespace, pod, name, context }: Container & Located): string {
  return plainText(`pod ${namespace}/${pod}${clusterSuffix({ context })}, container ${name}`);
}

/** Keeps the indentation, which a stack trace needs. */
function quoted(line: string): string {
  const text = stripVTControlCharacters(line.slice(0, 4096));
  const indent = /^[ \t]{0,40}/.exec(text)![0].replaceAll("\t", "    ");
  return `  | ${indent}${plainText(text)}`.trimEnd();
}
