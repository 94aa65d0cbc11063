// `spec.release.from` is no target, but it is looked at, and needs rights, in the same way.
import { parseJsonPath } from "../../expr/jsonpath/parse";
import { pathsOf } from "../../expr/reads";
import { met } from "../../readiness/result";
import { observerIn } from "../remote/observer";
import { clusterSuffix } from "../remote/schema";
import { resourceAccess, revealing } from "../resource/access";
import type { WatchedType } from "../target";
import { SourceObserver } from "./observer";
import { sourceProblems, sourceSchema, type SourceSpec } from "./schema";

export const releaseSource: WatchedType<SourceSpec, void> = {
  schema: sourceSchema,
  label: ({ kind, namespace, name, cluster }) =>
    `${kind} ${namespace ? `${namespace}/` : ""}${name}${clusterSuffix({ cluster })}`,
  problems: sourceProblems,
  access: resourceAccess,
  reveals({ path: text }) {
    if (text === undefined) return undefined;
    const path = parseJsonPath(text);
    return revealing("path", pathsOf({ type: "jsonpath", path, value: undefined, text }));
  },
  watch: (spec, scope) => observerIn(spec, scope, there => new SourceObserver(spec, there)),
  judge: () => met("Read", "it can be read"),
};
