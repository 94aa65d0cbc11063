import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "node:tls";
import {
  eventually,
  ref,
  ROOT,
  run,
  tool,
  waitRequest,
  type KubeObject,
  type WaitRequest,
} from "../harness";
import type { NodeCluster } from "../harness/node";

export const IMAGE = { repository: "localhost/waitrequest", tag: "test" };
export const SYSTEM = "pepr-system";
export const NAMESPACE = ref("v1", "Namespace", { name: SYSTEM });
export const WEBHOOK = ref("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", {
  name: "waitrequest",
});
export const crd = (name: string) =>
  ref("apiextensions.k8s.io/v1", "CustomResourceDefinition", { name });

export interface Pod extends KubeObject {
  status: { podIP: string; containerStatuses: { restartCount: number }[] };
}

async function succeed(command: string, args: string[]): Promise<void> {
  const { code, stdout, stderr } = await run(command, args, { timeout: 170_000 });
  if (code !== 0) throw new Error(`${command} ${args.join(" ")}: ${code}\n${stdout}${stderr}`);
}

export const loadImage = () =>
  succeed(join(ROOT, "test/harness/image.sh"), [`${IMAGE.repository}:${IMAGE.tag}`]);

/** Loads the image of an earlier release. Returns its chart and that image's name. */
export async function loadRelease({ dir }: NodeCluster, commit: string) {
  const folder = mkdtempSync(join(dir, "release-"));
  const image = `${IMAGE.repository}:${commit}`;
  await succeed(join(ROOT, "test/node/upgrade-from.sh"), [commit, folder, image]);
  return { chart: join(folder, "manifests/chart"), image };
}

/** Shorthands for installing the operator on the real node, and looking at it from outside. */
export function installScene(cluster: NodeCluster) {
  const { api, kubectl } = cluster;

  const helm = (...args: string[]) =>
    succeed("env", [`HOME=${cluster.dir}`, tool("helm"), ...args, "-n", SYSTEM, "--timeout=100s"]);

  async function pods(role = ""): Promise<Pod[]> {
    const all = await api.list<Pod>(ref("v1", "Pod", { namespace: SYSTEM }));
    return all.filter(({ metadata }) => metadata.name?.startsWith(`waitrequest-${role}`));
  }

  /** Removes what an install, or another file's operator, leaves behind. */
  async function removeAll(): Promise<void> {
    const kinds = [
      "validatingwebhookconfigurations,mutatingwebhookconfigurations",
      "validatingadmissionpolicybindings,validatingadmissionpolicies",
      "clusterrolebindings,clusterroles",
    ].join();
    const names = (await kubectl(["get", kinds, "-o", "name"])).split("\n");
    await kubectl([
      ...["delete", "--ignore-not-found", ...names.filter(name => name.includes("/waitrequest"))],
      ...["crd/waitrequests.waitrequest.dev", "crd/peprstores.pepr.dev", `namespace/${SYSTEM}`],
    ]);
  }

  return {
    helm,
    pods,
    removeAll,
    release: (verb: "install" | "upgrade", ...values: string[]) =>
      helm(
        ...[verb, "waitrequest", "manifests/chart", "--wait"],
        ...[`--set=image.repository=${IMAGE.repository},image.tag=${IMAGE.tag}`],
        ...["image.pullPolicy=Never", ...values].map(value => `--set=${value}`),
      ),

    /** A cluster that has never seen the operator, and admits only restricted pods for it. */
    async startAfresh(): Promise<void> {
      await removeAll();
      const labels = { "pod-security.kubernetes.io/enforce": "restricted" };
      await api.create(ref("v1", "Namespace", { name: SYSTEM, labels }));
    },

    async printState(): Promise<void> {
      console.error(await kubectl(["get", "pods,events", "-n", SYSTEM]));
      for (const { metadata } of await pods()) {
        const logs = await cluster.tryKubectl(["logs", "--tail=25", "-n", SYSTEM, metadata.name!]);
        console.error(metadata.name, logs.stdout);
      }
    },

    /** The fingerprint of the certificate that each admission replica presents. */
    async served(): Promise<string[]> {
      const fingerprint = async ({ status }: Pod) => {
        // It only reads the certificate. The API server is the one that verifies it.
        const socket = connect({ host: status.podIP, port: 3000, rejectUnauthorized: false });
        await once(socket, "secureConnect");
        const { fingerprint256 } = socket.getPeerCertificate();
        socket.destroy();
        return fingerprint256;
      };
      return Promise.all((await pods("admission")).map(fingerprint));
    },

    /** Sends dry-run creates through the webhook for as long as `work` takes. */
    async applyingDuring(namespace: string, work: () => Promise<unknown>) {
      const tally = { admitted: 0, refusals: [] as string[] };
      const request = waitRequest(namespace, {
        targets: [{ resource: { kind: "Pod", name: "a" } }],
      });
      // The Service's endpoints may trail the pods' readiness.
      await eventually(() => api.create(request, { dryRun: "All" }));
      let done = false;
      const loop = async () => {
        for (; !done; await sleep(100)) {
          await api.create(request, { dryRun: "All" }).then(
            () => tally.admitted++,
            (error: Error) => tally.refusals.push(error.message),
          );
        }
      };
      await Promise.all([loop(), work().finally(() => (done = true))]);
      return tally;
    },

    /** Collects the versions of a namespace's requests, across a change of the CRD, which ends every watch. */
    async recordRequests(namespace: string) {
      const versions: WaitRequest[] = [];
      const all = ref("waitrequest.dev/v1alpha1", "WaitRequest", { namespace });
      const open = () =>
        eventually(() => api.watch<WaitRequest>(all, ({ object }) => versions.push(object)));
      let watch = await open();
      let stopped = false;
      const reopening = async () => {
        for (await watch.ended; !stopped; await watch.ended) {
          watch = await open();
          if (stopped) watch.stop();
        }
      };
      // Should it give up, the record stays short, and the test's wait on it fails.
      const recording = reopening().catch(() => undefined);
      return { versions, stop: () => ((stopped = true), watch.stop(), recording) };
    },

    /** A user who has the built-in `edit` role in one namespace, and nothing else. */
    async tenant(namespace: string): Promise<string> {
      const user = `tenant-${randomUUID().slice(0, 8)}`;
      await kubectl([
        ...["create", "rolebinding", user, "-n", namespace],
        ...["--clusterrole=edit", `--user=${user}`],
      ]);
      const can = ["auth", "can-i", "create", "waitrequests", "-n", namespace, `--as=${user}`];
      await eventually(() => kubectl(can));
      return user;
    },
  };
}
