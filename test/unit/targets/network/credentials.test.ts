import { afterAll, expect, test, vi } from "vitest";
import { readSpec } from "../../../../capabilities/api/plan";
import { credentialWarnings } from "../../../../capabilities/api/warnings";
import { systemClock } from "../../../../capabilities/base/clock";
import { look } from "../databases/look";
import { dnsServer, httpServer, stopServers } from "./servers";

const names = await dnsServer();
vi.stubEnv("WAITREQUEST_DNS_SERVERS", names.address);
afterAll(stopServers);

const key = (name: string) => ({ secret: "chart", key: name });
const objects = { chart: { user: "admin\n", password: "pä: ss \r\n", token: "Bearer hunter2\n" } };
const basicAuth = { userFrom: key("user"), passwordFrom: key("password") };

test("basicAuth and headersFrom send the keys of a chart's own Secret", async () => {
  let seen;
  const { url } = await httpServer(({ headers }, reply) => ((seen = headers), reply.end()));
  const spec = {
    url,
    basicAuth,
    headers: { "x-key": "a" },
    headersFrom: { "X-Key": key("token") },
  };
  expect(await look("http", spec, { objects })).toBe("Met Matched: HTTP 200");
  expect(seen).toMatchObject({
    authorization: `Basic ${Buffer.from("admin:pä: ss ").toString("base64")}`,
    "x-key": "Bearer hunter2",
  });
});

test.each([
  [{ basicAuth: { passwordFrom: key("password") } }, "exactly one of user, userFrom"],
  [{ basicAuth: { ...basicAuth, user: "a" } }, "exactly one of user, userFrom"],
  [{ basicAuth: { user: "a:b", passwordFrom: key("password") } }, "basicAuth.user"],
  [{ basicAuth, headersFrom: { authorization: key("token") } }, "an Authorization header"],
  [{ basicAuth, insecureSkipVerify: true }, "credential in basicAuth"],
  [{ headersFrom: { a: key("token") }, insecureSkipVerify: true }, "credential in headersFrom"],
  [{ headersFrom: { "a b": key("token") } }, "is not a header name"],
  [{ headersFrom: { a: key("absent") } }, "Secret chart has no key absent"],
])("%j is refused", async (spec, why) =>
  expect(await look("http", { url: "https://127.0.0.1:1", ...spec }, { objects })).toContain(why),
);

test("L8: a refused password is not sent again until it changes", async () => {
  let calls = 0;
  const { url } = await httpServer((_, reply) => reply.writeHead(++calls > 1 ? 200 : 401).end());
  const clock = { ...systemClock, now: () => 0 };
  const again = (password: string) =>
    look("http", { url, basicAuth }, { clock, objects: { chart: { user: "me", password } } });
  expect(await again("stale")).toMatch(/^Pending LoginRefused: HTTP 401/);
  expect(await again("stale")).toMatch(/^Pending LoginRefused/);
  expect(await again("fresh")).toMatch(/^Met/);
  expect(calls).toBe(2);
});

test("L8: a path that checks no login does not shorten the pause", async () => {
  let [now, refusals] = [0, 0];
  const { url } = await httpServer(({ url: path }, reply) => {
    if (path === "/api") refusals++;
    reply.writeHead(path === "/api" ? 401 : 200).end();
  });
  const clock = { ...systemClock, now: () => now };
  for (; now <= 60_000; now += 10_000) {
    for (const path of ["/health", "/api"])
      await look("http", { url: new URL(path, url).href, basicAuth }, { clock, objects });
  }
  expect(refusals).toBe(2);
});

test("a server that starts late costs a login no pause", async () => {
  let calls = 0;
  const { url } = await httpServer(({ socket }, reply) =>
    ++calls === 1 ? socket.destroy() : reply.writeHead(calls === 2 ? 503 : 200).end(),
  );
  const clock = { ...systemClock, now: () => 0 };
  const again = () => look("http", { url, basicAuth }, { clock, objects });
  expect(await again()).toMatch(/^Pending ConnectionClosed/);
  expect(await again()).toMatch(/^Pending WrongStatus/);
  expect(await again()).toMatch(/^Met/);
});

test("a redirect's host does not repeat a token", async () => {
  const other = await httpServer((_, reply) => reply.end());
  const location = other.url.replace("127.0.0.1", "hunter2.example.");
  names.zone.set("hunter2.example", { A: ["127.0.0.1"] });
  const { url } = await httpServer((_, reply) => reply.writeHead(302, { location }).end());
  const said = await look(
    "http",
    { url, headersFrom: { Authorization: key("token") } },
    { objects },
  );
  expect(said).toContain("redirect to http://[redacted].example");
});

test.each([
  [{ headers: { Authorization: "hunter2" } }, ["headers"]],
  [{ headers: { "X-Api-Key": "hunter2", Cookie: "hunter2" } }, ["headers", "headers"]],
  [{ url: "http://api/?access_token=hunter2" }, ["url"]],
  [{ url: "http://api/?key=a", headers: { Accept: "a", "Idempotency-Key": "a" }, basicAuth }, []],
])("%j is warned of in %j", (spec, fields) => {
  const { plan } = readSpec({ targets: [{ http: { url: "http://api", ...spec } }] });
  expect(credentialWarnings(plan)).toEqual(
    fields.map(field => ({
      field: `spec.targets[0].http.${field}`,
      message: expect.stringMatching(/^(?!.*hunter2).*headersFrom or basicAuth$/),
    })),
  );
});
