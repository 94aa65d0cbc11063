import { afterAll, describe, expect, test, vi } from "vitest";
import { issueCertificate } from "../../../../capabilities/webhook/certificates";
import { startMysql, startPostgres } from "../../../harness/databases";
import { eventually } from "../../../harness/eventually";
import { look } from "./look";

vi.setConfig({ testTimeout: 120_000 });

const [tls, stranger] = await Promise.all(
  [1, 2].map(() => issueCertificate("db.example", 3_600_000)),
);
const [postgres, mysql] = await Promise.all([startPostgres({ tls }), startMysql({ tls })]);
afterAll(() => Promise.all([postgres.stop(), mysql.stop()]));

const TABLE = "CREATE TABLE orders (id int, note text); INSERT INTO orders VALUES (7, 'private');";
await postgres.sql(
  "CREATE USER app SUPERUSER PASSWORD 'right'; CREATE USER clear PASSWORD 'right'",
);
await postgres.sql("CREATE DATABASE shop");
await postgres.sql(
  `${TABLE} CREATE SEQUENCE ids;
  CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM orders; SELECT 1'`,
  "shop",
);
await mysql.sql(`CREATE USER app IDENTIFIED BY 'right'; GRANT ALL ON *.* TO app;
  CREATE DATABASE shop; USE shop; ${TABLE}
  CREATE FUNCTION wipe() RETURNS int BEGIN DELETE FROM orders; RETURN 1; END`);

const servers = { postgres, mysql };
const objects = { ca: { "ca.crt": tls.cert }, other: { "ca.crt": stranger.cert } };
const secure = { tls: true, caConfigMap: "ca", serverName: "db.example" };

/** As the engine does, it cuts off a look that gets no answer, and makes another. */
async function asApp(type, more = {}, tries = 2) {
  const { address } = servers[type];
  const spec = { address, user: "app", password: () => "right", database: "shop", ...more };
  const cutOff = new AbortController();
  const timer = setTimeout(() => cutOff.abort(), 40_000);
  const result = await look(type, spec, { objects, signal: cutOff.signal });
  clearTimeout(timer);
  if (!cutOff.signal.aborted || tries === 1) return result;
  console.warn(`${type} gave no answer to ${JSON.stringify(more)}; looking again`);
  return asApp(type, more, tries - 1);
}

