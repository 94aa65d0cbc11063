import type { Status } from "../../capabilities/api/status";
import { fewOf, plainText } from "../../capabilities/base/text";
import type { Display } from "./display";
import { inert, inertJson } from "./inert";
import { Pace } from "./pace";
import { about, ageOf, MOST_TARGETS, namesOf } from "./summary";
import { culprits, verdictOf, type Ending } from "./verdict";
import type { Wait } from "./wait";
import type { Write } from "./write";

/** Every line lists every target, so a line for each change of very many would take quadratic room. */
const PACED_ABOVE = 4 * MOST_TARGETS;

/** One object per line for each change. Only the last has a phase other than Waiting. */
export function jsonDisplay(write: Write, remark: Write): Display {
  const pace = new Pace();
  let said = "";
  return {
    show({ waits, now }) {
      const size = waits.reduce((sum, { status }) => sum + (status.targets?.length ?? 0), 0);
      const paced = size > PACED_ABOVE;
      if (paced && !pace.isDue(now)) return;
      const line = inertJson(combine(waits));
      if (line === said) return;
      if (paced) pace.reported(now);
      void write([(said = line)]);
    },
    async close({ waits, now }, ending, logs) {
      const names = namesOf(waits);
      const ages = waits.flatMap((wait, index) => {
        const age = ageOf(wait, now);
        return age ? inert(about(names[index], age)) : [];
      });
      await remark([...logs, ...ages]);
      await write([inertJson(combine(waits, ending))]);
    },
  };
}

/** The waits as one status. */
function combine(waits: Wait[], ending?: Ending): object {
  const names = namesOf(waits);
  const named = waits.map((wait, index) => ({ ...wait, name: names[index] }));
  const targets = named.flatMap(({ name: request, status }) =>
    (status.targets ?? []).map(({ name, state, reason, message, since }) => ({
      name: plainText(name),
      state,
      reason: plainText(reason),
      since: since && plainText(since),
      message: plainText(message),
      request,
    })),
  );
  return {
    phase: ending ? verdictOf(waits, ending) : "Waiting",
    message: plainText([ending?.error, messageOf(named)].filter(Boolean).join("; ")),
    progress: `${targets.filter(({ state }) => state === "Met").length}/${targets.length}`,
    targets,
    ...(waits.length === 1 && { ...timesOf(waits[0]!), release: waits[0]!.status.release }),
    ...(waits.some(({ stored }) => stored) && { stored: true }),
    exitCode: ending?.code,
  };
}

function messageOf(waits: Wait[]): string {
  const say = ({ trouble, status }: Wait): string => trouble ?? status.message ?? "no status yet";
  if (waits.length === 1) return say(waits[0]!);
  const blamed = culprits(waits);
  return fewOf((blamed.length > 0 ? blamed : waits).map(wait => about(wait.name, say(wait))));
}

function timesOf({ status: { startTime, deadline, completionTime } }: Wait): Partial<Status> {
  return { startTime, deadline, completionTime };
}
