// The flags for URLs, from a line's words to a look at a real server.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readSpec } from "../../../capabilities/api/plan";
import { issueCertificate } from "../../../capabilities/webhook/certificates";
import { readLine } from "../../../cli/for/line";
import { requestsText } from "../../../cli/for/print-request";
import { startRedis } from "../../harness/databases";
import { look } from "../targets/databases/look";
import { grpcServer, httpServer, stopServers, tcpServer } from "../targets/network/servers";

const dir = mkdtempSync(join(tmpdir(), "probe-flags-"));
let files = 0;
function file(content) {
  const path = join(dir, `${files++}.pem`);
  writeFileSync(path, content);
  return path;
}

const [tls, stranger] = await Promise.all([1, 2].map(() => issueCertificate("127.0.0.1", 3.6e6)));
const [cacert, other] = [file(tls.cert), file(stranger.cert)];

function answer({ url, headers }, reply) {
  const to = new URL(url, "http://any").searchParams.get("to");
  if (to) reply.writeHead(302, { location: to });
  else if (url === "/picky") reply.writeHead(headers.accept?.includes("*/*") ? 200 : 404);
  else reply.writeHead(Number(url.slice(1)) || 200);
  reply.end('{"status": "UP"}');
}

const [plain, secure, grpc, greeter, closer, redis] = await Promise.all([
  httpServer(answer),
  httpServer(answer, tls),
  grpcServer({ "": "SERVING" }, tls),
  tcpServer(socket => socket.end("220 ready")),
  tcpServer(socket => socket.end()),
  startRedis({ tls }),
]);
afterAll(async () => {
  stopServers();
  rmSync(dir, { recursive: true });
  await redis.stop();
});

const read = (words, flags) => readLine(words.split(" "), {}, flags);
const lookAt = (url, flags) => look(...Object.entries(read(url, flags).targets[0])[0]);
const printed = (words, flags) =>
  JSON.parse(requestsText(read(words, { ...flags, printRequest: true }), { output: "json" })).spec;

const URLS = {
  http: plain.url,
  https: secure.url,
  "http, then https": `${plain.url}/?to=${secure.url} ${secure.url}`,
  401: `${plain.url}/401`,
  picky: `${plain.url}/picky`,
  "picky, after a redirect": `${secure.url}/?to=${plain.url}/picky`,
  greeter: `tcp://${greeter.address}`,
  "greeter, beside https": `tcp://${greeter.address} ${secure.url}`,
  closer: `tcp://${closer.address}`,
  tls: `tls://${secure.address}`,
  grpcs: `grpcs://${grpc.address}`,
  rediss: `rediss://:${redis.password}@${redis.tlsAddress}`,
  "rediss, no password": `rediss://${redis.tlsAddress}`,
};

test.each([
  ["401", {}, "Pending WrongStatus"],
  ["401", { status: ["200", "204, 401"] }, "Met"],
  ["http", { status: ["401"] }, "Pending WrongStatus: HTTP 200, not 401"],
  ["http", { bodyContains: "UP" }, "Met"],
  ["http", { bodyContains: "DOWN" }, "Pending WrongBody"],
  ["http", { cel: 'self.status == "UP"' }, "Met"],
  ["http", { cel: 'self.status == "DOWN"' }, "Pending WrongBody"],
  ["greeter", { expect: "220 " }, "Met"],
  ["greeter", { expect: "554" }, "Pending WrongReply"],
  ["greeter, beside https", { insecure: true }, "Met"],
  ["closer", {}, "Pending ConnectionClosed"],
  ["closer", { expect: "" }, "Met"],
  ["http, then https", { cacert, bodyContains: "UP" }, "Met"],
  ...["https", "tls", "grpcs", "rediss"].flatMap(name => [
    [name, {}, "Pending TLSFailed"],
    [name, { cacert: other }, "Pending TLSFailed"],
    [name, { cacert }, "Met"],
  ]),
  ...["https", "tls", "grpcs", "rediss"].map(name => [name, { insecure: true }, "Met"]),
  ["https", { insecure: true, header: ["Authorization: Bearer x"] }, "Met"],
  ["rediss, no password", { insecure: true }, /^(?!.*TLSFailed).*password/i],
])("%s with %j is %s", async (name, flags, expected) =>
  expect(await lookAt(URLS[name], flags)).toMatch(expected),
);

test.each([
  ["picky", {}, "Met"],
  ["picky", { header: ["ACCEPT: text/html"] }, "HTTP 404"],
  ["picky, after a redirect", { cacert, bodyContains: "UP" }, "Met"],
])("W11: Accept is */* unless it is set: %s with %j is %s", async (name, flags, expected) =>
  expect(await lookAt(URLS[name], flags)).toContain(expected),
);

test("headers go to the URL's origin, and to no other", async () => {
  const [first, second] = [await httpServer(answer), await httpServer(answer)];
  const header = ["X-Key:a:b\r", "x-list: 1", "X-List:  2", "Cookie: a=1", "Cookie: b=2"];
  const url = `${first.url}/?to=/?to=${second.url}`;
  expect(await lookAt(url, { header, bodyContains: "UP" })).toContain("Met");
  const sent = { "x-key": "a:b", "x-list": "1, 2", cookie: "a=1; b=2" };
  expect(first.calls.map(({ headers }) => headers)).toMatchObject([sent, sent]);
  expect(Object.keys(second.calls[0].headers).filter(name => name in sent)).toEqual([]);
});

