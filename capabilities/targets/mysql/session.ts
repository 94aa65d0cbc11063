import ipaddr from "ipaddr.js";
import mysql, { type Connection, type FieldPacket, type TypeCast } from "mysql2";
import { parseKeepingDoubles } from "../../expr/doubles";
import { at } from "../../base/json";
import { LookError } from "../../kube/errors";
import { PLAIN_TEXT, VERIFIED, wantsClearText } from "../shared/database/encryption";
import { cellOf, numberOrText, rowsOf, type Answer, type Row } from "../shared/database/judge";
import { refusal, type Cause } from "../shared/database/refusal";
import { NOBODY, QUERY_LIMIT, tryQuery, type Session } from "../shared/database/sql";
import { badReply, tooLarge, Wire, type Protocol } from "../shared/database/wire";

const NAME = "MySQL";
/** A step of a login can cost us an RSA operation. Real logins have at most five. */
const MOST_LOGIN_PACKETS = 8;
const MOST_LOGIN_BYTES = 16_384;
const MOST_VALUES = 250_000;
const CLIENT_SSL = 0x800;
const UNKNOWN_VARIABLE = 1193;
const NUMBERS = /^(TINY|SHORT|LONG|LONGLONG|INT24|YEAR|FLOAT|DOUBLE|(NEW)?DECIMAL)$/;

/** By error number. */
const CAUSES: Record<number, Cause> = {
  1040: "TooManyConnections",
  1044: "PermissionDenied",
  1045: "LoginRefused",
  1047: "StartingUp",
  1049: "DatabaseNotFound",
  1053: "StartingUp",
  1054: "ColumnNotFound",
  1064: "BadQuery",
  1129: "HostRefused",
  1130: "HostRefused",
  1142: "PermissionDenied",
  1143: "PermissionDenied",
  1146: "TableNotFound",
  1203: "TooManyConnections",
  1227: "PermissionDenied",
  1305: "FunctionNotFound",
  1698: "LoginRefused",
  1792: "NotReadOnly",
  1820: "PasswordExpired",
  1862: "PasswordExpired",
  1969: "QueryTimedOut",
  3024: "QueryTimedOut",
  3118: "LoginRefused",
  3159: "TLSNeeded",
  3955: "LoginRefused",
  4151: "LoginRefused",
};

/** For an unknown user, MariaDB acts out the login of one of its accounts, with that one's plugin. */
const PAST_STARTUP = ["LoginRefused", "LoginUnsupported", "TLSNeeded"];

/** mysql2 lacks this plugin. A blank signature gets a refusal, so the handshake is not broken off. */
const BLANK_LOGINS = { client_ed25519: () => (): Buffer => Buffer.alloc(64) };

/**
 * With no user we still try a login. MySQL blocks a host after max_connect_errors handshakes that
 * were broken off, but does not count one that it refused.
 */
export async function converse(session: Session): Promise<Answer> {
  const { user, query } = session;
  let loggedIn = false;
  const wire = new Wire(
    session.socket,
    protocol(
      () => loggedIn,
      greeting => {
        if (!session.tls?.required && !offersTls(greeting)) goWithoutTls(connection, session);
      },
    ),
  );
  const connection: Connection = connectionOn(wire, session);
  try {
    await wire.during(
      new Promise<void>((resolve, reject) =>
        connection.connect(error => (error ? reject(error) : resolve())),
      ),
    );
    loggedIn = true;
    const rows = await (query === undefined
      ? tryQuery(wire, sql => ask(connection, sql).then(() => checkGalera(connection)))
      : wire.during(run(connection, query)));
    return rows ?? (user ? "loggedIn" : "listens");
  } catch (error) {
    const failure = worded(error);
    if (!user && PAST_STARTUP.includes(failure.reason)) return "listens";
    throw failure;
  } finally {
    // Without a goodbye, the server counts an aborted client.
    if (loggedIn) connection.end(() => undefined);
  }
}

/** The capabilities follow the server's version, a connection id, eight bytes of salt and a NUL. */
function offersTls(greeting: Buffer): boolean {
  const start = greeting.indexOf(0, 5) + 14;
  return start + 2 <= greeting.length && (greeting.readUInt16LE(start) & CLIENT_SSL) !== 0;
}

/**
 * Until the server has cached a login, it wants the password itself. Without TLS that is encrypted
 * to a key that it supplies, so whoever answers, or sits between, could read it.
 */
function goWithoutTls({ config }: Connection, { tls, password, socket }: Session): void {
  const { remoteAddress } = socket;
  const local = remoteAddress && ipaddr.process(remoteAddress).range() === "loopback";
  Object.assign(config, {
    ssl: false,
    enableCleartextPlugin: false,
    allowPublicKeyRetrieval: Boolean(!tls || !password || local),
  });
}

