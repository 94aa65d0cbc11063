import { text } from "node:stream/consumers";
import { afterAll, expect, it } from "vitest";
import { prometheus } from "../../../capabilities/targets/prometheus";
import { waitFor } from "../../../library/wait-for";
import { httpServer, stopServers } from "./network/servers";

afterAll(stopServers);

const scope = { namespace: "shop", allowLoopback: true, signal: new AbortController().signal };
const success = (resultType: string, result: unknown, more = {}) => ({
  status: "success",
  data: { resultType, result },
  ...more,
});
const vector = (values: string[], more = {}) =>
  success(
    "vector",
    values.map((value, index) => ({ metric: { job: "a", pod: `p${index}` }, value: [1, value] })),
    more,
  );
const scalar = (value: string, more = {}) => success("scalar", [1, value], more);
const error = (errorType: string, error: string) => ({ status: "error", errorType, error });

function judged(body: unknown, range: object = { max: 0.01 }, status = 200) {
  const bytes = Buffer.from(typeof body === "string" ? body : JSON.stringify(body));
  const reply = { status, body: bytes, redact: text => text };
  const { state, reason, message, alarm } = prometheus.judge({ url: "http://p", ...range }, reply);
  expect([state, alarm]).toEqual([
    reason === "InRange" ? "Met" : "Pending",
    reason === "OutOfRange" || undefined,
  ]);
  return `${reason}: ${message}`;
}

// prettier-ignore
it.each([
  [scalar("0.01"), { max: 0.01 }, "InRange: 0.01 is within max 0.01"],
  [scalar("0"), { min: 0, max: 0 }, "InRange: 0 is within min 0 and max 0"],
  [scalar("1e-07"), { max: 0 }, "OutOfRange: 1e-7 is above max 0"],
  [scalar("-3.14159"), { min: -1 }, "OutOfRange: -3.142 is below min -1"],
  [scalar("0.0100001"), { max: 0.01 }, "OutOfRange: 0.0100001 is above max 0.01"],
  [scalar("+Inf"), { max: 1 }, "OutOfRange: +Inf is above max 1"],
  [scalar("+Inf"), { min: 1 }, "InRange: +Inf is within min 1"],
  [scalar("-Inf"), { min: 0, max: 1 }, "OutOfRange: -Inf is below min 0"],
  [vector(["0.4"]), { max: 0.01 }, 'OutOfRange: 0.4 for {job="a", pod="p0"} is above max 0.01'],
  [vector(["0", "9", "NaN", "-20"]), { min: 0, max: 1 }, 'OutOfRange: -20 for {pod="p3"} is below min 0 (2 of 4 series)'],
  [vector(["1", "3", "2"]), { max: 5 }, 'InRange: 3 for {pod="p1"} is within max 5 (the worst of 3 series)'],
])("names the worst value and the bound: %#", (body, range, said) => {
  expect(judged(body, range)).toBe(said);
});

// prettier-ignore
it.each([
  [vector([]), /^NoData/],
  [success("vector", null), /^NoData/],
  [scalar("NaN"), /^NotANumber/],
  [vector(["0", "NaN"]), /^NotANumber: .*NaN for {pod="p1"} \(1 of 2 series\)/],
  [scalar("0", { warnings: ["PromQL warning: a", "store eu: unavailable"] }), /^PartialData: .*store eu/],
  [scalar("1", { isPartial: true }), /^PartialData/],
  [vector([], { warnings: ["remote_read: timeout"] }), /^PartialData/],
  [scalar("0", { warnings: ["PromQL warning: encountered a mix of histograms and floats"] }), /^QueryWarning: .*a mix/],
  [scalar("0", { warnings: ["PromQL info: metric might not be a counter"], isPartial: false }), /^InRange/],
  [scalar("0", { infos: ["anything"], warnings: [] }), /^InRange/],
  [success("matrix", []), /^BadQuery: .*max_over_time/],
  [success("string", [1, "0"]), /^BadQuery: .*text/],
  [success("vector", [{ metric: {}, histogram: [1, { count: "0" }] }]), /^BadQuery: .*histogram_quantile/],
  ...["<html>Sign in</html>", "", "null", { status: "success" }, vector([""]), vector(["0", "0x0"]), success("scalar", [])].map(
    body => [body, /^NotPrometheus: HTTP 200, but [^<]*$/],
  ),
])("judges the reply %j", (body, said) => expect(judged(body)).toMatch(said));

it.each([
  [400, error("bad_data", "1:4: parse\nerror \x1b[2J"), /^BadQuery: .*: 1:4: parse error {2}\[2J$/],
  [422, error("execution", "many-to-many"), /^QueryFailed: .*HTTP 422: many-to-many/],
  [503, error("timeout", "query timed out"), /^QueryFailed: .*timed out/],
  [401, "no org id", /^WrongStatus: HTTP 401; .*tenant header/],
  [500, scalar("0"), /^WrongStatus: HTTP 500$/],
])("judges a %i", (status, body, said) => expect(judged(body, undefined, status)).toMatch(said));

it.each([
  ["", "/api/v1/query?"],
  ["/", "/api/v1/query?"],
  ["/select/0/prometheus//", "/select/0/prometheus/api/v1/query?"],
  ["/p/api/v1", "/p/api/v1/query?"],
  ["/api/v1/query/", "/api/v1/query?"],
  ["/p?dedup=true&x=a%20b#top", "/p/api/v1/query?dedup=true&x=a%20b&"],
])("asks the URL %j at %s", async (path, wanted) => {
  const { url, calls } = await httpServer((_, reply) => reply.end());
  await prometheus.observe({ url: url + path, query: 'a{b="&#"} + 1' }, scope);
  expect(calls[0].url).toBe(`${wanted}query=a%7Bb%3D%22%26%23%22%7D+%2B+1`);
});

it("posts a long query, which takes the right to send", async () => {
  let form;
  const { url, calls } = await httpServer(async (call, reply) => {
    form = new URLSearchParams(await text(call));
    reply.end();
  });
  const spec = { url, query: `${"up + ".repeat(2000)}1` };
  await prometheus.observe(spec, scope);
  expect([calls[0].method, calls[0].headers["content-type"], form.get("query")]).toEqual([
    "POST",
    "application/x-www-form-urlencoded",
    spec.query,
  ]);
  const verbs = spec => prometheus.access(spec, scope).map(({ verb }) => verb);
  expect([verbs(spec), verbs({ url, query: "up" })]).toEqual([["use", "send"], ["use"]]);
});

it.concurrent.each([
  ["prometheus", { query: "up", max: 0 }, [scalar("1"), vector([]), scalar("2")], "2 is above"],
  ["http", { failOn: "self.down" }, [{ down: true }, "<html>", { down: true }], "is true"],
])(
  "the library fails %s on its second bad look",
  async (type, spec, bodies, said) => {
    const { url, calls } = await httpServer((_, reply) =>
      reply.end(JSON.stringify(bodies[calls.length - 1])),
    );
    const targets = [{ [type]: { url, ...spec }, failureThreshold: 2 }];
    const { phase, message } = await waitFor({ targets, interval: "1s" }).catch(e => e.status);
    expect([phase, message, calls.length]).toEqual(["Failed", expect.stringContaining(said), 3]);
  },
  60_000,
);
