import * as z from "zod";
import { subdomainName } from "../shared/fields";

export const jobSchema = z
  .object({
    cronJob: subdomainName.describe(
      "The CronJob whose template is run, in the request's namespace. It is usually suspended.",
    ),
  })
  .describe(
    "Runs one Job for each run, with WAITREQUEST_RELEASE set, and waits for it to complete.",
  );

/** `release` is filled in for one run. No manifest holds it. */
export type JobSpec = z.infer<typeof jobSchema> & { release?: string };
