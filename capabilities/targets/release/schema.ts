import * as z from "zod";
import { parseJsonPath } from "../../expr/jsonpath/parse";
import { releaseProblem } from "../../expr/release";
import { nameProblem } from "../resource/names";
import { resourceSchema } from "../resource/schema";
import { exactlyOne, namespaceName, problemIf, syntaxProblems, under } from "../shared/fields";
import type { FieldError } from "../target";
import { mayHaveDefault } from "./defaults";

const { kind, apiVersion, cluster, name } = resourceSchema.shape;

export const NO_SECRET = "may not be a Secret, since status shows the release";
export const NO_DEFAULT =
  "only an Argo CD Application and Flux's kinds have a default; write it like {.data.version}";

export const sourceSchema = z
  .object({
    kind,
    apiVersion,
    namespace: namespaceName
      .optional()
      .describe("Default: the request's. Ignored for cluster-scoped kinds."),
    cluster,
    name: name.unwrap().describe("The object's name."),
    path: z
      .string()
      .max(1024)
      .optional()
      .describe(
        "A JSONPath to one value. Default, for an Argo CD Application and Flux's kinds: the revision.",
      ),
  })
  .describe("The object that names the release. Each change starts a new run. Not a Secret.");

export const releaseSchema = z
  .object({
    value: z.string().max(1024).optional().describe("The release, as text."),
    from: sourceSchema.optional(),
  })
  .describe(
    "Which release the verdict is about: value or from. Targets use it as $(release), and CEL as release.",
  );

export type SourceSpec = z.infer<typeof sourceSchema>;
export type ReleaseSpec = z.infer<typeof releaseSchema>;

export function releaseProblems(spec: ReleaseSpec): FieldError[] {
  const problem = spec.value === undefined ? undefined : releaseProblem(spec.value);
  return [
    ...exactlyOne(spec, ["value", "from"]),
    ...problemIf(problem, "value", problem ?? ""),
    ...under("from", spec.from ? sourceProblems(spec.from) : []),
  ];
}

export function sourceProblems(spec: SourceSpec): FieldError[] {
  const { kind, apiVersion = "v1", path } = spec;
  if (/^secrets?(\.v1)?\.?$/i.test(kind) && apiVersion === "v1")
    return [{ field: "kind", message: NO_SECRET }];
  const problem = nameProblem(spec, spec.name);
  return [
    ...problemIf(problem, "name", problem ?? ""),
    ...(path === undefined
      ? problemIf(!mayHaveDefault(kind), "path", `is needed: ${NO_DEFAULT}`)
      : syntaxProblems("path", () => parseJsonPath(path))),
  ];
}
