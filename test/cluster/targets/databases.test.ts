// What needs the operator or the built command. test/unit/targets/databases has the rest.
import { afterAll, describe, expect, test } from "vitest";
import { awaitMessage, awaitPhase, privateCluster, sceneOn, startOperator } from "../../harness";
import { startMysql, startPostgres, startRedis } from "../../harness/databases";
import { bundle } from "../../harness/fixtures";
import { run } from "../../harness/processes";

const password = "hush-right";
const [cluster, postgres, mysql, redis] = await Promise.all([
  privateCluster(),
  startPostgres({ password }),
  startMysql({ password }),
  startRedis({ password }),
]);
afterAll(() => Promise.all([postgres.stop(), mysql.stop(), redis.stop()]));
const { api } = cluster;
const env = { PGPASSWORD: password, MYSQL_PWD: password, REDISCLI_AUTH: password };
await startOperator(cluster, { env });

describe.concurrent.each([
  ["postgres", postgres.address, "postgres", ["--query", "SELECT 1"]],
  ["mysql", mysql.address, "root", ["--query", "SELECT 1"]],
  ["redis", redis.address, "default", ["--cel", "self.loading == 0"]],
])("%s", (type, address, user, flags) => {
  test("a wrong password in a Secret is Pending until it is fixed", async () => {
    const { wait, core } = await sceneOn(cluster);
    const secret = await api.create(
      core("Secret", "db", { stringData: { user, pw: "hush-wrong" } }),
    );
    const who = type === "redis" ? { user } : { userFrom: { secret: "db", key: "user" } };
    const request = await wait({
      [type]: { address, ...who, passwordFrom: { secret: "db", key: "pw" } },
    });
    const refused = await awaitMessage(api, request, "refused the login");
    await api.patch(secret, { stringData: { pw: password } });
    const done = await awaitPhase(api, request, "Succeeded");
    expect(JSON.stringify([refused, done])).not.toContain("hush");
  });

  test("the operator does not use a password from its own environment", async () => {
    const { wait } = await sceneOn(cluster);
    await awaitMessage(
      api,
      await wait({ [type]: { address, user } }),
      /wants a password|refused the login/,
    );
  });

  test("waitrequest for does, and shows it nowhere", async () => {
    const args = [
      await bundle(),
      "for",
      `${type}://${user}@${address}`,
      ...flags,
      "--timeout=60s",
      "-o",
      "json",
    ];
    const { code, stdout, stderr } = await run(process.execPath, args, { env });
    expect({ code, stderr }).toEqual({ code: 0, stderr: "" });
    expect(stdout).not.toContain("hush");
  });
});

test.concurrent.each([
  [`postgres://postgres@${postgres.address}`, "float8"],
  [`mysql://root@${mysql.address}`, "DOUBLE"],
])("D5: whole values of floating-point columns divide as doubles, in %s", async (url, type) => {
  const query = `SELECT CAST(50 AS ${type}) AS errors, CAST(100 AS ${type}) AS total, 3 AS n`;
  const cel = "self.rows.all(r, r.errors / r.total == 0.5 && r.total == 100 && r.n / 2 == 1)";
  const args = [await bundle(), "for", url, "--query", query, "--cel", cel, "--timeout=20s"];
  expect(await run(process.execPath, args, { env })).toMatchObject({ code: 0 });
});
