import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeEach, expect, it, vi } from "vitest";
import { describe } from "../../../capabilities/targets/eks/describe";
import { httpServer, stopServers } from "./network/servers";

const folder = mkdtempSync(join(tmpdir(), "eks-identity-"));
const token = join(folder, "token");
writeFileSync(token, "hush");
const Expiration = new Date(Date.now() + 3_600_000).toISOString();
const keys = (AccessKeyId: string) =>
  JSON.stringify({ AccessKeyId, SecretAccessKey: "dummy", Token: "dummy", Expiration });

const metadata = await httpServer((_, reply) => reply.end(keys("NODE")));
const eks = await httpServer((_, reply) => reply.end('{"cluster":{"status":"ACTIVE"}}'));
afterAll(() => {
  stopServers();
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

beforeEach(() => {
  for (const name of Object.keys(process.env)) {
    if (name.startsWith("AWS_")) vi.stubEnv(name, undefined);
  }
  vi.stubEnv("AWS_EC2_METADATA_SERVICE_ENDPOINT", metadata.url);
  vi.stubEnv("AWS_ENDPOINT_URL", eks.url);
  vi.stubEnv("AWS_CONFIG_FILE", join(folder, "absent"));
  vi.stubEnv("AWS_SHARED_CREDENTIALS_FILE", join(folder, "absent"));
});

let regions = 0;

/** Credentials are kept by region, so each call has a new one unless it names one. */
function look(region = `eu-west-${++regions}`) {
  const caller = { namespace: "shop", allowLoopback: true, signal: new AbortController().signal };
  return describe("cluster", { region, cluster: "shop" }, undefined, caller);
}

const signer = () => /Credential=(\w+)/.exec(eks.calls.at(-1).headers.authorization)[1];

async function irsa(status: number, body: string) {
  const sts = await httpServer((_, reply) => reply.writeHead(status).end(body));
  vi.stubEnv("AWS_ENDPOINT_URL_STS", sts.url);
  vi.stubEnv("AWS_WEB_IDENTITY_TOKEN_FILE", token);
  vi.stubEnv("AWS_ROLE_ARN", "arn:aws:iam::111122223333:role/waits");
  return sts;
}

it("never falls back on instance metadata", async () => {
  await expect(look()).rejects.toMatchObject({ reason: "NoCredentials" });
  expect(metadata.all).toEqual([]);
});

it("signs with keys from the environment", async () => {
  vi.stubEnv("AWS_ACCESS_KEY_ID", "ENV");
  vi.stubEnv("AWS_SECRET_ACCESS_KEY", "dummy");
  await look();
  expect(signer()).toBe("ENV");
});

it("signs with a profile", async () => {
  const file = join(folder, "credentials");
  writeFileSync(file, "[default]\naws_access_key_id=PROFILE\naws_secret_access_key=dummy\n");
  vi.stubEnv("AWS_SHARED_CREDENTIALS_FILE", file);
  await look();
  expect(signer()).toBe("PROFILE");
});

it("signs with Pod Identity", async () => {
  const agent = await httpServer((_, reply) => reply.end(keys("POD")));
  vi.stubEnv("AWS_CONTAINER_CREDENTIALS_FULL_URI", agent.url);
  vi.stubEnv("AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE", token);
  await look();
  expect([signer(), agent.calls[0].headers.authorization]).toEqual(["POD", "hush"]);
});

it("signs with IRSA, and asks STS once", async () => {
  const sts = await irsa(
    200,
    `<AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>
    <AccessKeyId>IRSA</AccessKeyId><SecretAccessKey>dummy</SecretAccessKey>
    <SessionToken>dummy</SessionToken><Expiration>${Expiration}</Expiration>
    </Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>`,
  );
  await look("us-east-2");
  await look("us-east-2");
  expect([signer(), sts.calls.length]).toEqual(["IRSA", 1]);
});

it("names STS when it refuses the role", async () => {
  await irsa(
    403,
    "<ErrorResponse><Error><Code>AccessDenied</Code><Message>hush</Message></Error></ErrorResponse>",
  );
  const { message } = await look().catch(error => error);
  expect(message).toMatch(/^STS .*HTTP 403 \(AccessDenied\).*trust policy/);
  expect(message).not.toMatch(/hush|eks:/);
});

it("names STS when it cannot be reached", async () => {
  await (await irsa(200, "")).stop();
  await expect(look()).rejects.toThrow(/^STS .*connection refused/);
});
