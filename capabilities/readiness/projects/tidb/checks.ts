import { at, numberAt, textAt } from "../../../base/json";
import { check, fieldIfSet } from "../../custom/checks";
import { pending } from "../../result";

const COMPONENTS = ["pd", "tikv", "tidb", "tiflash", "ticdc", "tiproxy"];

// A TidbCluster has no observedGeneration, so an edit shows only in each component's pods and image.
export const componentsCurrent = check(
  "each component has the replicas and the version that are asked for",
  object => {
    for (const name of COMPONENTS) {
      const [spec, status] = [at(object, "spec", name), at(object, "status", name)];
      const wanted = numberAt(spec, "replicas") ?? 0;
      if (wanted === 0) continue;
      const unsettled = fieldIfSet(`status.${name}.phase`, "Normal")(object);
      if (unsettled) return unsettled;
      // A failover adds pods, which stay.
      const ready = numberAt(status, "statefulSet", "readyReplicas") ?? wanted;
      if (ready < wanted)
        return pending("NotReady", `${name} has ${ready} ready replicas, wanted ${wanted}`);
      const version = textAt(spec, "version") ?? textAt(object, "spec", "version");
      const image = textAt(status, "image");
      if (version && image && !textAt(spec, "image") && !image.includes(`:${version}`)) {
        return pending("NotReady", `${name} runs ${image}, wanted version ${version}`);
      }
    }
    return undefined;
  },
);
