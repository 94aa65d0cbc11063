import { at, listAt, numberAt, textAt } from "../../../base/json";
import { conditionsOf, describeCondition } from "../../../expr/conditions";
import { check, has } from "../../custom/checks";
import { pending } from "../../result";

/** Each tag has its own generation. An import records it in an image, or in a failed condition. */
function tagProblem(object: unknown, tag: unknown): string | undefined {
  const name = textAt(tag, "name");
  const status = listAt(object, "status", "tags").find(entry => textAt(entry, "tag") === name);
  const imported = numberAt(listAt(status, "items")[0], "generation");
  const failure = conditionsOf(status, ["conditions"]).find(
    c => c.type === "ImportSuccess" && c.status === "False",
  );
  if (failure) return `tag ${name}: ${describeCondition(failure)}`;
  if (!at(tag, "from")) return undefined;
  if (listAt(status, "items").length === 0) return `tag ${name} has no image yet`;
  const imports = has("from.kind", "DockerImage")(tag) && !at(tag, "reference");
  const behind = imports && (imported ?? Infinity) < (numberAt(tag, "generation") ?? 0);
  return behind ? `tag ${name} has not been imported since it changed` : undefined;
}

export const tagsImported = check("each tag with a source has its image", object => {
  const problem = listAt(object, "spec", "tags")
    .map(tag => tagProblem(object, tag))
    .find(Boolean);
  return problem ? pending("NotReady", problem) : undefined;
});
