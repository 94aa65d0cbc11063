import { failed, met, pending, type Verdict } from "../../verdict";
import { conditionsOf, describeCondition, type Condition } from "../conditions";
import { staleStatus } from "../staleness";

const BAD_WHEN_TRUE = /^(Reconciling|Degraded|Failed|Error|Paused|Suspended)$/;
const BAD_WHEN_FALSE = /^(Synced|Available|Healthy)$/;

function contradicts({ type, status }: Condition): boolean {
  return status === "True" ? BAD_WHEN_TRUE.test(type) : BAD_WHEN_FALSE.test(type);
}

/** For a kind with no rule of its own: a fresh Ready=True that nothing contradicts. */
export function generic(object: unknown): Verdict {
  const conditions = conditionsOf(object);
  const stalled = conditions.find(({ type, status }) => type === "Stalled" && status === "True");
  if (stalled)
    return staleStatus(object, [stalled]) ?? failed("Stalled", describeCondition(stalled));
  const ready = conditions.filter(({ type }) => type === "Ready");
  if (ready.length === 0) {
    const published = conditions.map(({ type, status }) => `${type}=${status}`).join(", ");
    const hint = published
      ? `it publishes ${published}; try for: condition=${conditions[0]?.type}`
      : "it publishes no conditions yet; try for: create, or a jsonpath= test";
    return pending("NoReadyCondition", `no Ready condition; ${hint}`);
  }
  const blocker = ready.find(({ status }) => status !== "True") ?? conditions.find(contradicts);
  const verdict = blocker ? pending("NotReady", describeCondition(blocker)) : met("Ready", "ready");
  return staleStatus(object, ready) ?? verdict;
}
