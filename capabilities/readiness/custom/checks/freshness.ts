// Checks that the controller has seen the latest edit or request.
import { numberAt, textAt } from "../../../base/json";
import { generationAt } from "../../../expr/conditions";
import { pending } from "../../result";
import { check, either, type Check } from "./check";
import { valueAt } from "./fields";

/** For a controller that writes its observedGeneration under another name, at `path`. */
export function observedAt(path: string): Check {
  return check(`${path} is current`, object => {
    const generation = numberAt(object, "metadata", "generation");
    const seen = generationAt(object, ...path.split("."));
    if (generation === undefined || seen === undefined || seen >= generation) return undefined;
    return pending(
      "StaleStatus",
      `status is out of date: generation ${generation}, ${path} ${seen}`,
    );
  });
}

/** For a request that is made with an annotation, and that the controller copies to `path` once handled. */
export function handled(annotation: string, path: string): Check {
  return check(`annotation ${annotation} is handled`, object => {
    const asked = textAt(object, "metadata", "annotations", annotation);
    if (!asked || asked === valueAt(object, path)) return undefined;
    return pending("StaleStatus", `annotation ${annotation} has not been handled yet`);
  });
}

/**
 * For a request that is made with an annotation, which the controller removes once handled. If
 * `values` are given, no other value is a request.
 */
export function noRequest(annotation: string, ...values: string[]): Check {
  const request = values.length > 0 ? `${annotation}=${either(values)}` : annotation;
  return check(`annotation ${request} is handled`, object => {
    const asked = textAt(object, "metadata", "annotations", annotation);
    if (asked === undefined || (values.length > 0 && !values.includes(asked))) return undefined;
    const found = values.length > 0 ? `${annotation}=${asked}` : annotation;
    return pending("StaleStatus", `annotation ${found} has not been handled yet`);
  });
}
