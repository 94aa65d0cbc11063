// Who gets a password, over what, and how often.
import { once } from "node:events";
import { connect } from "node:net";
import { afterAll, expect, test, vi } from "vitest";
import { systemClock } from "../../../../capabilities/base/clock";
import { converse } from "../../../../capabilities/targets/mysql/session";
import { issueCertificate } from "../../../../capabilities/webhook/certificates";
import { readLine } from "../../../../cli/for/line";
import { startMysql, startPostgres, startRedis } from "../../../harness/databases";
import { look } from "./look";

vi.setConfig({ testTimeout: 120_000 });

const [tls, stranger] = await Promise.all(
  [1, 2].map(() => issueCertificate("db.example", 3_600_000)),
);
const [postgres, mysql, redis] = await Promise.all([
  startPostgres({ tls }),
  startMysql({ tls }),
  startRedis(),
]);
afterAll(() => Promise.all([postgres.stop(), mysql.stop(), redis.stop()]));

const servers = { postgres, mysql, redis };
const [ca, other] = [postgres.write("ca", tls.cert), postgres.write("other", stranger.cert)];
await postgres.sql(
  ["app", "sealed", "bare", "clear"].map(name => `CREATE USER ${name} PASSWORD 'right'`).join(";"),
);
await mysql.sql(`CREATE USER app IDENTIFIED BY 'right';
  CREATE USER sealed IDENTIFIED BY 'right' REQUIRE SSL;
  CREATE USER locking IDENTIFIED BY 'right' FAILED_LOGIN_ATTEMPTS 3 PASSWORD_LOCK_TIME 1`);

const ENCRYPTED = {
  postgres: "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()",
  mysql: "SHOW STATUS LIKE 'Ssl_verify_mode'",
};

// The query is Met over TLS, and has NoRows without.
// prettier-ignore
test.each([
  ["postgres", "app", "", {}, "Met"],
  ["postgres", "sealed", "", {}, "Met"],
  ["postgres", "bare", "", {}, "Pending NoRows"],
  ["postgres", "bare", "", { PGSSLMODE: "require" }, "Pending HostRefused"],
  ["postgres", "app", "", { PGSSLMODE: "disable" }, "Pending NoRows"],
  ["postgres", "sealed", "sslmode=disable", { PGSSLMODE: "require" }, "Pending TLSNeeded"],
  ["postgres", "app", "", { PGSSLMODE: "require" }, "Met"],
  ["postgres", "app", "sslmode=require", {}, "Pending TLSFailed"],
  ["postgres", "app", "", { PGSSLMODE: "verify-full" }, "Pending TLSFailed"],
  ["postgres", "app", "", { PGSSLMODE: "verify-full", PGSSLROOTCERT: ca }, "Pending TLSFailed"],
  ["postgres", "app", "", { PGSSLMODE: "verify-ca", PGSSLROOTCERT: ca }, "Met"],
  ["postgres", "app", "", { PGSSLMODE: "require", PGSSLROOTCERT: other }, "Pending TLSFailed"],
  ["postgres", "app", "", { PGSSLROOTCERT: "system" }, "Pending TLSFailed"],
  ["postgres", "app", "", { PGREQUIREAUTH: "scram-sha-256" }, "Met"],
  ["postgres", "app", "", { PGREQUIREAUTH: "!scram-sha-256" }, "Pending LoginUnsupported"],
  ["postgres", "app", "", { PGCHANNELBINDING: "require" }, "Met"],
  ["postgres", "clear", "", {}, "Pending LoginUnsupported"],
  ["postgres", "clear", `sslrootcert=${ca}`, {}, "Met"],
  ["postgres", "clear", `sslrootcert=${ca}`, { PGCHANNELBINDING: "require" }, "Pending LoginUnsupported"],
  ["mysql", "app", "", {}, "Met"],
  ["mysql", "sealed", "", {}, "Met"],
  ["mysql", "app", "ssl-mode=DISABLED", {}, "Pending NoRows"],
  ["mysql", "app", `ssl-ca=${ca}`, {}, "Met"],
  ["mysql", "app", `ssl-ca=${other}`, {}, "Pending TLSFailed"],
  ["mysql", "app", `ssl-ca=${ca}&ssl-mode=VERIFY_IDENTITY`, {}, "Pending TLSFailed"],
])("L3: %s as %s with ?%s and %j is %s", async (type, user, parameters, env, expected) => {
  const url = `${type}://${user}:right@${servers[type].address}/${type === "postgres" ? type : ""}?${parameters}`;
  const { targets } = readLine([url], { env }, { query: ENCRYPTED[type] });
  expect(await look(type, targets[0][type])).toContain(expected);
});

