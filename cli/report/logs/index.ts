import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { uniqBy } from "ramda";
import { systemClock } from "../../../capabilities/base/clock";
import { errorText, plainText } from "../../../capabilities/base/text";
import type { KubeClient } from "../../../capabilities/kube/client";
import { Discovery } from "../../../capabilities/kube/discovery";
import { hasCode } from "../../../capabilities/kube/errors";
import type { Wait } from "../wait";
import type { Container } from "./container";
import { containersOf, suspectsOf } from "./find";
import { MOST_LINES, Reader } from "./reader";

const SECONDS = 10;
const MOST_TARGETS = 10;
const MOST_CONTAINERS = 3;
/** What a kubelet answers, with status 200, once the runtime has removed that run's container. */
const REMOVED = /^unable to retrieve container logs for \S+\s*$/;

type Attempt = <T>(work: Promise<T>) => Promise<T>;

/** The last lines of the containers that block, or why there are none. Never rejects. */
export async function blockingLogs(waits: Wait[], client: KubeClient): Promise<string[]> {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), SECONDS * 1000);
  // A credential plugin does not heed the signal.
  const late = once(stop.signal, "abort").then(() => new Error(`no answer in ${SECONDS}s`));
  const inTime: Attempt = work =>
    Promise.race([work, late.then(error => Promise.reject(error))]).catch(async error =>
      Promise.reject(stop.signal.aborted ? await late : error),
    );
  const reader = new Reader(client, stop.signal);
  const discovery = new Discovery(client, systemClock);
  const problems: string[] = [];
  const found = await Promise.all(
    suspectsOf(waits)
      .slice(0, MOST_TARGETS)
      .map(suspect =>
        inTime(containersOf(suspect, reader, discovery)).catch(error => {
          problems.push(plainText(`no log for ${suspect.name}: ${errorText(error)}`));
          return [];
        }),
      ),
  );
  const sections = await Promise.all(
    worst(found.flat()).map(container =>
      inTime(section(container, reader)).catch(error => [
        plainText(`no log of ${titleOf(container)}: ${errorText(error)}`),
      ]),
    ),
  );
  clearTimeout(timer);
  const lines = [...sections.flat(), ...problems];
  return lines.length > 0 ? lines : ["no log: no container was found behind what blocks"];
}

/** The last lines of these containers, or why there are none. Never rejects. */
export async function logsOf(containers: Container[], client: KubeClient): Promise<string[]> {
  const reader = new Reader(client, AbortSignal.timeout(SECONDS * 1000));
  const sections = worst(containers).map(container =>
    section(container, reader).catch(error => [
      plainText(`no log of ${titleOf(container)}: ${errorText(error)}`),
    ]),
  );
  return (await Promise.all(sections)).flat();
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

function titleOf({ namespace, pod, name }: Container): string {
  return plainText(`pod ${namespace}/${pod}, container ${name}`);
}

/** Keeps the indentation, which a stack trace needs. */
function quoted(line: string): string {
  const text = stripVTControlCharacters(line.slice(0, 4096));
  const indent = /^[ \t]{0,40}/.exec(text)![0].replaceAll("\t", "    ");
  return `  | ${indent}${plainText(text)}`.trimEnd();
}
