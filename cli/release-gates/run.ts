import { splitEvery } from "ramda";
import { errorText, plainText } from "../../capabilities/base/text";
import { heldBy, PODS, removeGates, UNSCHEDULED } from "../../capabilities/controller/gated-pods";
import type { Caller } from "../../capabilities/kube/client";
import { hasCode } from "../../capabilities/kube/errors";
import { list } from "../../capabilities/kube/list-watch";
import { pathOf, type KubeObject } from "../../capabilities/kube/objects";
import { INSTALLED_WEBHOOK, LOCAL_WEBHOOK } from "../../capabilities/webhook/configuration";
import { GATE_CONFIGURATIONS, GATE_LABEL } from "../../capabilities/webhook/gate-configuration";
import { POLICY_BINDINGS } from "../../capabilities/webhook/gate-policy";
import { openConnection } from "../connect";
import { EXIT } from "../exit-codes";
import { print } from "../print";
import { inert } from "../report/inert";
import type { ReleaseFlags } from "./flags";

const PODS_AT_ONCE = 16;

/** Removes our scheduling gates from pods. One failure does not stop the rest. Returns the exit code. */
export async function releaseGates(flags: ReleaseFlags): Promise<number> {
  const { client, namespace } = await openConnection(flags);
  const { allNamespaces, dryRun = false } = flags;
  const worked: boolean[] = [];
  const attempt = async (subject: string, step: () => Promise<string | false>): Promise<void> => {
    try {
      const outcome = await step();
      if (outcome) await print([inert(`${subject} ${outcome}${dryRun ? " (dry run)" : ""}`)]);
    } catch (error) {
      worked.push(false);
      console.error(inert(`error: ${subject}: ${plainText(errorText(error))}`));
    }
  };

  // First, so that no pod is gated behind our back.
  for (const name of [INSTALLED_WEBHOOK, LOCAL_WEBHOOK]) {
    await attempt(`MutatingWebhookConfiguration ${name}`, () =>
      allNamespaces
        ? remove(client, pathOf(GATE_CONFIGURATIONS, name), dryRun)
        : mentionWebhook(client, name),
    );
    if (allNamespaces)
      await attempt(`ValidatingAdmissionPolicyBinding ${name}`, () =>
        remove(client, pathOf(POLICY_BINDINGS, name), dryRun),
      );
  }
  const pods = await gatedPods(client, allNamespaces ? undefined : namespace);
  if (pods.length === 0)
    await print([`no gated pods in ${allNamespaces ? "any namespace" : `namespace ${namespace}`}`]);
  const release = (pod: KubeObject): Promise<void> =>
    attempt(`Pod ${pod.metadata.namespace}/${pod.metadata.name}`, async () => {
      const requests = heldBy(pod);
      const found = await removeGates(client, pod, requests, { dryRun });
      return found && `released from ${requests.join(", ")}`;
    });
  for (const batch of splitEvery(PODS_AT_ONCE, pods)) await Promise.all(batch.map(release));
  return worked.includes(false) ? EXIT.notMet : EXIT.met;
}

async function gatedPods(client: Caller, namespace?: string): Promise<KubeObject[]> {
  const unscheduled = { resource: PODS, namespace, fieldSelector: UNSCHEDULED };
  return list(client, unscheduled, { keep: pod => heldBy(pod).length > 0 });
}

function remove(client: Caller, path: string, dryRun: boolean): Promise<string | false> {
  const query = { dryRun: dryRun ? "All" : undefined };
  return client.call({ method: "DELETE", path, query }).then(
    () => `deleted: the label ${GATE_LABEL} gates no pod until it is installed again`,
    (error: unknown) => (hasCode(error, 404) ? false : Promise.reject(error)),
  );
}

/** It serves every namespace, so a release in one leaves it. A tenant may not even read it. */
function mentionWebhook(client: Caller, name: string): Promise<string | false> {
  return client.call({ path: pathOf(GATE_CONFIGURATIONS, name) }).then(
    () => `stays, and may gate or refuse new pods labelled ${GATE_LABEL}: -A deletes it`,
    (error: unknown) => (hasCode(error, 403, 404) ? false : Promise.reject(error)),
  );
}
