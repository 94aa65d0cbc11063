import { expect, it } from "vitest";
import { SharedReviews } from "../../../capabilities/kube/shared-reviews";

const PERIOD = 60_000;
const ANY_AGE = { grant: -Infinity, refusal: -Infinity };
const NODES = { verb: "list", group: "", resource: "nodes" };

/** Each call waits in `calls` until the test answers it. */
function rig() {
  const [time, calls] = [{ now: 0 }, []];
  const call = () =>
    new Promise((resolve, reject) =>
      calls.push({ answer: allowed => resolve({ status: { allowed } }), reject }),
    );
  const reviews = new SharedReviews({ call }, { now: () => time.now }, PERIOD);
  const review = (fresh = ANY_AGE, username = "ann") => reviews.review({ username }, NODES, fresh);
  const answer = async (index: number, allowed: boolean) => {
    await expect.poll(() => calls.length, { interval: 1 }).toBeGreaterThan(index);
    calls[index].answer(allowed);
  };
  return { time, calls, review, answer };
}

it("shares one review between a user's callers for a period, and not with another user", async () => {
  const { time, calls, review, answer } = rig();
  const first = Promise.all([review(), review(), review(ANY_AGE, "bob")]);
  await answer(0, true);
  await answer(1, false);
  expect((await first).map(({ missing }) => Boolean(missing))).toEqual([false, false, true]);
  time.now = PERIOD - 1;
  expect(await review()).toEqual({ until: PERIOD });
  time.now = PERIOD;
  const later = Promise.all([review(), review()]);
  await answer(2, false);
  expect((await later).map(({ missing }) => missing)).toEqual([NODES, NODES]);
  expect(calls).toHaveLength(3);
});

it("takes no grant from a review that was asked for too early, though it ends later", async () => {
  const { time, review, answer } = rig();
  const early = review();
  time.now = 10;
  const strict = review({ ...ANY_AGE, grant: 10 });
  await answer(0, true);
  await answer(1, false);
  expect([(await early).missing, (await strict).missing]).toEqual([undefined, NODES]);
});

it("fails every caller of a review that fails, and then serves no older grant", async () => {
  const { time, calls, review, answer } = rig();
  await Promise.all([review(), answer(0, true)]);
  time.now = PERIOD;
  const failing = Promise.allSettled([review(), review()]);
  await expect.poll(() => calls.length).toBe(2);
  calls[1].reject(new Error("down"));
  expect((await failing).map(({ status }) => status)).toEqual(["rejected", "rejected"]);
  const [{ missing }] = await Promise.all([review(), answer(2, false)]);
  expect(missing).toEqual(NODES);
});

it("asks again about a refusal less often the longer it has lasted", async () => {
  const { time, review, answer } = rig();
  for (const [index, until] of [2_000, 4_000, 8_000, 16_000].entries()) {
    const [finding] = await Promise.all([review(), answer(index, false)]);
    expect((time.now = finding.until)).toBe(until);
  }
});
