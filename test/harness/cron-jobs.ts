import { ref } from "./api";

interface Options {
  container?: object;
  podSpec?: object;
  /** Of the Job. */
  spec?: object;
}

/** A suspended CronJob, for a `job` target. On the simulated kubelet its pod runs until it is told to end. */
export function cronJob(
  namespace: string,
  name: string,
  { container, podSpec, spec }: Options = {},
) {
  const containers = [{ name: "test", image: "simulated/ready", ...container }];
  const pod = { restartPolicy: "Never", terminationGracePeriodSeconds: 0, containers, ...podSpec };
  const jobTemplate = { spec: { backoffLimit: 0, template: { spec: pod }, ...spec } };
  return {
    ...ref("batch/v1", "CronJob", { namespace, name }),
    spec: { schedule: "@yearly", suspend: true, jobTemplate },
  };
}
