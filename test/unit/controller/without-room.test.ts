import { expect, it } from "vitest";
import { RequestReconciler } from "../../../capabilities/controller/request-reconciler";

it.each(["Once", "Continuous"])("a %s request with no room waits anew after an override", mode => {
  let now = 0;
  const clock = { now: () => now, wall: () => now };
  const override = { until: new Date(60_000).toISOString(), reason: "incident" };
  const held = {
    request: {
      metadata: { namespace: "shop", name: "gate", uid: "a", generation: 1 },
      spec: { mode, timeout: "10s", override, targets: [{ name: "db" }] },
    },
    cluster: { clock },
    makeRoom: () => held.tooLarge,
    ...{ hash: "a", sameSpecSince: 1, tooLarge: { reason: "TooLarge", message: "no room" } },
  };
  const reconciler = new RequestReconciler(held, {});
  const reasons = [0, 20, 60, 69, 70].map(seconds => {
    now = seconds * 1000;
    const { status, requeueAt } = reconciler.reconcile();
    expect(requeueAt).toBeGreaterThan(now);
    return status.reason;
  });
  expect(reasons).toEqual(["Overridden", "Overridden", "Waiting", "Waiting", "TimedOut"]);
});
