// Servers that answer while the database that is awaited does not work.
import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import {
  lacksDebianDatabases,
  startMariadb,
  startPgBouncer,
  startPostgres,
  startRedis,
  startSentinel,
} from "../../../harness/databases";
import { eventually } from "../../../harness/eventually";
import { run, tool } from "../../../harness/processes";
import { look } from "./look";

vi.setConfig({ testTimeout: 120_000 });

async function started<Server extends { stop(): unknown }>(starting: Promise<Server>) {
  const server = await starting;
  onTestFinished(async () => void (await server.stop()));
  return server;
}

describe.skipIf(lacksDebianDatabases())("a login", () => {
  test("D8: at PgBouncer counts only while PostgreSQL is behind it", async () => {
    const postgres = await started(startPostgres());
    const { address } = await started(startPgBouncer(postgres, { pool_mode: "statement" }));
    const ask = (more = {}) =>
      look("postgres", { address, user: "postgres", password: () => postgres.password, ...more });
    expect(await ask()).toContain("Met LoggedIn");
    await postgres.halt();
    expect(await ask()).toContain("Pending NoBackend");
    expect(await ask({ password: () => "wrong" })).toContain("Pending LoginRefused");
    expect(await look("postgres", { address })).toContain("Met Accepting: the listener answers");
    await postgres.start();
    await eventually(async () => expect(await ask()).toContain("Met LoggedIn"));
  });

  test("is not needed at a PgBouncer that asks for no password", async () => {
    const backend = { host: "127.0.0.1", port: (await started(startPostgres())).port };
    const { address } = await started(startPgBouncer(backend, { auth_type: "trust" }));
    expect(await look("postgres", { address })).toContain("Met Accepting");
  });

  test("D8: at MariaDB does not count with an expired password", async () => {
    const { address } = await started(
      startMariadb(`CREATE USER app IDENTIFIED BY 'right';
        CREATE USER old IDENTIFIED BY 'right' PASSWORD EXPIRE;`),
    );
    const ask = (user, more = {}) =>
      look("mysql", { address, user, password: () => "right", ...more });
    expect(await ask("old")).toContain("Pending PasswordExpired");
    expect(await ask("app")).toContain("Met LoggedIn");
    expect(await ask("app", { query: "SELECT 1" })).toContain("Met RowFound");
  });

  test("S14: is not needed at MariaDB, where accounts use ed25519", async () => {
    const { address } = await started(
      startMariadb("CREATE USER app IDENTIFIED VIA ed25519 USING PASSWORD('right');"),
    );
    expect(await look("mysql", { address })).toContain("Met Accepting");
    expect(await look("mysql", { address, user: "app", password: () => "right" })).toContain(
      "Pending LoginUnsupported",
    );
  });
});

describe("a Redis Sentinel", () => {
  test("D9: is Pending once its master is odown", async () => {
    const master = await started(startRedis());
    const { address, host, port } = await started(startSentinel({ shop: master }, 1000));
    await eventually(async () => expect(await look("redis", { address })).toContain("Met Serving"));
    await master.stop();
    const cli = join(dirname(realpathSync(tool("redis-server"))), "redis-cli");
    await eventually(async () =>
      expect((await run(cli, ["-h", host, "-p", `${port}`, "INFO"])).stdout).toContain(
        "status=odown",
      ),
    );
    expect(await look("redis", { address })).toContain("Pending MasterDown");
  });

  test("is Pending while it has yet to call an absent master down", async () => {
    const [up, absent] = [await started(startRedis()), await started(startRedis())];
    await absent.stop();
    const { address } = await started(startSentinel({ up, absent }, 600_000));
    await eventually(async () =>
      expect(await look("redis", { address })).toMatch(/^Pending MasterDown.* 1 of 2 masters/),
    );
  });

  test("is Pending while it watches no master", async () => {
    const { address } = await started(startSentinel({}, 1000));
    await eventually(async () =>
      expect(await look("redis", { address })).toContain("Pending MasterDown"),
    );
  });
});
