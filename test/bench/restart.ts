import { preload, resumed } from "./crowd";
import { fixed, memory, type Row } from "./measure";
import { ROLLED_OUT, type Stage } from "./stage";

/** Stores `count` open requests, meets the target of the last, and starts an operator on them. */
export async function resume(stage: Stage, count: number) {
  await preload(stage, count);
  const unwatch = await stage.watch();
  const { request, target } = stage.open.pop();
  await stage.api.patchStatus(target, ROLLED_OUT);
  const seen = stage.ours.success(request).then(() => Date.now());
  const began = Date.now();
  await stage.startOperator();
  const verdict = await stage.alive(seen);
  const leading = stage.operator.logs().find(line => line.msg === "leading").time as number;
  await resumed(stage);
  unwatch();
  return {
    fromLease: (verdict - leading) / 1000,
    fromStart: (verdict - began) / 1000,
    rewritten: stage.ours.written.size - 1,
  };
}

export async function restart(stage: Stage, count: number): Promise<Row[]> {
  const { fromLease, fromStart, rewritten } = await resume(stage, count);
  const peak = memory(stage.operator.pid, "VmHWM");
  return [
    {
      measure: "Restart, from the Lease to the last request's verdict",
      figure: `${fixed(fromLease)} s (${fixed(fromStart)} from the start); ${rewritten} rewritten`,
      target: "8 s; none",
      met: fromLease <= 8 && rewritten === 0,
    },
    {
      measure: "Peak resident memory in that restart",
      figure: `${fixed(peak, 0)} MiB`,
      target: "300 MiB",
      met: peak <= 300,
    },
  ];
}
