import { PEPR_NAMESPACE } from "../api/pepr-store";
import { sleep, systemClock } from "../base/clock";
import { errorText } from "../base/text";
import { PODS } from "../controller/gated-pods";
import { APPLY_PATCH, type Caller } from "../kube/client";
import { hasCode } from "../kube/errors";
import { pathOf } from "../kube/objects";
import { gatesOf } from "../readiness/causes/pod";
import { log } from "../telemetry/log";
import { LOCAL_WEBHOOK } from "./configuration";
import {
  GATE_CONFIGURATIONS,
  GATE_LABEL,
  GATE_WEBHOOK_NAME,
  gateConfiguration,
} from "./gate-configuration";
import {
  gatePolicy,
  gatePolicyBinding,
  LABEL_HAS_GATE,
  POLICIES,
  POLICY_BINDINGS,
  USES_NO_GATE,
} from "./gate-policy";

const PATH = pathOf(GATE_CONFIGURATIONS, LOCAL_WEBHOOK);
const LOAD_LIMIT = 5_000;

const GATES_OFF = {
  expression: USES_NO_GATE,
  message: `pod gates are off, so the label ${GATE_LABEL} would not hold this pod, and a waitrequest.dev/ scheduling gate would never open: run waitrequest operator with --pod-gates, or remove it from the pod`,
};
const NO_WEBHOOK = {
  expression: LABEL_HAS_GATE,
  message: `no webhook turns the label ${GATE_LABEL} into a gate, so this pod would not wait: run waitrequest operator without --trust-all-authors, or write the gate in spec.schedulingGates`,
};

const CANARY = {
  apiVersion: "v1",
  kind: "Pod",
  metadata: { generateName: "webhook-check-", labels: { [GATE_LABEL]: "any" } },
  spec: { containers: [{ name: "any", image: "any" }] },
};

/** Sends labelled pods to an operator outside the cluster. False if it lacks the right to. */
export async function registerLocalGate(client: Caller, clientConfig: object): Promise<boolean> {
  await removeLocalPolicy(client);
  if (!(await apply(client, PATH, gateConfiguration(LOCAL_WEBHOOK, clientConfig)))) return false;
  // Another policy's refusal tells nothing.
  const stale = [`failed calling webhook "${GATE_WEBHOOK_NAME}"`, `Policy '${LOCAL_WEBHOOK}'`];
  await untilLoaded(client, ({ pod, refusal }) =>
    refusal ? !stale.some(text => refusal.includes(text)) : gatesOf(pod).length > 0,
  );
  return true;
}

/** For a run that serves no webhook for labelled pods. With `podGates`, it still opens gates. */
export async function refuseLabelledPods(client: Caller, podGates: boolean): Promise<void> {
  const policy = gatePolicy(LOCAL_WEBHOOK, podGates ? NO_WEBHOOK : GATES_OFF);
  const applied =
    (await apply(client, pathOf(POLICIES, LOCAL_WEBHOOK), policy)) &&
    (await apply(client, pathOf(POLICY_BINDINGS, LOCAL_WEBHOOK), gatePolicyBinding(LOCAL_WEBHOOK)));
  await removeLocalGate(client);
  if (applied)
    await untilLoaded(
      client,
      ({ refusal }) => Boolean(refusal) && !refusal?.includes(GATE_WEBHOOK_NAME),
    );
}

export function removeLocalGate(client: Caller): Promise<void> {
  return remove(client, PATH);
}

export async function removeLocalPolicy(client: Caller): Promise<void> {
  for (const kind of [POLICY_BINDINGS, POLICIES]) await remove(client, pathOf(kind, LOCAL_WEBHOOK));
}

/** False if this process lacks the right to. */
export async function apply(
  client: Caller,
  path: string,
  body: object,
  loss: string = `the label ${GATE_LABEL} will not gate pods`,
): Promise<boolean> {
  const query = { force: "true" };
  try {
    await client.call({ method: "PATCH", path, query, contentType: APPLY_PATCH, body });
    return true;
  } catch (error) {
    if (!hasCode(error, 403)) throw error;
    log.warn({ error: errorText(error) }, loss);
    return false;
  }
}

export async function remove(client: Caller, path: string): Promise<void> {
  await client
    .call({ method: "DELETE", path })
    .catch((error: unknown) => (hasCode(error, 403, 404) ? undefined : Promise.reject(error)));
}

/** The API server loads a webhook or a policy a moment after it stores it. A dry run shows when. */
async function untilLoaded(
  client: Caller,
  isLoaded: (answer: { pod?: unknown; refusal?: string }) => boolean,
): Promise<void> {
  const path = pathOf({ resource: PODS, namespace: PEPR_NAMESPACE });
  const giveUp = performance.now() + LOAD_LIMIT;
  for (; performance.now() < giveUp; await sleep(systemClock, 50)) {
    const answer = await client
      .call({ method: "POST", path, query: { dryRun: "All" }, body: CANARY })
      .then(
        pod => ({ pod }),
        (error: unknown) => ({ refusal: errorText(error) }),
      );
    if (isLoaded(answer)) return;
  }
}
