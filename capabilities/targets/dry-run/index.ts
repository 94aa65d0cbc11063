import { clip } from "../../base/text";
import type { Permission } from "../../kube/access-review";
import { ApiError, hasCode } from "../../kube/errors";
import { groupOf, type APIResource } from "../../kube/kinds";
import { pathOf } from "../../kube/objects";
import { steady } from "../../readiness/causes/events";
import { met, pending, type Result } from "../../readiness/result";
import { FairLimiter } from "../shared/fair-limiter";
import { safeRefusal } from "../shared/secret-refusal";
import type { AccessScope, LookScope, PolledType } from "../target";
import { dryRunProblems, dryRunSchema, identityOf, type DryRunSpec } from "./schema";

/** A webhook may take 30 s, and the API server's answer then says which one it was. */
const LIMIT = 35_000;

type Answer = "admitted" | "notServed" | ApiError;

export const dryRun: PolledType<DryRunSpec, Answer> = {
  schema: dryRunSchema,
  label: spec => clip(`dryRun/${identityOf(spec).kind}/${identityOf(spec).name}`, 160),
  problems: dryRunProblems,
  access,
  // A webhook's refusal can quote whatever that webhook reads.
  reveals: () => ({ field: "object", message: "tries to create an object" }),
  // Each look holds one of the API server's seats for as long as a webhook hangs.
  limiter: new FairLimiter({ total: 32, perNamespace: 8 }),
  limit: LIMIT,
  observe,
  judge,
};

async function resourceOf(
  spec: DryRunSpec,
  discovery: AccessScope["discovery"],
  signal?: AbortSignal,
): Promise<APIResource | undefined> {
  const { apiVersion, kind } = identityOf(spec);
  const { candidates } = await discovery.resolve({ apiVersion, kind }, { signal });
  return candidates.find(candidate => candidate.kind === kind);
}

async function access(spec: DryRunSpec, scope: AccessScope): Promise<Permission[]> {
  const { apiVersion, kind, namespace = scope.namespace } = identityOf(spec);
  const resource = await resourceOf(spec, scope.discovery);
  const asked = { verb: "create", group: groupOf(apiVersion) };
  if (resource)
    return [
      {
        ...asked,
        resource: resource.plural,
        namespace: resource.namespaced ? namespace : undefined,
      },
    ];
  return [
    {
      ...asked,
      resource: "*",
      because: `kind ${kind} is not served yet, so it could turn out to be any of them`,
    },
  ];
}

async function observe(
  spec: DryRunSpec,
  { cluster, namespace: own, signal }: LookScope,
): Promise<Answer> {
  const resource = await resourceOf(spec, cluster.discovery, signal);
  if (!resource) return "notServed";
  const namespace = resource.namespaced ? (identityOf(spec).namespace ?? own) : undefined;
  try {
    await cluster.client.call({
      method: "POST",
      path: pathOf({ resource, namespace }),
      // Strict, as kubectl is: a field that the kind does not have yet would be refused there.
      query: { dryRun: "All", fieldValidation: "Strict" },
      body: spec.object,
      timeout: LIMIT,
      signal,
    });
    return "admitted";
  } catch (error) {
    if (error instanceof ApiError && !hasCode(error, 401, 429)) return error;
    throw safeRefusal(error, spec.object);
  }
}

function judge(spec: DryRunSpec, answer: Answer): Result {
  const { apiVersion, kind } = identityOf(spec);
  if (answer === "admitted") return met("Admitted", "would be admitted");
  if (answer === "notServed")
    return pending("KindNotServed", `kind ${kind} is not served in ${apiVersion}`);
  // Storage is asked last, after every webhook. A webhook's refusal may claim any reason, but not this wording.
  if (answer.reason === "AlreadyExists" && !answer.message.startsWith("admission webhook")) {
    return answer.message.startsWith("object is being deleted")
      ? pending("NotAdmitted", "not admitted: an object of that name is still being deleted")
      : met("AlreadyExists", "would be admitted, and exists already");
  }
  return pending(
    "NotAdmitted",
    `not admitted: ${steady(safeRefusal(answer, spec.object).message)}`,
  );
}
