import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, expect, it } from "vitest";
import { takeLargeReviews } from "../../../capabilities/manager/pepr-body";

const server = createServer((request, response) => response.end(JSON.stringify(request.body)));
takeLargeReviews(server);
await once(server.listen(0, "127.0.0.1"), "listening");
afterAll(() => void server.close());

const post = (path: string, body: string) =>
  fetch(`http://127.0.0.1:${server.address().port}${path}`, { method: "POST", body });

const review = (mebibytes: number) =>
  JSON.stringify({
    request: {
      kind: { kind: "WaitRequest" },
      object: { metadata: { name: "a" }, spec: { text: "x".repeat(mebibytes * 2 ** 20) } },
    },
  });

it("hands Pepr a review over its own limit, with the spec set aside", async () => {
  const { request } = await (await post("/validate/a", review(3))).json();
  expect(request.object).toEqual({ metadata: { name: "a" } });
  expect(request.specs.spec.text).toHaveLength(3 * 2 ** 20);
  expect(request.specs.bytes).toBe(review(3).length);
});

it.each(["/validate/a", "/author/a"])("%s refuses what is too large or not JSON", async path => {
  expect((await post(path, review(12))).status).toBe(413);
  expect((await post(path, "{")).status).toBe(400);
});