// The certificate is for db.example, so only verify-ca takes it at this address.
// prettier-ignore
test.each([
  ["postgres", "app", "sslmode=verify-ca", { PGSSLROOTCERT: other }, { cacert: ca }, "Met"],
  ["postgres", "app", "sslmode=verify-ca", { PGSSLROOTCERT: ca }, { cacert: other }, "Pending TLSFailed"],
  ["postgres", "app", "", {}, { cacert: ca }, "ERR_TLS_CERT_ALTNAME_INVALID"],
  ["postgres", "app", "", { PGSSLMODE: "require" }, { cacert: other }, "Pending TLSFailed"],
  ["postgres", "app", "sslmode=require", {}, { insecure: true }, "Met"],
  ["postgres", "app", "", { PGSSLMODE: "verify-full", PGSSLROOTCERT: other }, { insecure: true }, "Met"],
  ["postgres", "clear", "sslmode=require", {}, { insecure: true }, "Pending LoginUnsupported"],
  ["mysql", "app", "ssl-mode=VERIFY_CA", {}, { cacert: ca }, "Met"],
  ["mysql", "app", "", {}, { cacert: other }, "Pending TLSFailed"],
  ["mysql", "app", "ssl-mode=REQUIRED", {}, { insecure: true }, "Met"],
])("%s as %s with ?%s, %j and the flags %j is %s", async (type, user, parameters, env, flags, expected) => {
  const url = `${type}://${user}:right@${servers[type].address}/${type === "postgres" ? type : ""}?${parameters}`;
  const { targets } = readLine([url], { env }, { query: ENCRYPTED[type], ...flags });
  expect(await look(type, targets[0][type])).toContain(expected);
});

function steppedClock() {
  let now = 0;
  const clock = { ...systemClock, now: () => now, wall: () => now };
  return { clock, skip: ms => (now += ms) };
}

test("L8: a minute of looks by five targets with a stale password does not lock the account", async () => {
  const { clock, skip } = steppedClock();
  const ask = password =>
    look("mysql", { address: mysql.address, user: "locking", password: () => password }, { clock });
  for (let second = 0; second < 60; second += 2, skip(2000))
    await Promise.all(Array.from({ length: 5 }, () => ask("stale")));
  expect(await ask("stale")).toMatch(/^Pending LoginRefused.*next try is at 1970-01-01T00:01:10Z/);
  expect(await ask("right")).toContain("Met");
});

test.each([
  ["postgres", () => postgres.sql("CREATE USER late PASSWORD 'right'"), { database: "postgres" }],
  ["mysql", () => mysql.sql("CREATE USER late IDENTIFIED BY 'right'"), {}],
  ["redis", () => redis.command("ACL", "SETUSER", "late", "on", ">right", "+@all"), {}],
])("L8: %s tries an account that comes late again after 10 s", async (type, create, more) => {
  const { clock, skip } = steppedClock();
  const spec = { address: servers[type].address, user: "late", password: () => "right", ...more };
  expect(await look(type, spec, { clock })).toContain("Pending LoginRefused");
  await create();
  skip(9999);
  expect(await look(type, spec, { clock })).toContain("Pending LoginRefused");
  expect(await look(type, spec, { clock, namespace: "other" })).toContain("Met");
  skip(1);
  expect(await look(type, spec, { clock })).toContain("Met");
});

test("L4: mysql without TLS gets the password only on loopback, or with tls: false", async ({
  onTestFinished,
}) => {
  await mysql.sql("CREATE USER far IDENTIFIED BY 'right', chosen IDENTIFIED BY 'right'");
  await mysql.crash();
  await mysql.start(["--tls-version="]);
  // Tests stay on loopback, so the socket only claims to be elsewhere.
  const fromAfar = async (user, tls) => {
    const socket = connect(mysql.port, mysql.host);
    onTestFinished(() => void socket.destroy());
    await once(socket, "connect");
    Object.defineProperty(socket, "remoteAddress", { value: "192.0.2.1" });
    return converse({ socket, user, password: "right", tls });
  };
  const whereOffered = { required: false, verified: false };
  await expect(fromAfar("far", whereOffered)).rejects.toThrow(
    "offers no TLS and wants the password",
  );
  expect(await fromAfar("chosen", undefined)).toBe("loggedIn");
  expect(
    await look("mysql", { address: mysql.address, user: "far", password: () => "right" }),
  ).toContain("Met");
  // The server has now cached the login, and a proof is enough.
  expect(await fromAfar("far", whereOffered)).toBe("loggedIn");
});
