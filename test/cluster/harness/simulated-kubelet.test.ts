import { expect, test } from "vitest";
import { daemonSet, eventually, job, NODES, pod, ref, sharedPlane } from "../../harness";
import type { KubeObject } from "../../harness";

const cluster = await sharedPlane({ controllers: true });
const { api } = cluster;
const namespace = await cluster.namespace();

async function reaches(object: KubeObject, status: object) {
  await api.create(object);
  await eventually(async () => expect((await api.get(object)).status).toMatchObject(status));
}

const waiting = (reason: string) => [{ ready: false, state: { waiting: { reason } } }];

test.concurrent("a DaemonSet becomes available on every node", () =>
  reaches(daemonSet(namespace, "agent", { delay: 1 }), { numberAvailable: NODES.length }),
);

test.concurrent("a Job whose container exits 0 succeeds", () =>
  reaches(job(namespace, "good"), { succeeded: 1 }),
);

test.concurrent("a Job whose init container exits 1 fails", () =>
  reaches(job(namespace, "bad", { init: "exit-1" }), { failed: 1 }),
);

test.concurrent("a missing init image holds the other containers back", () =>
  reaches(pod(namespace, "unpulled", { init: "missing" }), {
    phase: "Pending",
    initContainerStatuses: waiting("ImagePullBackOff"),
    containerStatuses: waiting("PodInitializing"),
  }),
);

test.concurrent("a crashing container keeps restarting", () =>
  reaches(pod(namespace, "crashing", { behaviour: "crash" }), {
    phase: "Running",
    containerStatuses: [
      {
        state: { waiting: { reason: "CrashLoopBackOff" } },
        lastState: { terminated: { exitCode: 1 } },
        restartCount: expect.toSatisfy(count => count >= 3),
      },
    ],
  }),
);

test.concurrent("a running pod that is deleted goes away", async () => {
  const doomed = pod(namespace, "doomed", { podSpec: { terminationGracePeriodSeconds: 3600 } });
  await reaches(doomed, { phase: "Running", podIP: expect.stringMatching(/^10\.244\./) });
  await api.delete(doomed);
  await eventually(async () => expect(await api.find(doomed)).toBeNull());
});

test.concurrent("an impersonated user has only their own rights", async () => {
  const pods = api.as("nobody").list(ref("v1", "Pod", { namespace }));
  await expect(pods).rejects.toMatchObject({ status: 403 });
});
