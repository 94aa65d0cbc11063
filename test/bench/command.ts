import { run, tool } from "../harness/processes";
import { median, ratio, timed, type Row } from "./measure";
import { ROLLED_OUT, type Stage } from "./stage";

const ROUNDS = 15;
const WORDS = ["-n", "default", "deploy/met", "--for=condition=Available", "--timeout=10m"];

/** Whole processes, from start to exit, on an object that is already met. A row for each bundle. */
export async function command(stage: Stage, bundles: string[]): Promise<Row[]> {
  const { dir, kubeconfig } = stage.plane;
  await stage.api.patchStatus(await stage.rollingOut("default", "met"), ROLLED_OUT);
  const lines = [
    [tool("kubectl"), "wait"],
    ...bundles.map(bundle => [process.execPath, bundle, "for"]),
  ];
  async function succeed([program, ...args]: string[]) {
    const env = { HOME: dir, KUBECONFIG: kubeconfig };
    const { code, stderr } = await run(program, [...args, ...WORDS], { env });
    if (code !== 0) throw new Error(`${program} ${args.join(" ")} exited with ${code}\n${stderr}`);
  }
  // A first run fills each tool's caches.
  for (const line of lines) await succeed(line);
  const times: number[][] = lines.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const turn of lines.keys()) {
      const index = (round + turn) % lines.length;
      times[index].push(await timed(() => succeed(lines[index])));
    }
  }
  const [kubectl, ...ours] = times.map(median);
  return ours.map(time =>
    ratio("The command on one object, over `kubectl wait`", [time, kubectl], 1.5),
  );
}
