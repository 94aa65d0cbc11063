import * as z from "zod";
import { subdomainName } from "../shared/fields";

export const clusterSchema = z
  .object({
    secret: subdomainName.describe("A Secret in the request's namespace that holds a kubeconfig."),
    key: z
      .string()
      .max(253)
      .regex(/^[-._a-zA-Z0-9]+$/)
      .optional()
      .describe("Its key. Default: value, then value.yaml."),
  })
  .describe("Look in another cluster, with the token or certificate in this kubeconfig.");

export type ClusterSpec = z.infer<typeof clusterSchema>;

/** A spec that may be about another cluster. Only `waitrequest for --contexts` sets `context`. */
export interface Located {
  cluster?: ClusterSpec;
  context?: string;
}

export function clusterName({ secret, key }: ClusterSpec): string {
  return key ? `${secret}:${key}` : secret;
}

/** What follows a name, like `@eu-west`. Empty in the request's own cluster. */
export function clusterSuffix({ cluster, context }: Located = {}): string {
  const name = cluster ? clusterName(cluster) : context;
  return name ? `@${name}` : "";
}
