import { assocPath, map, omit } from "ramda";
import { sizeProblems } from "../../capabilities/api/limits";
import { readSpec } from "../../capabilities/api/plan";
import { API_VERSION, WAIT_REQUESTS } from "../../capabilities/api/wait-request";
import { at, textAt } from "../../capabilities/base/json";
import { inlineCredentials, type HttpSpec } from "../../capabilities/targets/http/schema";
import type { ResourceSpec } from "../../capabilities/targets/resource/schema";
import type { TlsSpec } from "../../capabilities/targets/shared/network/tls";
import { inertJson } from "../report/inert";
import { inertYaml } from "../report/inert-yaml";
import type { ForFlags } from "./flags";
import type { Line, Target } from "./wait-line";

/** The line as WaitRequests, followed by those from its manifests. */
export function requestsText(line: Line, { namespace, output }: ForFlags): string {
  const own = line.targets.length > 0 ? [requestOf(line, namespace)] : [];
  const fromFiles = line.requests.map(({ body, namespace: named }) =>
    namespace && !named ? assocPath(["metadata", "namespace"], namespace, body) : body,
  );
  const requests = [...own, ...fromFiles];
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
  refuseCredentials(targets);
  const keys = passwordKeys(targets);
  const spec = {
    ...settings,
    ...(appearing.length > 0 && { require: "InOrder" }),
    targets: [
      ...appearing.map(({ resource }) => stored({ ...resource!, for: "create" })),
      ...targets.flatMap(target =>
        target.resource
          ? withEachTest(target.resource, settings.require)
          : map(
              spec => withReferences(withoutPassword(spec, keys.get(target))),
              target as Record<string, object>,
            ),
      ),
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

function refuseCredentials(targets: Target[]): void {
  const [found] = targets.flatMap(({ http }) => (http ? inlineCredentials(http as HttpSpec) : []));
  if (found) refuse(`${found.field}: ${found.message}`);
}

/**
 * A target has one `for`. Under `when`, the others must hold on the same version too. But nothing
 * fails while a `when` does not hold, so each test is also a target by itself.
 */
function withEachTest(resource: ResourceSpec, require: unknown): Target[] {
  const { alsoFor, when = [] } = resource;
  if (!alsoFor) return [stored(resource)];
  if ((require ?? "All") !== "All" || resource.atLeast !== undefined)
    refuse("several --for cannot be written with --require or --at-least; join them in one cel=");
  return [
    stored({ ...resource, when: [...when, ...alsoFor] }),
    ...[resource.for, ...alsoFor].map(test => stored({ ...resource, for: test })),
  ];
}

function stored(resource: ResourceSpec): Target {
  return { resource: omit(["alsoFor", "mustAppear"], resource) };
}

/** Each has a key of its own, or one server would be sent another's password. */
function passwordKeys(targets: Target[]): Map<Target, string> {
  const logins = targets.flatMap(target =>
    Object.entries(target).flatMap(([type, spec]) =>
      at(spec, "password") ? { target, type, spec } : [],
    ),
  );
  const keys = new Map<Target, string>();
  for (const { target, type, spec } of logins) {
    const name = nameFor([type, textAt(spec, "user"), textAt(spec, "address")].join("-"));
    const key = [...keys.values()].includes(name) ? `${name}.${keys.size + 1}` : name;
    keys.set(target, logins.length > 1 ? key : "password");
  }
  return keys;
}

/** A request names a Secret in its place. Until its author makes that one, the wait says so. */
function withoutPassword(spec: object, key: string | undefined): object {
  if (!key) return spec;
  const passwordFrom = { secret: "database-password", key };
  return { ...omit(["password"], spec as { password: unknown }), passwordFrom };
}

/** No header's value is printed, since a name does not tell whether it is a credential. */
function withReferences({
  ca,
  localHeaders,
  ...spec
}: Pick<HttpSpec & TlsSpec, "ca" | "localHeaders" | "insecureSkipVerify">): object {
  if (spec.insecureSkipVerify && (localHeaders || "passwordFrom" in spec))
    refuse(
      "--insecure does not go with a header or a password, which a request reads from a Secret",
    );
  const headersFrom = Object.keys(localHeaders?.() ?? {}).map((name): [string, object] => [
    name,
    { secret: "http-headers", key: name.replace(/[^\w.-]/g, "-") },
  ]);
  return {
    ...spec,
    ...(localHeaders && { headersFrom: Object.fromEntries(headersFrom) }),
    ...(ca && { caConfigMap: "ca-bundle" }),
  };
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
