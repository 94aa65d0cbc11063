import * as z from "zod";
import { problemIf, subdomainName } from "../shared/fields";
import type { FieldError } from "../target";

export const POWER_STATES = [
  "starting",
  "running",
  "stopping",
  "stopped",
  "deallocating",
  "deallocated",
];

// These names become segments of a path, so none may hold a separator or be all dots.
export const azureSchema = z
  .object({
    subscriptionId: z
      .string()
      .max(36)
      .regex(/^[0-9A-Fa-f]{8}(-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}$/)
      .describe("The subscription's id, a GUID."),
    resourceGroup: z
      .string()
      .max(90)
      .regex(/^[-\p{L}\p{Nd}_().]*[-\p{L}\p{Nd}_()]$/u)
      .describe("The resource group that holds the VMs."),
    names: z
      .array(
        z
          .string()
          .max(64)
          .regex(/^[0-9A-Za-z]([-0-9A-Za-z_.]*[0-9A-Za-z_])?$/),
      )
      .min(1)
      .max(50)
      .describe("The VMs, all of which must be in the state awaited."),
    for: z
      .string()
      .max(40)
      .optional()
      .describe("The power state awaited, or delete. Default: running."),
    credentialsSecret: subdomainName
      .optional()
      .describe("A Secret in the request's namespace. Default: the operator's own identity."),
  })
  .describe("Azure virtual machines.");

export type AzureSpec = z.infer<typeof azureSchema>;

export function goalOf(spec: AzureSpec): string {
  return (spec.for ?? "running").toLowerCase().replace(/^deleted$/, "delete");
}

export function azureProblems(spec: AzureSpec): FieldError[] {
  const goals = [...POWER_STATES, "delete"];
  const names = spec.names.map(name => name.toLowerCase());
  const repeated = names.find((name, index) => names.indexOf(name) !== index);
  return [
    ...problemIf(!goals.includes(goalOf(spec)), "for", `use one of ${goals.join(", ")}`),
    ...problemIf(repeated, "names", `list ${repeated} once; Azure ignores case`),
  ];
}