describe.concurrent.each(["postgres", "mysql"])("%s", type => {
  // prettier-ignore
  test.each([
    [{}, "Met LoggedIn"],
    [{ user: undefined, password: undefined, database: undefined }, "Met Accepting"],
    [{ password: () => "wrong" }, "Pending LoginRefused"],
    [{ database: "absent" }, "Pending DatabaseNotFound"],
    [{ query: "SELECT * FROM absent" }, "Pending TableNotFound"],
    [{ query: "SELECT absent FROM orders" }, "Pending ColumnNotFound"],
    [{ query: "SELECT * FROM orders;" }, "Met RowFound"],
    [{ query: "SELECT * FROM orders WHERE id = 8" }, "Pending NoRows"],
    [{ query: "SELECT count(*) FROM orders" }, "Met RowFound"],
    [{ query: "SELECT count(*) FROM orders WHERE id = 8" }, "Pending NoRows"],
    [{ query: "SELECT max(id) FROM orders WHERE id = 8" }, "Pending NoRows"],
    [{ query: "SELECT false" }, "Pending NoRows"],
    [{ query: "SELECT count(*), max(id) FROM orders WHERE id = 8" }, "Pending NoRows"],
    [{ query: "SELECT false UNION ALL SELECT false" }, "Pending NoRows"],
    [{ query: "SELECT false UNION ALL SELECT true" }, "Met RowFound"],
    [{ query: "SELECT 0 AS errors, id FROM orders" }, "Met RowFound"],
    [{ query: "SELECT 0 AS n, 1 AS n" }, "Pending BadQuery"],
    [{ query: "SELECT 0 AS n, 1 AS n", cel: "self.rows[0].n == 1" }, "Pending BadQuery"],
    [{ query: "SELECT 0 AS n", cel: "self.rows[0].n == 0" }, "Met Matched"],
    [{ query: "SELECT count(*) AS n, avg(id) / 2 AS half, 9007199254740993 AS big, NULL AS no, 'é' AS t FROM orders", cel: "self.rows.all(r, r.n == 1 && r.half == 3.5 && r.big == '9007199254740993' && r.no == null && r.t == 'é')" }, "Met Matched"],
    [{ query: `SELECT CAST('{"a": true}' AS json) AS j`, cel: "self.rows[0].j.a" }, "Met Matched"],
    [{ query: "SELECT * FROM orders", cel: "self.rows.size() > 1" }, "Pending NotMatched"],
    [{ query: "SELECT * FROM orders", cel: "int(self.rows[0].note) > 1" }, "Pending NotMatched"],
    [{ query: "SELECT repeat('x', 2000000)" }, "Pending ResultTooLarge"],
    [{ query: "SELECT repeat('x', 900000)" }, "Met RowFound"],
    [{ query: "WITH RECURSIVE n AS (SELECT 1 AS i UNION ALL SELECT i + 1 FROM n WHERE i < 200) SELECT 1 FROM n a, n b" }, "Pending ResultTooLarge"],
    [{ query: "SELECT wipe()" }, "Pending NotReadOnly"],
    [{ query: "SELECT 1; COMMIT; DELETE FROM orders" }, "Pending BadQuery"],
    [{ query: type === "mysql" ? "SELECT sleep(600)" : "SELECT set_config('statement_timeout', '0', true), pg_sleep(600)" }, "Pending QueryTimedOut"],
    [{ ...secure, query: "SELECT * FROM orders" }, "Met RowFound"],
    [{ ...secure, query: "SELECT repeat('x', 2000000)" }, "Pending ResultTooLarge"],
    [{ ...secure, caConfigMap: "other" }, "Pending TLSFailed"],
    [{ ...secure, serverName: undefined }, "Pending TLSFailed"],
    [{ tls: true }, "Pending TLSFailed"],
    ...["DELETE FROM orders", "DROP TABLE orders", "COMMIT", "SET autocommit = 1", "CALL p()", "DO $$ $$", "COPY orders TO '/x'", "/* select */ DROP TABLE orders", "selectx"].map(query => [{ query }, "Invalid"]),
    [{ user: "app\0options" }, "Invalid"],
    [{ user: undefined }, "Invalid"],
    [{ cel: "true" }, "Invalid"],
    [{ tls: true, insecureSkipVerify: true, passwordFrom: { secret: "a", key: "b" } }, "Invalid"],
  ])("%j is %s", async (more, expected) => {
    const result = await asApp(type, more);
    expect(result).toMatch(new RegExp(`^${expected}`));
    expect(result).not.toMatch(/private|absent|right|wrong/);
  });
});

