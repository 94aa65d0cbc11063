// Replies that no real server gives, from a stand-in.
import { afterAll, expect, test } from "vitest";
import { eventually } from "../../../harness/eventually";
import { stopServers, tcpServer } from "../network/servers";
import { look } from "./look";

afterAll(stopServers);

const bytes = (...parts) => Buffer.concat(parts.map(part => Buffer.from(part, "latin1")));
const int = value => [value >>> 24, value >>> 16, value >>> 8, value];
const message = (type, ...parts) => bytes(type, int(bytes(...parts).length + 4), ...parts);
const packet = (turn, ...parts) =>
  bytes(
    int(bytes(...parts).length)
      .slice(1)
      .reverse(),
    [turn],
    ...parts,
  );
const GREETING = packet(
  0,
  "\n9.0.0\0",
  int(1),
  "12345678\0\xff\xf7\xff\x02\0\x0f\0\x15",
  "\0".repeat(10),
  "123456789012\0mysql_native_password\0",
);
const ok = turn => packet(turn, "\0\0\0\x02\0\0\0");
const SASL = message("R", int(10), "SCRAM-SHA-256\0\0");
const scram = count => heard =>
  message("R", int(11), `r=${/r=(.*)$/.exec(heard)[1]}x,s=c2FsdA==,i=${count}`);
const text = value => bytes([value.length], value);
const column = name =>
  bytes(...["def", "", "", "", name, ""].map(text), "\x0c\x21\0", int(0), "\xfd\0\0\0\0\0");
const EOF = "\xfe\0\0\x02\0";
const variables = values => {
  const rows = Object.entries(values).map(row => bytes(...row.map(text)));
  const parts = ["\x02", column("Variable_name"), column("Value"), EOF, ...rows, EOF];
  return bytes(...parts.map((part, index) => packet(index + 1, part)));
};
const login = { user: "app", password: () => "hunter2", tls: false };

// A MySQL server speaks first. Each other reply answers one message.
// prettier-ignore
test.concurrent.each([
  ["postgres", "another protocol", ["HTTP/1.1 400 Bad Request\r\n"], "BadReply"],
  ["postgres", "a declared 2 GiB", [bytes("E", int(2 ** 31))], "ResultTooLarge"],
  ["postgres", "endless notices", [bytes(...Array(300).fill(message("N", `M${"x".repeat(4000)}\0\0`)))], "ResultTooLarge"],
  ["postgres", "S2: 20,000 tiny notices", [Buffer.alloc(20_000 * 6, message("N", "\0"))], "ResultTooLarge"],
  ["postgres", "an error behind 2,000 notices", [bytes(Buffer.alloc(2_000 * 6, message("N", "\0")), message("E", "C53300\0\0"))], "TooManyConnections"],
  ["postgres", "a cut message", [message("K")], "BadReply"],
  ["postgres", "more columns than bytes", [message("T", "\x7f\xff")], "BadReply"],
  ["postgres", "text for a code", [message("E", "Chunter2\0\0")], "BadReply"],
  ["postgres", "a cleartext login", [message("R", int(3))], "LoginUnsupported"],
  ["postgres", "a billion iterations", [SASL, scram(1e9)], "LoginUnsupported"],
  ["postgres", "SCRAM over and over", [SASL, scram(4096), SASL], "BadReply"],
  ["postgres", "a cleartext login after declining TLS", ["N", message("R", int(3))], "LoginUnsupported", { tls: undefined }],
  ["postgres", "SCRAM with no proof from the server", [SASL, scram(4096), message("R", int(0))], "BadReply"],
  ["postgres", "ready with no login", [message("Z", "I")], "BadReply"],
  ["postgres", "no TLS", ["N"], "TLSFailed", { tls: true }],
  ["postgres", "bytes before TLS", [bytes("S", message("R", int(0)))], "BadReply", { tls: true }],
  ["mysql", "another protocol", ["SSH-2.0-OpenSSH\r\n"], "BadReply"],
  ["mysql", "a cut greeting", [packet(0, "\n")], "BadReply"],
  ["mysql", "a blocked host", [packet(0, "\xff\x69\x04hunter2")], "HostRefused"],
  ["mysql", "no TLS", [GREETING], "TLSFailed", { tls: true }],
  ["mysql", "packets out of order", [GREETING, ok(9)], "BadReply"],
  ["mysql", "a cleartext login", [GREETING, packet(2, "\xfemysql_clear_password\0")], "LoginUnsupported"],
  ["mysql", "a cleartext login with no TLS on offer", [GREETING, packet(2, "\xfemysql_clear_password\0")], "LoginUnsupported", { tls: undefined }],
  ["mysql", "LOCAL INFILE", [GREETING, ok(2), packet(1, `\xfb${import.meta.filename}`)], "BadReply", { query: "SELECT 1" }],
  ["mysql", "a Galera node that is cut off", [GREETING, ok(2), ok(1), variables({ wsrep_provider_name: "Galera", wsrep_ready: "OFF" })], "NodeNotReady"],
  ["redis", "a declared 2 GiB", ["$2147483648\r\n"], "ResultTooLarge"],
  ["redis", "a huge list", ["*30000000\r\n"], "BadReply"],
  ["redis", "a list of lists", ["*1\r\n*1\r\n"], "BadReply"],
  ["redis", "text for a code", ["-hunter2\r\n"], "ServerError"],
  ["redis", "OK to everything", ["+OK\r\n", "+OK\r\n"], "BadReply"],
])("%s: %s", async (type, _, replies, reason, more = {}) => {
  let heard = "";
  const { address, open } = await tcpServer(socket => {
    const answer = (text = "") => {
      heard += text;
      const reply = replies.shift() ?? "";
      socket.write(typeof reply === "function" ? reply(text) : reply);
    };
    socket.setEncoding("latin1").on("data", answer);
    if (type === "mysql") answer();
  });
  const result = await look(type, { address, ...login, ...more });
  expect(result).toContain(`Pending ${reason}`);
  await eventually(() => open.size === 0);
  expect(result + (type === "redis" ? "" : heard)).not.toMatch(/hunter2|stand-in/);
});

test.concurrent.each(["postgres", "mysql", "redis"])(
  "%s: a hang ends with the look",
  async type => {
    const { address, open } = await tcpServer();
    const control = new AbortController();
    const result = look(type, { address }, { signal: control.signal });
    await eventually(() => open.size === 1);
    control.abort();
    expect(await result).toContain("Pending LookTimedOut");
    await eventually(() => open.size === 0);
  },
);

test.concurrent.each(["postgres", "mysql", "redis"])("%s: a close is not Met", async type => {
  const { address } = await tcpServer(socket => socket.resume().end());
  expect(await look(type, { address })).toContain("Pending ConnectionClosed");
});
