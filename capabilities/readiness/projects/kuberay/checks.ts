import { at, listAt, numberAt } from "../../../base/json";
import { check, countIs, has, publishes } from "../../custom/checks";

// The state stays ready when workers are lost or added. Old operators count only running workers.
export const workersReady = check("each worker in the spec is ready", object => {
  const sizes = listAt(object, "spec", "workerGroupSpecs").map(group => {
    if (at(group, "suspend") === true) return 0;
    const asked = Math.max(numberAt(group, "replicas") ?? 0, numberAt(group, "minReplicas") ?? 0);
    return (
      Math.min(asked, numberAt(group, "maxReplicas") ?? asked) *
      (numberAt(group, "numOfHosts") ?? 1)
    );
  });
  const countsReady =
    has("status.readyWorkerReplicas")(object) || publishes("HeadPodReady")(object);
  const path = countsReady ? "status.readyWorkerReplicas" : "status.availableWorkerReplicas";
  return countIs(
    object,
    path,
    sizes.reduce((sum, size) => sum + size, 0),
  );
});