const bundle = `# Stranger\n${stranger.cert}\nsubject=Ours\n${tls.key}${tls.cert}The end`;

test.each([
  ["text and a key between certificates", bundle],
  ["CRLF and a BOM", `\uFEFF${tls.cert.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\uFEFF${bundle}`, "utf16le")],
  ["indentation", bundle.replace(/^/gm, "  ")],
  ["no line break between certificates", stranger.cert.trim() + tls.cert],
])("--cacert takes %s", async (_, content) =>
  expect(await lookAt(secure.url, { cacert: file(content) })).toContain("Met"),
);

// prettier-ignore
test.each([
  ["tcp://a:1", { status: ["200"] }, "--status is about an http"],
  ["tcp://a:1", { header: ["A: hunter2"] }, "--header is about an http"],
  ["grpc://a:1", { bodyContains: "a" }, "--body-contains is about an http"],
  ["pod/a", { cel: "true" }, "--cel is about"],
  ["http://a", { expect: "" }, "--expect is about a tcp"],
  ["http://a tcp://a:1 grpc://a:1 redis://a", { cacert }, "--cacert is about a URL with TLS"],
  ["postgres://a?sslmode=disable", { cacert }, "--cacert is about a URL with TLS"],
  ["pod/a", { insecure: true }, "for the API server --insecure-skip-tls-verify"],
  ["https://a", { insecure: true, cacert }, "--insecure would ignore --cacert"],
  ["postgres://a?sslmode=verify-full", { insecure: true }, "--insecure does not go with verify-full"],
  [`mysql://a?ssl-ca=${other}`, { cacert }, "--cacert does not go with ssl-ca"],
  ...["2xx", "200-299", "99", "600", "200,", ""].map(code => ["http://a", { status: [code] }, "--status: "]),
  ["http://a", { status: ["204"], cel: "true" }, "--cel needs a body"],
  ["http://a", { status: ["204,304"], bodyContains: "a" }, "--body-contains needs a body"],
  ["http://a", { cel: "self.(" }, "--cel: "],
  ["tcp://a:1", { expect: "a".repeat(5000) }, "--expect: is over the limit"],
  ["http://a", { header: ["A: b", "Bearer hunter2:x"] }, "--header: number 2 must be written"],
  ["http://a", { header: ["A: hunter2\r\nB: c"] }, '--header: "A" must be one line'],
  ["http://a hunter2", { header: ["Authorization:"] }, "has no value"],
  ["http://a", { header: ["Authorization: Bearer "] }, "has no value"],
  ["http://a", { header: ["Host: hunter2", "host: b"] }, "is given twice"],
  ["http://a", { header: ["Content-Length: 1"] }, "remove it"],
  ["https://a", { cacert: join(dir, "missing") }, /^--cacert .*ENOENT/],
  ["https://a", { cacert: file(tls.key) }, /^--cacert .*must be PEM/],
  ["https://a", { cacert: file(tls.cert + tls.cert.slice(0, 300)) }, "certificate 2 is damaged"],
])("refusal %# of %s", (words, flags, why) => {
  expect(() => read(words, flags)).toThrow(why);
  expect(() => read(words, flags)).not.toThrow("hunter2");
});

test("beside a database, --cel tests that alone, with a note", () => {
  const { targets, notes } = read("redis://a http://b", { cel: "true" });
  expect([targets[0].redis.cel, targets[1].http.cel]).toEqual(["true", undefined]);
  expect(notes).toEqual([expect.stringContaining("--cel tests the database")]);
});

test("beside a database with no --query, --cel tests the HTTP body", () => {
  const { targets, notes } = read("postgres://a http://b", { cel: "true" });
  expect([targets[0].postgres.cel, targets[1].http.cel, notes]).toEqual([undefined, "true", []]);
  expect(() => read("postgres://a", { cel: "true" })).toThrow("query");
});

test("--print-request has each flag, and names a Secret in place of a header's value", () => {
  const flags = { status: ["200,401"], bodyContains: "a", cel: "true", expect: "", cacert };
  const caConfigMap = "ca-bundle";
  const headersFrom = { "x-tenant": { secret: "http-headers", key: "x-tenant" } };
  const http = { url: "https://a", status: [200, 401], bodyContains: "a", cel: "true" };
  expect(printed("https://a tcp://b:1", { ...flags, header: ["X-Tenant: hunter2"] })).toEqual({
    targets: [
      { http: { ...http, headersFrom, caConfigMap } },
      { tcp: { address: "b:1", expect: "" } },
    ],
  });
  expect(printed("postgres://a", { cacert }).targets).toEqual([
    { postgres: { address: "a:5432", tls: true, caConfigMap } },
  ]);
  expect(printed("grpcs://a:1", { insecure: true }).targets).toEqual([
    { grpc: { address: "a:1", tls: true, insecureSkipVerify: true } },
  ]);
  expect(() => printed("https://a", { insecure: true, header: ["A: b"] })).toThrow("--insecure");
});

test("a request cannot set the command line's fields", () => {
  const { plan } = readSpec({
    targets: [{ http: { url: "https://a", ca: "", localHeaders: {} } }],
  });
  expect(plan.targets[0].spec).toEqual({ url: "https://a" });
});
