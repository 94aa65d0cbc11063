import { awaitPhase } from "../harness/requests";
import { fixed, forEach, memory, type Row } from "./measure";
import { resume } from "./restart";
import { ROLLED_OUT, type Stage } from "./stage";

const SAMPLE = 100;

/** One operator takes up `count` stored requests. A sample's verdicts show that it runs them. */
export async function large(stage: Stage, count: number): Promise<Row[]> {
  const { api } = stage;
  const { fromLease } = await resume(stage, count);
  // Spread over the namespaces, and from the oldest to the newest.
  const size = Math.min(SAMPLE, stage.open.length);
  const step = Math.max(1, Math.floor(stage.open.length / size) - 1);
  await forEach(size, async index => {
    const { request, target } = stage.open[index * step];
    await api.patchStatus(target, ROLLED_OUT);
    await awaitPhase(api, request, "Succeeded");
  });
  const peak = memory(stage.operator.pid, "VmHWM");
  return [
    {
      measure: `Peak resident memory with ${count.toLocaleString("en")} open`,
      figure: `${fixed(peak, 0)} MiB; restart ${fixed(fromLease, 0)} s`,
      target: stage.limitText,
      met: peak <= stage.limit,
    },
  ];
}
