import { describe, expect, it } from "vitest";
import { awaitPhase, eventually, privateCluster, type ProxiedCall } from "../../harness";
import { expectOneVerdict, pastDeadline, troubledOperators } from "../../harness/faults";

const cluster = await privateCluster();
const { api } = cluster;
const { main, shard } = await troubledOperators(cluster, ["killed", "cut-off"]);

const verdictOf = (name: string) => (call: ProxiedCall) =>
  call.path.endsWith(`/${name}/status`) && call.body.includes('"Succeeded"');
const labelOf = (name: string) => ({ method: "PATCH", path: new RegExp(`/${name}$`) });
const eventOf = (name: string) => (call: ProxiedCall) =>
  call.path.endsWith("/events") && call.body.includes(`"name":"${name}"`);

describe.concurrent("writes that go wrong", () => {
  it("kill -9 at any step of a flush leaves one verdict, one Event and the label", async () => {
    const { proxy, operator, start, begin, meet } = await shard("killed");
    const names = ["held", "overtaken", "reply-lost", "event-lost", "event-refused"];
    const waits = await Promise.all(names.map(name => begin(name)));
    // Otherwise the watch tells the operator what the lost reply would have.
    const deaf = proxy.silenceWatches({ path: "/waitrequests" });
    let alive = true;
    const held = proxy.hold(call => alive && verdictOf("held")(call));
    const overtaken = proxy.hold(call => alive && verdictOf("overtaken")(call));
    const replyLost = proxy.loseReply(verdictOf("reply-lost"), { times: 1 });
    proxy.hold(call => alive && replyLost.calls.length > 0 && call.path.includes("/reply-lost"));
    const eventLost = proxy.loseReply(eventOf("event-lost"));
    const eventRefused = proxy.answer(eventOf("event-refused"), 500);
    await Promise.all(names.map(meet));
    await Promise.all([held, overtaken, replyLost, eventLost].map(rule => rule.caught()));
    // By the sixth try at the Event, the label has long been due.
    await eventRefused.caught(6);
    await operator.kill();
    alive = false;
    await awaitPhase(api, waits[0]!.request, "Waiting", { timeout: 0 });
    await awaitPhase(api, waits[2]!.request, "Succeeded", { timeout: 0 });

    // The dead process's write of `held` lands before its successor's, and that of `overtaken` after.
    const successor = proxy.hold(verdictOf("held"));
    for (const rule of [deaf, eventLost, eventRefused]) rule.release();
    await start();
    await successor.caught();
    held.release();
    await awaitPhase(api, waits[0]!.request, "Succeeded");
    successor.release();
    await awaitPhase(api, waits[1]!.request, "Succeeded");
    overtaken.release();
    await eventually(() => overtaken.calls[0]!.status !== undefined);
    expect(overtaken.calls[0]!.status).toBe(422);
    await Promise.all(waits.map(wait => expectOneVerdict(cluster, wait, "Succeeded")));
  });

  it.for([
    { code: 429, retryAfter: 2 },
    { code: 500, retryAfter: undefined },
  ])("a $code on the status, the Event and the label is retried", async ({ code, retryAfter }) => {
    const name = `refused-${code}`;
    const wait = await main.begin(name);
    const rules = [verdictOf(name), eventOf(name), labelOf(name)].map(match =>
      main.proxy.answer(match, code, { retryAfter, times: 3 }),
    );
    await main.meet(name);
    await expectOneVerdict(cluster, wait, "Succeeded");
    expect(rules.map(rule => rule.calls.length)).toEqual([3, 3, 3]);
    for (const { calls } of retryAfter ? rules : []) {
      const gaps = calls.slice(1).map((call, index) => call.at - calls[index]!.at);
      expect(Math.min(...gaps)).toBeGreaterThan(1_900);
    }
  });

  it("an Event that is forbidden is given up with a warning, and the label follows", async () => {
    const wait = await main.begin("forbidden");
    const rule = main.proxy.answer(eventOf("forbidden"), 403);
    await main.meet("forbidden");
    const { status } = await awaitPhase(api, wait.request, "Succeeded");
    await rule.caught();
    await eventually(
      () => wait.history().at(-1)?.metadata.labels?.["waitrequest.dev/cacheID"] === status.cacheID,
    );
    expect(rule.calls).toHaveLength(1);
    expect(main.operator.logs()).toContainEqual(
      expect.objectContaining({
        msg: "gave up on an Event",
        name: expect.stringContaining("forbidden."),
      }),
    );
  });

  it("a verdict whose write is refused until past the deadline is still the verdict", async () => {
    const wait = await main.begin("delayed", { timeout: "15s" });
    const rule = main.proxy.answer(verdictOf("delayed"), 500);
    await main.meet("delayed");
    await rule.caught();
    await api.delete(main.configMap("delayed"));
    await pastDeadline(wait, 6_000);
    rule.release();
    await expectOneVerdict(cluster, wait, "Succeeded");
  });

  it("a deadline that passes while the operator is cut off gets one last look", async () => {
    const { proxy, operator, begin, meet } = await shard("cut-off");
    const terms = () => operator.logs().filter(line => line.msg === "operator ready").length;
    async function outage(
      name: string,
      timeout: string,
      cut: () => () => void,
      over?: () => boolean,
    ) {
      const [met, unmet] = await Promise.all([
        begin(`${name}-met`, { timeout }),
        begin(`${name}-unmet`, { timeout }),
      ]);
      await pastDeadline(met, -1_500);
      const mend = cut();
      await meet(`${name}-met`);
      await Promise.all([met, unmet].map(wait => pastDeadline(wait, 1_500)));
      if (over) await eventually(over);
      mend();
      await expectOneVerdict(cluster, met, "Succeeded");
      const { message } = await expectOneVerdict(cluster, unmet, "TimedOut");
      expect(message).toMatch(new RegExp(`^ConfigMap/${name}-unmet: not found in namespace \\S+$`));
    }
    const refuse = () => (proxy.down(), () => proxy.up());

    await outage("short", "8s", refuse);
    expect(terms()).toBe(1);

    let cutAt = 0;
    const outlastsLease = () => Date.now() - cutAt > 17_000;
    await outage("long", "8s", () => ((cutAt = Date.now()), refuse()), outlastsLease);
    expect(terms()).toBe(2);

    // Nothing is refused, and nothing is answered until the last look has run out of time.
    const swallow = () => {
      cutAt = Date.now();
      const rules = [proxy.silenceWatches(), proxy.hold({})];
      return () => rules.forEach(rule => rule.release());
    };
    await outage("swallowed", "8s", swallow, () => Date.now() - cutAt > 7_000);
  }, 180_000);
});
