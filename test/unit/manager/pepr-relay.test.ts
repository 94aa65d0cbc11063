import { readFileSync, statSync } from "node:fs";
import { Readable } from "node:stream";
import { expect, it, vi } from "vitest";
import { ApiError } from "../../../capabilities/kube/errors";
import { PeprRelay } from "../../../capabilities/manager/pepr-relay";

const BASE = "/apis/waitrequest.dev/v1alpha1";
const identity = { name: "a", namespace: "team", uid: "1", resourceVersion: "7" };
const request = { metadata: { ...identity, annotations: { large: "x" } } };

async function relayTo(answer) {
  const stream = vi.fn(async () => Readable.from([Buffer.from(`${JSON.stringify(answer())}\n`)]));
  const file = await new PeprRelay({ stream }, "shard notin (a)").listen();
  const { clusters, users } = JSON.parse(readFileSync(file, "utf8"));
  const get = (path, token = users[0].user.token) =>
    fetch(clusters[0].cluster.server + path, { headers: { authorization: `Bearer ${token}` } });
  return { stream, file, get };
}

it("serves only a caller that can read its kubeconfig", async () => {
  const { stream, file, get } = await relayTo(() => ({}));
  expect(statSync(file).mode & 0o777).toBe(0o600);
  for (const token of ["", "0".repeat(64)]) expect((await get("/api", token)).status).toBe(401);
  expect(stream).not.toHaveBeenCalled();
  expect((await get("/api")).status).toBe(200);
});

it("passes a refusal on, with its cause", async () => {
  const { get } = await relayTo(() => {
    throw new ApiError(403, { message: "forbidden here" });
  });
  const reply = await get("/api");
  expect([reply.status, await reply.text()]).toEqual([
    403,
    expect.stringMatching("forbidden here"),
  ]);
});

it("lists the shard's requests in pages, and only their identities for deletions", async () => {
  const metadata = { continue: "next" };
  const { stream, get } = await relayTo(() => ({ metadata, items: [request] }));
  expect(await (await get(`${BASE}/waitrequests`)).json()).toEqual({ metadata, items: [request] });
  const page = await (await get(`${BASE}/waitrequest-identities`)).json();
  expect(page).toEqual({ metadata, items: [{ metadata: identity }] });
  const query = { labelSelector: "shard notin (a)", limit: "100" };
  const call = { path: `${BASE}/waitrequests`, query };
  expect(stream.mock.calls.map(([first]) => first)).toMatchObject([call, call]);
});

it("asks the API server's cache for a list's first page, and leaves other versions alone", async () => {
  const { stream, get } = await relayTo(() => ({}));
  for (const query of ["", "continue=next", "watch=true&resourceVersion=7"])
    await (await get(`${BASE}/waitrequests?${query}`)).text();
  const labelSelector = "shard notin (a)";
  expect(stream.mock.calls.map(([{ query }]) => query)).toEqual([
    { labelSelector, limit: "100", resourceVersion: "1", resourceVersionMatch: "NotOlderThan" },
    { labelSelector, limit: "100", continue: "next" },
    { labelSelector, watch: "true", resourceVersion: "7" },
  ]);
});
