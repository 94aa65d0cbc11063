import { expect, test } from "vitest";
import { readSpec } from "../../../../capabilities/api/plan";
import { readLine } from "../../../../cli/for/line";
import { requestsText } from "../../../../cli/for/print-request";

const env = { PGPASSWORD: "pg-env", MYSQL_PWD: "my-env", REDISCLI_AUTH: "redis-env" };
const read = (words, flags = {}) => readLine(words.split(" "), { env }, flags);

// prettier-ignore
test.each([
  ["postgres://db", {}, { address: "db:5432" }, undefined],
  ["postgresql://a%40b@[::1]:6/shop?sslmode=require", { query: "SELECT 1" }, { address: "[::1]:6", user: "a@b", database: "shop", tls: true, query: "SELECT 1" }, "pg-env"],
  ["postgres://app:p%2Fw@db?sslmode=disable", {}, { address: "db:5432", user: "app", tls: false }, "p/w"],
  ["postgres://app@db?sslmode=prefer", {}, { address: "db:5432", user: "app" }, "pg-env"],
  ["redis://app:@cache", {}, { address: "cache:6379", user: "app" }, "redis-env"],
  ["redis://app@cache", {}, { address: "cache:6379", user: "app" }, "redis-env"],
  ["mysql://app@db/shop?ssl-mode=VERIFY_IDENTITY", {}, { address: "db:3306", user: "app", database: "shop", tls: true }, "my-env"],
  ["redis://cache/2", { key: "k", cel: "true" }, { address: "cache:6379", database: 2, key: "k", cel: "true" }, "redis-env"],
  ["rediss://:pw@cache", {}, { address: "cache:6379", tls: true }, "pw"],
])("reads %s", (url, flags, expected, secret) => {
  const { password, ...spec } = Object.values<{ password? }>(read(url, flags).targets[0])[0];
  expect([spec, password?.()]).toEqual([expected, secret]);
});

test.each([
  ["postgres://app:12/hunter2@db", {}, "percent-encode"],
  ["postgres://app:12#hunter2@db", {}, "percent-encode"],
  ["postgres://app:hunter2", {}, "percent-encode"],
  ["postgres://app:hunter2%@db", {}, "%25"],
  ["postgres://:hunter2@db", {}, "needs a user"],
  ["postgres://app@db?password=hunter2", {}, "only parameter"],
  ["postgres://app:hunter2@db?sslmode=hunter2", {}, "sslmode must be"],
  ["postgres://app@db/shop&password=hunter2", {}, "write the password as"],
  ["postgres://app@db?sslrootcert=/hunter2", {}, "cannot be read (ENOENT)"],
  ["postgres://app@db?require_auth=md5", { printRequest: true }, "a request has no local"],
  ["redis://hunter2@db", { printRequest: true }, "write USER:@HOST or :PASSWORD@HOST"],
  ["postgres://db/shop", {}, "give a user"],
  ["mysql://app:hunter2@db", { query: "DROP TABLE a" }, "--query: must start with"],
  ["redis://:hunter2@db/shop", {}, "must be a number"],
  ["redis://:hunter2@db", { query: "SELECT 1" }, "--query is about a postgres or mysql URL"],
  ["tcp://api:1", { cel: "true" }, "--cel is about"],
])("refuses %s %j", (url, flags, expected) => {
  expect(() => read(url, flags)).toThrow(expected);
  expect(() => read(url, flags)).not.toThrow("hunter2");
});

test("L5: a name alone in a redis URL is the password, as for redis-cli", () => {
  const line = readLine(["redis://s3cret@host"], {}, { printRequest: true });
  expect((line.targets[0].redis as { password }).password()).toBe("s3cret");
  expect(requestsText(line, {})).not.toContain("s3cret");
});

test.each([
  ["PGSSLMODE", "verify"],
  ["PGSSLCRL", "revoked.pem"],
  ["PGSSLCRLDIR", "revoked"],
  ["PGSSLCERTMODE", "require"],
  ["PGSSLNEGOTIATION", "direct"],
  ["PGGSSENCMODE", "require"],
  ["PGHOSTADDR", "127.0.0.1"],
  ["PGSERVICE", "shop"],
  ["PGREQUIREAUTH", "md5,!password"],
  ["PGCHANNELBINDING", "yes"],
  ["PGSSLROOTCERT", import.meta.dirname],
])("L3: %s=%s is refused, not ignored", (name, value) =>
  expect(() => readLine(["postgres://app@db"], { env: { [name]: value } }, {})).toThrow(name),
);

test("URLs that differ only in the password are two targets", () =>
  expect(read("redis://:a@db redis://:b@db redis://:b@db").targets).toHaveLength(2));

test.each(["json", "text"])(
  "--print-request names a Secret in place of the password (%s)",
  output => {
    const text = requestsText(read("postgres://app:hunter2@db redis://cache"), { output });
    expect(text.match(/passwordFrom/g)).toHaveLength(2);
    expect(text).not.toMatch(/hunter2|redis-env/);
  },
);

test("a request cannot set the local password", () => {
  const { plan } = readSpec({ targets: [{ redis: { address: "db:1", password: "a" } }] });
  expect(plan.targets[0].spec).toEqual({ address: "db:1" });
});
