import { expect, it } from "vitest";
import { drawFault, type Fault } from "./faults";
import { Random } from "./random";
import type { Releases } from "./releases";
import type { Thing } from "./things";
import { World } from "./world";

/** A Once request that succeeds at once for release a, on a Job that is then cleaned up. */
async function play(
  faults: Pick<Fault, "kind" | "on" | "from" | "to">[],
  rest: Partial<Releases> = {},
  end: Thing["steps"][number] = [8_000, "absent"],
) {
  const random = new Random(1);
  const things: Thing[] = [
    { name: "app-a", kind: "Deployment", steps: [[0, "ready"]], latency: 0 },
    {
      name: "migrate",
      kind: "Job",
      steps: [[0, "ready"], end],
      latency: 0,
    },
  ];
  const scenario = {
    ...{ theme: "", things, requests: [], followers: [], replicas: 1 },
    ...{ firstVersion: 100n, pageSize: 500 },
    faults: faults.map(fault => ({ ...drawFault(random, fault.kind, 0), ...fault, rate: 1 })),
    releases: {
      steps: [[0, "a"] as [number, string]],
      continuous: false,
      timeout: 20_000,
      ...rest,
    },
  };
  const world = new World(scenario, random, {});
  await world.timeline.runUntil(300_000);
  world.close();
  return world.tracked.filter(({ status }, i, all) => status.phase !== all[i - 1]?.status.phase);
}

const outage = (to: number) => [
  { kind: "500", on: "targets", from: 10_000, to } as const,
  { kind: "cutWatch", on: "targets", from: 10_001, to: 10_001 } as const,
];
const crash = (from: number) => ({ kind: "crash", on: "all", from, to: from + 1_000 }) as const;

it("a success stands through a restart, and a short outage of its source", async () => {
  const changes = await play([...outage(30_000), crash(100_000)]);
  expect(changes.map(({ status }) => status.phase)).toEqual(["Succeeded"]);
});

it.each([[[]], [[crash(120_000)]]])(
  "a success ends while its source cannot be read, and returns with its memory (%j)",
  async crashes => {
    const changes = await play([...outage(200_000), ...crashes]);
    const phases = changes.map(({ status }) => status.phase);
    expect(phases.join()).toMatch(/^Succeeded,Waiting,TimedOut,(Waiting,)?Succeeded$/);
    expect(changes[1].at).toBeLessThan(80_000);
    expect(changes[1].status.message).toMatch(/^the release is not known: ConfigMap release: /);
  },
);

it("closeAfter does not ride out a source that stays unreadable, as it may have moved", async () => {
  const [, closed] = await play(outage(200_000), { continuous: true, closeAfter: 3_600_000 });
  expect(closed.status.phase).toBe("Waiting");
  expect(closed.at).toBeLessThan(80_000);
});

it("a success that fails says why from its first write on", async () => {
  const [, ...later] = await play([], { continuous: true }, [8_000, "failed"]);
  expect(later.at(-1).status.phase).toBe("Failed");
  for (const { status } of later) expect(status.message).toMatch(/^Job\/migrate: /);
});
