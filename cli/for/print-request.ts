import { map, omit } from "ramda";
import { sizeProblems } from "../../capabilities/api/limits";
import { readSpec } from "../../capabilities/api/plan";
import { API_VERSION, WAIT_REQUESTS } from "../../capabilities/api/wait-request";
import { at } from "../../capabilities/base/json";
import { inertJson } from "../report/inert";
import { inertYaml } from "../report/inert-yaml";
import type { ForFlags } from "./flags";
import type { Line, Target } from "./line";

/** The line as WaitRequests, followed by those from its manifests. */
export function requestsText(line: Line, { namespace, output }: ForFlags): string {
  const own = line.targets.length > 0 ? [requestOf(line, namespace)] : [];
  const requests = [...own, ...line.requests.map(({ body }) => body)];
  if (output === "json") return requests.map(inertJson).join("\n");
  return requests
    .map(request => inertYaml(request, { aliasDuplicateObjects: false }))
    .join("---\n")
    .trimEnd();
}

function requestOf({ settings, targets }: Line, namespace: string | undefined): object {
  if (targets.some(target => target.command)) refuse("a request cannot run a local command");
  if (targets.some(target => target.resource?.manifests))
    refuse("a request has no --applied; use --when");
  const appearing = targets.filter(target => target.resource?.mustAppear);
  if (appearing.length > 0 && targets.length > 1)
    refuse("create with delete can be written for one target only");
  const spec = {
    ...settings,
    ...(appearing.length > 0 && { require: "InOrder" }),
    targets: [
      ...appearing.map(({ resource }) => stored({ resource: { ...resource!, for: "create" } })),
      ...targets.map(stored),
    ],
  };
  const [oversized] = sizeProblems(spec);
  if (oversized) refuse(`it does not fit in one request: ${oversized.message}`);
  const read = readSpec(spec);
  if ("problems" in read) refuse(`it does not fit in one request: ${read.problems.join("; ")}`);
  const metadata = {
    name: nameFor(read.plan.targets[0]!.type.label(read.plan.targets[0]!.spec)),
    namespace,
  };
  return { apiVersion: API_VERSION, kind: WAIT_REQUESTS.kind, metadata, spec };
}

/** A request has one `for`. Under `when`, the others must hold on the same version too. */
function stored(target: Target): Target {
  const { resource } = target;
  if (!resource) return map(withoutPassword, target as Record<string, object>);
  const when = [...(resource.when ?? []), ...(resource.alsoFor ?? [])];
  return {
    resource: { ...omit(["alsoFor", "mustAppear"], resource), ...(when.length > 0 && { when }) },
  };
}

/** A request names a Secret in its place. Until its author makes that one, the wait says so. */
function withoutPassword(spec: object): object {
  if (!at(spec, "password")) return spec;
  const passwordFrom = { secret: "database-password", key: "password" };
  return { ...omit(["password"], spec as { password: unknown }), passwordFrom };
}

function nameFor(label: string): string {
  return (
    label
      .toLowerCase()
      .slice(0, 60)
      .match(/[a-z0-9]+/g)
      ?.join("-") ?? "wait"
  );
}

function refuse(why: string): never {
  throw new Error(`--print-request: ${why}`);
}
