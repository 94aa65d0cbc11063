import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ref } from "../harness/api";
import { startControlPlane } from "../harness/control-plane";
import { deployment } from "../harness/workloads";
import { fixed, forEach, memory, type Row } from "./measure";
import { appName, ROLLED_OUT, teamOf, type Stage } from "./stage";

/** Long enough for every watch to have been renewed. */
const IDLE_SECONDS = 50;

/** Each cluster is a Secret, and so a connection, of its own. All lead to one second control plane. */
export async function clusters(stage: Stage, count: number, scale: number): Promise<Row[]> {
  const spoke = await startControlPlane();
  try {
    const namespace = teamOf(0);
    await spoke.api.create(ref("v1", "Namespace", { name: namespace }));
    await stage.startOperator();
    await stage.watch();
    await stage.fill(1);
    const before = memory(stage.operator.pid);

    const stringData = { value: readFileSync(spoke.kubeconfig, "utf8") };
    const open = [];
    await forEach(count, async index => {
      const name = appName(index);
      await stage.api.create({ ...ref("v1", "Secret", { namespace, name }), stringData });
      const target = await spoke.api.create(deployment(namespace, name));
      const resource = { kind: "Deployment", name, cluster: { secret: name } };
      open.push({ target, success: stage.ours.success(await stage.waitFor(namespace, resource)) });
    });
    await stage.settle();
    await sleep(IDLE_SECONDS * 1000 * Math.min(1, scale));
    // Every wait must pass, or the figure would be for connections that never worked.
    await forEach(count, index => spoke.api.patchStatus(open[index].target, ROLLED_OUT));
    await stage.alive(Promise.all(open.map(({ success }) => success)));
    const more = memory(stage.operator.pid, "VmHWM") - before;
    return [
      {
        measure: `Peak resident memory that ${count} other clusters add`,
        figure: `${fixed(more, 0)} MiB`,
        target: "under 100 MiB",
        met: more < 100,
      },
    ];
  } finally {
    await spoke.stop();
  }
}
