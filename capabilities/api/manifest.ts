// A whole WaitRequest as an author writes it.
import * as z from "zod";
import { quote } from "../base/text";
import { selectorProblems } from "../expr/selector";
import { namespaceName, problemIf, subdomainName } from "../targets/shared/fields";
import type { FieldError } from "../targets/target";
import { fieldOf } from "./field-path";
import { SUBDOMAIN_FORM } from "./forms";
import { specSchema } from "./spec";
import { API_VERSION, WAIT_REQUESTS } from "./wait-request";

export const SERVER_METADATA = [
  "uid",
  "resourceVersion",
  "generation",
  "creationTimestamp",
  "deletionTimestamp",
  "deletionGracePeriodSeconds",
  "managedFields",
  "selfLink",
];

const MOST_ANNOTATION_BYTES = 256 * 1024;
const SUBDOMAIN = /^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$/;

const ignored = z.unknown().optional().describe("Set by the cluster, and ignored in a file.");

const ownerReference = z.object({
  apiVersion: z.string(),
  kind: z.string(),
  name: z.string(),
  uid: z.string(),
  controller: z.boolean().optional(),
  blockOwnerDeletion: z.boolean().optional(),
});

export const metadataSchema = z.object({
  name: subdomainName.optional().describe("The request's name."),
  generateName: z.string().max(253).optional().describe("The start of a name, in place of name."),
  namespace: namespaceName.optional().describe("Default: the context's."),
  labels: z.record(z.string(), z.string().max(63)).optional(),
  annotations: z.record(z.string(), z.string()).optional(),
  finalizers: z.array(z.string()).optional(),
  ownerReferences: z.array(ownerReference).optional(),
  ...Object.fromEntries(SERVER_METADATA.map(field => [field, ignored])),
});

export const manifestSchema = z.object({
  apiVersion: z.literal(API_VERSION),
  kind: z.literal(WAIT_REQUESTS.kind),
  metadata: metadataSchema.describe("The request's name, and optionally its namespace."),
  spec: specSchema,
  status: ignored,
});

/** What the API server would refuse, and the schema does not. */
export function metadataProblems(metadata: z.output<typeof metadataSchema>): FieldError[] {
  const { name, generateName, labels = {}, annotations = {} } = metadata;
  const notAName = (field: string, text: string | undefined, whole = text): FieldError[] =>
    problemIf(
      text && !SUBDOMAIN.test(whole!),
      field,
      `${quote(text ?? "")} is not allowed: ${SUBDOMAIN_FORM}, also around each "."`,
    );
  const ofEntry = (field: string, key: string, value: string, spelt = key): FieldError[] =>
    selectorProblems({ matchLabels: { [spelt]: value } }).map(({ message }) => ({
      field: fieldOf([field, key]),
      message,
    }));
  return [
    ...notAName("name", name),
    ...notAName("generateName", generateName, generateName?.replace(/-$/, "a")),
    ...Object.entries(labels).flatMap(([key, value]) => ofEntry("labels", key, value)),
    ...Object.keys(annotations).flatMap(key => ofEntry("annotations", key, "", key.toLowerCase())),
    ...problemIf(
      Buffer.byteLength(Object.entries(annotations).flat().join("")) > MOST_ANNOTATION_BYTES,
      "annotations",
      "are over the limit of 256 KiB",
    ),
  ];
}
