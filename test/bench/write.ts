// What a status write costs the API server. It checks the whole object against the CRD each time.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { toStatus } from "../../capabilities/status/desired-status";
import { writeOf } from "../../capabilities/status/patch";
import { ref } from "../harness/api";
import { eventually } from "../harness/eventually";
import { ROOT } from "../harness/processes";
import { cpuTime, fixed, forEach, median, type Row } from "./measure";
import { appName, teamOf, type Stage } from "./stage";

const CRD = "crds/waitrequests.yaml";
const OBJECTS = 16;
const ROUNDS = 12;

export async function write(stage: Stage, commit: string, perRound: number): Promise<Row[]> {
  const theirs = execFileSync("git", ["show", `${commit}:${CRD}`], { cwd: ROOT, encoding: "utf8" });
  const sides = [
    await install(stage, "a.example.com", readFileSync(join(ROOT, CRD), "utf8")),
    await install(stage, "b.example.com", theirs),
  ];
  const costs: number[][] = [[], []];
  // Round 0 warms up. Each side goes first in every other round.
  for (let round = 0; round <= ROUNDS; round++) {
    for (const side of round % 2 ? [0, 1] : [1, 0]) {
      const before = cpuTime(stage.plane.apiServerPid());
      const writes = await sides[side](Math.ceil(perRound / OBJECTS));
      if (round > 0) costs[side].push((cpuTime(stage.plane.apiServerPid()) - before) / writes);
    }
  }
  const [ours, other] = costs.map(each => each.reduce((a, b) => a + b) / ROUNDS);
  const middle = median(costs[0].map((cost, round) => cost / costs[1][round]));
  return [
    {
      measure: `The API server's CPU for a status write, over the CRD of ${commit}`,
      figure: `${fixed(ours / other, 2)} times (${fixed(ours, 2)} ms to ${fixed(other, 2)}); median round ${fixed(middle, 2)}`,
      target: "1.1 times",
      met: ours <= 1.1 * other,
    },
  ];
}

/** Under a group of its own, so that one API server has both. Returns what writes to each of its objects. */
async function install({ api }: Stage, group: string, text: string) {
  const { spec, ...type } = parse(text);
  await api.create({
    ...type,
    metadata: { name: `waitrequests.${group}` },
    spec: { ...spec, group },
  });
  const objects = [];
  await forEach(OBJECTS, async index => {
    const metadata = { namespace: teamOf(0), name: appName(index) };
    const targets = [{ resource: { kind: "Deployment", name: metadata.name } }];
    const object = { ...ref(`${group}/v1alpha1`, "WaitRequest", metadata), spec: { targets } };
    objects.push(await eventually(() => api.create(object)));
  });
  let serial = 0;
  return async (times: number) => {
    await forEach(OBJECTS, async index => {
      for (let time = 0; time < times; time++) {
        const { body } = writeOf(objects[index], statusOf(objects[index], ++serial));
        objects[index] = await api.patch(objects[index], body as object[], "status");
      }
    });
    return times * OBJECTS;
  };
}

/** As the operator would write it, with a change of phase each time. */
function statusOf({ status: stored, metadata }, serial: number) {
  const phase = stored?.phase === "Waiting" ? "Succeeded" : "Waiting";
  const time = new Date().toISOString();
  const message = `${serial} of ${serial} replicas are available`;
  const state = phase === "Waiting" ? "Pending" : "Met";
  const targets = [{ name: metadata.name, state, reason: "Available", message, since: time }];
  const run = { phase, reason: phase, message, startTime: time, deadline: time, targets };
  const desired = { ...run, observedGeneration: 1, specHash: "0".repeat(32) };
  return { ...toStatus(desired, stored, Date.now()), cacheID: `write-${serial}` };
}
