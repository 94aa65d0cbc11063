import * as z from "zod";
import { problemIf, subdomainName } from "../shared/fields";
import type { FieldError } from "../target";

const eksName = z
  .string()
  .max(100)
  .regex(/^[0-9A-Za-z][-A-Za-z0-9_]*$/);

export const eksSchema = z
  .object({
    // It becomes part of a host name, so only text in the form of a region is accepted.
    region: z
      .string()
      .max(40)
      .regex(/^[a-z]{2,4}(-[a-z]+)+-[0-9]{1,2}$/)
      .describe("The AWS region, like eu-west-1."),
    cluster: eksName.describe("The cluster's name."),
    nodegroup: eksName.optional().describe("Wait for this nodegroup of the cluster."),
    addon: eksName.optional().describe("Wait for this addon of the cluster."),
    updateId: eksName.optional().describe("Follow this update of the cluster, nodegroup or addon."),
    version: z
      .string()
      .min(1)
      .max(100)
      .optional()
      .describe('It must also have this version. Quote it: "1.34".'),
    for: z
      .string()
      .max(40)
      .optional()
      .describe("The status awaited, or delete. Default: ACTIVE; with updateId, Successful."),
    credentialsSecret: subdomainName
      .optional()
      .describe("A Secret in the request's namespace. Default: the operator's own identity."),
  })
  .describe("An EKS cluster, nodegroup, addon or update.");

export type EksSpec = z.infer<typeof eksSchema>;
export type Subject = "cluster" | "nodegroup" | "addon" | "update";

const MANAGED = [
  "CREATING",
  "ACTIVE",
  "UPDATING",
  "DELETING",
  "CREATE_FAILED",
  "DELETE_FAILED",
  "DEGRADED",
];

export const GOALS: Record<Subject, string[]> = {
  cluster: ["CREATING", "ACTIVE", "UPDATING", "DELETING", "FAILED", "PENDING", "delete"],
  nodegroup: [...MANAGED, "delete"],
  addon: [...MANAGED, "UPDATE_FAILED", "delete"],
  update: ["InProgress", "Successful", "Failed", "Cancelled"],
};

/** The thing that an update would be about. */
export function resourceOf({ nodegroup, addon }: EksSpec): Exclude<Subject, "update"> {
  if (nodegroup) return "nodegroup";
  return addon ? "addon" : "cluster";
}

export function subjectOf(spec: EksSpec): Subject {
  return spec.updateId ? "update" : resourceOf(spec);
}

/** The status awaited, as EKS spells it. Undefined if EKS has none such. */
export function goalOf(spec: EksSpec): string | undefined {
  const wanted = (spec.for ?? (spec.updateId ? "Successful" : "ACTIVE")).toLowerCase();
  return GOALS[subjectOf(spec)].find(
    goal => goal.toLowerCase() === wanted.replace(/^deleted$/, "delete"),
  );
}

export function eksProblems(spec: EksSpec): FieldError[] {
  const subject = subjectOf(spec);
  return [
    ...problemIf(spec.nodegroup && spec.addon, "addon", "set nodegroup or addon, not both"),
    ...problemIf(
      !goalOf(spec),
      "for",
      `for this ${subject}, use one of ${GOALS[subject].join(", ")}`,
    ),
    ...problemIf(
      spec.version && goalOf(spec) === "delete",
      "version",
      "does not go with for: delete",
    ),
  ];
}
