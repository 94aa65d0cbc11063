import { listAt, textAt } from "../../../base/json";
import { check } from "../../custom/checks";
import { pending } from "../../result";

// The controller turns a version into an image tag, which cannot hold a plus sign.
export const versionResolved = check(
  "status.latestVersion is spec.version, if that is set",
  object => {
    const wanted = textAt(object, "spec", "version");
    const resolved = textAt(object, "status", "latestVersion");
    if (!wanted || wanted.replaceAll("+", "-") === resolved?.replaceAll("+", "-")) return undefined;
    return pending(
      "StaleStatus",
      `status.latestVersion is ${resolved ?? "not set"}, but spec.version is ${wanted}`,
    );
  },
);

export const noneApplying = check("status.applying is empty", object => {
  const nodes = listAt(object, "status", "applying").filter(node => typeof node === "string");
  return nodes.length > 0 ? pending("NotReady", `applying to ${nodes.join(", ")}`) : undefined;
});
