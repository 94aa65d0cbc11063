import * as z from "zod";
import { at, textAt } from "../../base/json";
import { namespaceName, problemIf } from "../shared/fields";
import type { FieldError } from "../target";

export const dryRunSchema = z
  .object({
    object: z.record(z.string(), z.unknown()).meta({
      description: "A whole manifest. Its namespace is the request's by default.",
      "x-kubernetes-preserve-unknown-fields": true,
    }),
  })
  .describe(
    "Waits until the API server, and every webhook, would admit an object. It creates nothing.",
  );

export type DryRunSpec = z.infer<typeof dryRunSchema>;

export function identityOf({ object }: DryRunSpec): {
  apiVersion: string;
  kind: string;
  name: string;
  namespace?: string;
} {
  return {
    apiVersion: textAt(object, "apiVersion") ?? "",
    kind: textAt(object, "kind") ?? "",
    name: textAt(object, "metadata", "name") || (textAt(object, "metadata", "generateName") ?? ""),
    namespace: textAt(object, "metadata", "namespace") || undefined,
  };
}

export function dryRunProblems(spec: DryRunSpec): FieldError[] {
  const { apiVersion, kind, name } = identityOf(spec);
  const namespace = at(spec.object, "metadata", "namespace") || undefined;
  return [
    ...problemIf(
      !/^([a-z0-9][-a-z0-9.]*\/)?[a-z][-a-z0-9]*$/.test(apiVersion),
      "object.apiVersion",
      "must be like v1 or cert-manager.io/v1",
    ),
    ...problemIf(
      !/^[A-Za-z][-A-Za-z0-9]*$/.test(kind),
      "object.kind",
      "must be a kind as a manifest has it, like Certificate",
    ),
    ...problemIf(!name, "object.metadata", "needs name or generateName, as text"),
    ...problemIf(
      !namespaceName.optional().safeParse(namespace).success,
      "object.metadata.namespace",
      'must have only a-z, 0-9 and "-"',
    ),
  ];
}
