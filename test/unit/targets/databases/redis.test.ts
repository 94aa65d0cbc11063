import { afterAll, expect, test } from "vitest";
import { issueCertificate } from "../../../../capabilities/webhook/certificates";
import { startRedis } from "../../../harness/databases";
import { eventually } from "../../../harness/eventually";
import { stopServers, tcpServer } from "../network/servers";
import { look } from "./look";

const tls = await issueCertificate("127.0.0.1", 3_600_000);
const server = await startRedis({ tls });
afterAll(server.stop);
afterAll(stopServers);
await server.command("-n", "2", "SET", "é\r\nFLUSHALL", "1");
await server.command("ACL", "SETUSER", "app", "on", ">right", "+ping", "+info");
await server.command("ACL", "SETUSER", "blind", "on", "nopass", "+ping");

const objects = { ca: { "ca.crt": tls.cert }, login: { right: "right" } };
const ask = (more = {}) =>
  look("redis", { address: server.address, password: () => server.password, ...more }, { objects });

// prettier-ignore
test.each([
  [{}, "Met Serving"],
  [{ password: undefined }, "Pending PasswordNeeded"],
  [{ password: () => "wrong" }, "Pending LoginRefused"],
  [{ user: "app", passwordFrom: { secret: "login", key: "right" } }, "Met Serving"],
  [{ user: "app", passwordFrom: { secret: "login", key: "other" } }, "Pending BadSecret: Secret login has no key other"],
  [{ user: "blind", password: undefined }, "Pending PermissionDenied: the user may not run INFO"],
  [{ database: 99 }, "Pending DatabaseNotFound"],
  [{ key: "é\r\nFLUSHALL" }, "Pending KeyNotFound"],
  [{ key: "é\r\nFLUSHALL", database: 2 }, "Met Serving"],
  [{ cel: "self.role == 'master' && self.connected_clients >= 1" }, "Met Matched"],
  [{ cel: "self.connected_slaves > 0" }, "Pending NotMatched"],
  [{ address: server.tlsAddress, tls: true, caSecret: "ca" }, "Met Serving"],
  [{ address: server.tlsAddress, tls: true }, "Pending TLSFailed"],
])("%j is %s", async (more, expected) => expect(await ask(more)).toContain(expected));

test("a replica without its master is Pending, whether or not it answers PING", async () => {
  await server.command("REPLICAOF", "127.0.0.1", `${(await tcpServer()).port}`);
  expect(await server.command("PING")).toBe("PONG");
  expect(await ask()).toContain("Pending MasterDown");
  await server.command("CONFIG", "SET", "replica-serve-stale-data", "no");
  expect(await ask()).toMatch(/^Pending MasterDown.*MASTERDOWN/);
  await server.command("REPLICAOF", "NO", "ONE");
  expect(await ask()).toContain("Met");
});

test("a node of a cluster that is down is Pending", async () => {
  await server.restart(["--cluster-enabled", "yes", "--tls-port", "0"]);
  expect(await ask()).toContain("Pending ClusterDown");
});

test("it is Pending while it loads its data", async () => {
  await server.restart();
  await server.command("EVAL", "for i = 1, 5000 do redis.call('SET', i, ('x'):rep(1100)) end", "0");
  await server.command("CONFIG", "SET", "rdbcompression", "no");
  await server.command("SAVE");
  const slowly = ["--key-load-delay", "50000", "--loading-process-events-interval-bytes", "1024"];
  await server.restart(slowly, /Loading RDB/);
  expect(await ask()).toContain("Pending Loading");
  await server.command("CONFIG", "SET", "key-load-delay", "0");
  await eventually(async () => expect(await ask({ key: "5000" })).toContain("Met"));
});
