import { Readable } from "node:stream";
import {
  DescribeAddonCommand,
  DescribeClusterCommand,
  DescribeNodegroupCommand,
  DescribeUpdateCommand,
  EKSClient,
  type EKSClientConfig,
} from "@aws-sdk/client-eks";
import { listAt, numberAt, textAt } from "../../base/json";
import { redact } from "../../base/redact";
import { clip } from "../../base/text";
import { LookError, parseRetryAfter } from "../../kube/errors";
import { request } from "../shared/network/request";
import { LOOK_LIMIT, type LookScope } from "../target";
import type { Keys } from "./credentials";
import { ownIdentity } from "./identity";
import type { Answer } from "./judge";
import type { EksSpec, Subject } from "./schema";

const MOST_REGIONS = 64;

type Caller = Pick<LookScope, "namespace" | "allowLoopback" | "signal">;

interface SdkRequest {
  protocol: string;
  hostname: string;
  port?: number;
  path: string;
  query?: Record<string, string>;
  method: string;
  headers: Record<string, string>;
  body?: string;
}

/**
 * One client per region for the operator's own identity, reused because it caches temporary
 * credentials.
 */
const ownClients = new Map<string, EKSClient>();

/** One Describe call. The SDK's waiters and retries are not used: the engine backs off. */
export async function describe(
  subject: Subject,
  spec: EksSpec,
  keys: Keys | undefined,
  caller: Caller,
): Promise<Answer> {
  try {
    const client = clientFor(spec.region, keys, caller);
    const reply = await send(client, subject, spec, caller.signal);
    const { accessKeyId, secretAccessKey, sessionToken } = await client.config.credentials();
    return toDescription(reply, [
      accessKeyId,
      secretAccessKey,
      sessionToken,
      keys?.AWS_ENDPOINT_URL_EKS,
    ]);
  } catch (error) {
    // Matched by name, not by HTTP 404: a proxy's error page can be a 404 too, and proves no
    // absence.
    if (error instanceof Error && error.name === "ResourceNotFoundException") return null;
    throw toLookError(error, subject);
  }
}

function clientFor(region: string, keys: Keys | undefined, caller: Caller): EKSClient {
  const config: EKSClientConfig = {
    region,
    maxAttempts: 1,
    defaultsMode: "standard",
    requestHandler: guardedHandler(caller),
  };
  if (keys) {
    const credentials = {
      accessKeyId: keys.AWS_ACCESS_KEY_ID,
      secretAccessKey: keys.AWS_SECRET_ACCESS_KEY,
      sessionToken: keys.AWS_SESSION_TOKEN,
    };
    return new EKSClient({ ...config, credentials, endpoint: keys.AWS_ENDPOINT_URL_EKS });
  }
  if (ownClients.size >= MOST_REGIONS) ownClients.clear();
  const client = ownClients.get(region) ?? new EKSClient({ ...config, credentials: ownIdentity });
  ownClients.set(region, client);
  return client;
}

/** A Secret can name any endpoint, so the SDK's calls obey the same address rule as a probe's. */
function guardedHandler({ namespace, allowLoopback }: Caller): EKSClientConfig["requestHandler"] {
  return {
    async handle(call: SdkRequest, options?: { abortSignal?: AbortSignal }) {
      const url = new URL(
        `${call.protocol}//${call.hostname}${call.port ? `:${call.port}` : ""}${call.path}`,
      );
      url.search = new URLSearchParams(call.query).toString();
      // The SDK's own call for temporary credentials carries no signal.
      const signal = options?.abortSignal ?? AbortSignal.timeout(LOOK_LIMIT);
      const { method, headers, body } = call;
      const reply = await request(
        { url, method, headers, body, followRedirects: false },
        { namespace, allowLoopback, signal },
      );
      return {
        response: {
          statusCode: reply.status,
          headers: reply.headers,
          body: Readable.from([reply.body]),
        },
      };
    },
  };
}

async function send(
  client: EKSClient,
  subject: Subject,
  spec: EksSpec,
  abortSignal: AbortSignal,
): Promise<unknown> {
  const { cluster: name, nodegroup: nodegroupName, addon: addonName, updateId } = spec;
  const options = { abortSignal };
  switch (subject) {
    case "cluster":
      return (await client.send(new DescribeClusterCommand({ name }), options)).cluster;
    case "nodegroup":
      return (
        await client.send(
          new DescribeNodegroupCommand({ clusterName: name, nodegroupName }),
          options,
        )
      ).nodegroup;
    case "addon":
      return (
        await client.send(new DescribeAddonCommand({ clusterName: name, addonName }), options)
      ).addon;
    case "update":
      return (
        await client.send(
          new DescribeUpdateCommand({ name, updateId, nodegroupName, addonName }),
          options,
        )
      ).update;
  }
}

function toDescription(reply: unknown, secrets: (string | undefined)[]): Answer {
  const status = textAt(reply, "status") ?? "";
  if (!/^[A-Z][A-Za-z_]{0,39}$/.test(status))
    throw new LookError("EmptyReply", "EKS's reply is empty: it has no status");
  const safe = (text: string): string => clip(redact(text, secrets), 300);
  const issues = [...listAt(reply, "health", "issues"), ...listAt(reply, "errors")].map(issue =>
    ["code", "errorCode", "message", "errorMessage"]
      .flatMap(field => textAt(issue, field) ?? [])
      .join(": "),
  );
  const versions = ["version", "addonVersion", "releaseVersion"].flatMap(
    field => textAt(reply, field) ?? [],
  );
  return { status: safe(status), versions: versions.map(safe), issues: issues.map(safe) };
}

/** An error's own message is left out: a signature error quotes the session token. */
function toLookError(error: unknown, subject: Subject): LookError {
  if (error instanceof LookError) return error;
  const name = nameOf(error);
  const code =
    numberAt(error, "$metadata", "httpStatusCode") ?? numberAt(error, "$response", "statusCode");
  if (code === undefined)
    return new LookError("CloudError", `the call to EKS failed (${name || "unknown error"})`);
  const answer = `EKS answered HTTP ${code}${name && ` (${name})`}`;
  const action = `eks:Describe${subject[0]?.toUpperCase()}${subject.slice(1)}`;
  if (code === 403)
    return new LookError("Forbidden", `${answer}; it takes valid credentials that allow ${action}`);
  const retryAfter = parseRetryAfter(textAt(error, "$response", "headers", "retry-after"));
  return new LookError(code === 429 ? "Throttled" : "CloudError", answer, retryAfter);
}

/** The endpoint chooses an exception's name, so only what looks like one is shown. */
function nameOf(error: unknown): string {
  const name = error instanceof Error ? error.name : "";
  return /^[A-Z][A-Za-z]{0,60}Exception$/.test(name) ? name : "";
}
