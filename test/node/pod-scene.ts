import { eventually, sceneOn, type KubeObject } from "../harness";
import { BUSYBOX, type NodeCluster } from "../harness/node";

type Statuses = Record<string, { state: { running?: object } }[] | undefined>;

/** A container whose /data outlives it, and whose /data/bin comes first on the PATH. */
export function container(name: string, rest: object = {}) {
  const env = [{ name: "PATH", value: "/data/bin:/bin" }];
  const volumeMounts = [{ name: "data", mountPath: "/data" }];
  return { name, image: BUSYBOX, imagePullPolicy: "Never", env, volumeMounts, ...rest };
}

/** A fresh namespace on the real node, with shorthands for pods. */
export async function podScene(cluster: NodeCluster) {
  const scene = await sceneOn(cluster);
  /** Runs a script in the pod named app, through kubectl. */
  const sh = (script: string, ...args: string[]) =>
    cluster.kubectl([
      ...["exec", "-n", scene.namespace, "app", "--"],
      ...["/bin/sh", "-c", script, "sh", ...args],
    ]);
  return {
    ...scene,
    sh,
    /** Puts a shell script on the PATH of the pod named app. */
    install: (name: string, script: string) =>
      sh(
        'mkdir -p /data/bin; printf "#!/bin/sh\\n%s\\n" "$2" >/data/new; chmod +x /data/new; mv /data/new "/data/bin/$1"',
        name,
        script,
      ),
    async startPod(metadata: object = {}, spec: object = {}): Promise<KubeObject> {
      const base = scene.core("Pod", "app");
      const pod = await cluster.api.create({
        ...base,
        metadata: { ...base.metadata, ...metadata },
        spec: {
          terminationGracePeriodSeconds: 0,
          automountServiceAccountToken: false,
          volumes: [{ name: "data", emptyDir: {} }],
          containers: [container("main")],
          ...spec,
        },
      });
      const runs = async () => {
        const status = ((await cluster.api.get<KubeObject>(pod)).status ?? {}) as Statuses;
        const all = [status.initContainerStatuses, status.containerStatuses].flat();
        return all.some(each => each?.state.running);
      };
      await eventually(runs, { timeout: 90_000 });
      return pod;
    },
  };
}