function protocol(loggedIn: () => boolean, onGreeting: (packet: Buffer) => void): Protocol {
  let packets = 0;
  return {
    name: NAME,
    sizeOf(bytes) {
      if (bytes.length < 4) return undefined;
      const size = 4 + bytes.readUIntLE(0, 3);
      if (!loggedIn() && size > MOST_LOGIN_BYTES) throw badReply(NAME);
      return size;
    },
    check(packet) {
      if (packets === 0) onGreeting(packet);
      if (!loggedIn() && ++packets > MOST_LOGIN_PACKETS) throw badReply(NAME);
    },
  };
}

function connectionOn(wire: Wire, { user, password, database, tls }: Session): Connection {
  const connection = mysql.createConnection({
    stream: wire,
    user: user ?? NOBODY,
    authPlugins: user ? undefined : BLANK_LOGINS,
    password,
    database,
    ssl: tls && {},
    flags: ["-LOCAL_FILES", "-MULTI_STATEMENTS", "-MULTI_RESULTS"],
    enableCleartextPlugin: Boolean(tls?.verified),
    allowPublicKeyRetrieval: !tls,
    // Otherwise it compiles and caches code for each set of columns that a server names.
    disableEval: true,
    connectTimeout: 0,
  });
  // Its own startTLS would read past the wire, and knows no serverName.
  const startTLS = (done: () => void): void =>
    void wire
      .secure(socket => tls!.upgrade(socket))
      .then(done)
      .catch((error: unknown) => wire.fail(error));
  return Object.assign(connection, { startTLS })
    .on("error", error => wire.fail(worded(error)))
    .on("warn", () => {
      // Packets are out of order. It would print that, and read on.
      wire.fail(badReply(NAME));
      throw badReply(NAME);
    });
}

/** A Galera node that is joining, or cut off, still answers a SELECT that reads no table. */
async function checkGalera(connection: Connection): Promise<void> {
  const rows = await ask(
    connection,
    "SHOW GLOBAL STATUS WHERE Variable_name IN ('wsrep_provider_name', 'wsrep_ready')",
    // A proxy may not know the statement.
  ).catch(() => []);
  // MariaDB without Galera says OFF too, but names no provider.
  const values = rows.map(row => at(row, "Value"));
  if (values.includes("Galera") && values.includes("OFF")) throw refusal("NodeNotReady");
}

async function run(connection: Connection, query: string): Promise<Row[]> {
  await ask(connection, `SET SESSION max_execution_time = ${QUERY_LIMIT}`).catch(
    (error: unknown) => {
      if (at(error, "errno") !== UNKNOWN_VARIABLE) throw error;
      // MariaDB's name for it.
      return ask(connection, `SET SESSION max_statement_time = ${QUERY_LIMIT / 1000}`);
    },
  );
  await ask(connection, "SET SESSION TRANSACTION READ ONLY");
  await ask(connection, "START TRANSACTION READ ONLY");
  const began = performance.now();
  const rows = await ask(connection, query);
  // Stopped by the limit, SLEEP and BENCHMARK return a row in place of an error.
  if (performance.now() - began >= QUERY_LIMIT) throw refusal("QueryTimedOut");
  return rows;
}

async function ask(connection: Connection, sql: string): Promise<Row[]> {
  const [rows, fields] = await new Promise<[unknown, FieldPacket[] | undefined]>(
    (resolve, reject) =>
      connection.query({ sql, rowsAsArray: true, typeCast: caster() }, (error, ...result) =>
        error ? reject(error) : resolve(result),
      ),
  );
  if (!fields) return [];
  // Several results come as a list of lists.
  if (!fields.every(field => typeof at(field, "columnType") === "number")) throw badReply(NAME);
  return rowsOf(fields, rows as unknown[][]);
}

function caster(): TypeCast {
  let values = 0;
  return field => {
    if (++values > MOST_VALUES) throw tooLarge("250,000 values");
    if (field.type === "BIT") {
      const bits = field.buffer();
      return bits && numberOrText(BigInt(`0x0${bits.toString("hex", 0, 8)}`).toString());
    }
    const text = field.string("utf8");
    if (text === null) return null;
    if (field.type === "JSON") return parseKeepingDoubles(text);
    return NUMBERS.test(field.type)
      ? cellOf(text, { float: /FLOAT|DOUBLE/.test(field.type) })
      : text;
  };
}

function worded(error: unknown): LookError {
  if (error instanceof LookError) return error;
  const [errno, code] = [at(error, "errno"), at(error, "code")];
  if (typeof errno === "number") return refusal(CAUSES[errno] ?? "ServerError", `error ${errno}`);
  if (code === "HANDSHAKE_NO_SSL_SUPPORT")
    return new LookError("TLSFailed", "the server does not offer TLS");
  if (code === "MYSQL_CLEAR_PASSWORD_NOT_ENABLED") return wantsClearText();
  if (String(at(error, "message")).includes("allowPublicKeyRetrieval")) {
    return new LookError(
      "LoginUnsupported",
      `the server offers no TLS and wants the password itself, as it also does after a wrong one; give it TLS and set ${VERIFIED}, or trust the network with ${PLAIN_TEXT}`,
    );
  }
  return code === "AUTH_SWITCH_PLUGIN_ERROR"
    ? new LookError("LoginUnsupported", "the server wants a login plugin that is not supported")
    : badReply(NAME);
}