// prettier-ignore
test.concurrent.each([
  ["postgres", { query: "WITH gone AS (DELETE FROM orders RETURNING id) SELECT * FROM gone" }, "Pending NotReadOnly"],
  ["postgres", { query: "SELECT nextval('ids')" }, "Pending NotReadOnly"],
  ["postgres", { query: "SELECT 1 INTO made" }, "Pending NotReadOnly"],
  ["postgres", { query: "SELECT set_config('transaction_read_only', 'off', true), wipe()" }, "Pending NotReadOnly"],
  ["postgres", { query: "SELECT note::int FROM orders" }, "Pending ServerError: the server answered with an error (SQLSTATE 22P02)"],
  ["postgres", { query: "SELECT true AS ok", cel: "self.rows[0].ok" }, "Met Matched"],
  ["postgres", { query: "SHOW in_hot_standby" }, "Pending NoRows"],
  ["postgres", { query: "SHOW ssl" }, "Met RowFound"],
  ["postgres", { query: "SELECT 0::float8" }, "Pending NoRows"],
  ["postgres", { query: "SELECT FROM orders" }, "Met RowFound"],
  ["mysql", { query: "SHOW VARIABLES LIKE 'read_only'" }, "Pending NoRows"],
  ["mysql", { query: "SHOW VARIABLES LIKE 'autocommit'" }, "Met RowFound"],
  ["postgres", { user: "clear" }, "Pending LoginUnsupported"],
  ["postgres", { user: "clear", ...secure }, "Met LoggedIn"],
  ["mysql", { query: "WITH a AS (SELECT 1) DELETE FROM orders" }, "Pending NotReadOnly"],
  ["mysql", { query: "SELECT 1 INTO OUTFILE '/x'" }, "Invalid mysql.query"],
  ["mysql", { query: "SELECT /*+ MAX_EXECUTION_TIME(0) */ 1" }, "Invalid mysql.query"],
  ["mysql", { query: "SELECT 1 INTO @a" }, "Pending NoRows"],
  ["mysql", { query: "SELECT 'x' FROM orders WHERE sleep(600)" }, "Pending QueryTimedOut"],
])("%s: %j is %s", async (type, more, expected) => expect(await asApp(type, more)).toContain(expected));

test("those queries changed nothing, and left no session", async () => {
  expect(await postgres.sql("SELECT id FROM orders", "shop")).toEqual([{ id: 7 }]);
  expect(await mysql.sql("SELECT id FROM shop.orders")).toEqual([{ id: 7 }]);
  await eventually(async () => {
    expect(await postgres.sql("SELECT 1 FROM pg_stat_activity WHERE usename = 'app'")).toEqual([]);
    expect(
      await mysql.sql("SELECT 1 FROM information_schema.processlist WHERE user = 'app'"),
    ).toEqual([]);
  });
});

test("postgres takes nothing from this process's environment", async ({ onTestFinished }) => {
  onTestFinished(() => void vi.unstubAllEnvs());
  const env = {
    PGPASSWORD: "right",
    PGUSER: "app",
    PGDATABASE: "absent",
    PGOPTIONS: "-c bad=1",
    PGSSLMODE: "require",
    PGSSLNEGOTIATION: "direct",
    PGREPLICATION: "true",
    PGPASSFILE: postgres.write("pgpass", "*:*:*:*:right"),
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  expect(await asApp("postgres", { password: undefined })).toContain("Pending PasswordNeeded");
  expect(await asApp("postgres", { query: "SELECT 1" })).toContain("Met");
});

test("mysql refuses an unknown user, whichever login plugin it picks for one", async () => {
  for (const user of "abcdefghijkl") {
    expect(await look("mysql", { address: mysql.address, user })).toContain("LoginRefused");
  }
});

test("mysql with no user breaks off no handshake, which would get the host blocked", async () => {
  await mysql.sql("SET GLOBAL log_output = 'TABLE', general_log = ON");
  expect(await look("mysql", { address: mysql.address })).toContain("Met Accepting");
  const logged = await mysql.sql("SELECT CAST(argument AS char) AS text FROM mysql.general_log");
  expect(JSON.stringify(logged)).toContain("Access denied for user 'waitrequest'");
});

test.concurrent("postgres is Pending in recovery, though its port is open", async () => {
  const { address } = postgres;
  await postgres.restartInRecovery();
  expect(await look("tcp", { address })).toContain("Met");
  expect(await look("postgres", { address })).toMatch(/^Pending StartingUp.*57P03/);
  expect(await asApp("postgres")).toContain("Pending StartingUp");
  postgres.promote();
  await eventually(async () => expect(await look("postgres", { address })).toContain("Met"));
});

test.concurrent("mysql is Pending until it has started and recovered from a crash", async () => {
  const ask = () => asApp("mysql", { query: "SELECT * FROM orders" });
  await mysql.crash();
  const started = mysql.start();
  expect(await ask()).toContain("Pending ConnectionRefused");
  await started;
  expect(await ask()).toContain("Met");
});
