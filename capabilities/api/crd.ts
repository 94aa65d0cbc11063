import * as z from "zod";
import { specSchema } from "./spec";
import { statusSchema } from "./status";
import { WAIT_REQUESTS } from "./wait-request";

const DESCRIPTION =
  "WaitRequest waits until its targets are met, one fails, or its deadline passes, and says what blocks.";

const COLUMNS = [
  { name: "Phase", type: "string", jsonPath: ".status.phase" },
  { name: "Met", type: "string", jsonPath: ".status.progress" },
  { name: "Age", type: "date", jsonPath: ".metadata.creationTimestamp" },
  { name: "Blocked", type: "date", jsonPath: ".status.blockedSince" },
  { name: "Message", type: "string", jsonPath: ".status.message" },
  // Not a date column, which would show a time in the future as <invalid>.
  { name: "Deadline", type: "string", jsonPath: ".status.deadline", priority: 1 },
  { name: "Release", type: "string", jsonPath: ".status.release", priority: 1 },
];

function openApi(schema: z.ZodType): object {
  return z.toJSONSchema(schema, {
    target: "openapi-3.0",
    io: "input",
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
      if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      if (jsonSchema["x-kubernetes-preserve-unknown-fields"])
        delete jsonSchema.additionalProperties;
      if (!jsonSchema["x-kubernetes-int-or-string"]) return;
      delete jsonSchema.type;
      delete jsonSchema.anyOf;
    },
  });
}

export function waitRequestCrd(): object {
  const { group, version, plural, kind } = WAIT_REQUESTS;
  const openAPIV3Schema = {
    description: DESCRIPTION,
    type: "object",
    required: ["spec"],
    properties: { spec: openApi(specSchema), status: openApi(statusSchema) },
  };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: `${plural}.${group}` },
    spec: {
      group,
      scope: "Namespaced",
      names: { kind, plural, singular: kind.toLowerCase(), shortNames: ["wr"] },
      versions: [
        {
          name: version,
          served: true,
          storage: true,
          subresources: { status: {} },
          selectableFields: [{ jsonPath: ".status.phase" }],
          additionalPrinterColumns: COLUMNS,
          schema: { openAPIV3Schema },
        },
      ],
    },
  };
}
