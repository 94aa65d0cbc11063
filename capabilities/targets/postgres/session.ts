import type { TLSSocket } from "node:tls";
import pg from "pg";
import { parseKeepingDoubles } from "../../expr/doubles";
import { LookError } from "../../kube/errors";
import { cellOf, rowsOf, type Answer, type Row } from "../shared/database/judge";
import { refusal, RefusedOverTls, type Cause } from "../shared/database/refusal";
import { NOBODY, QUERY_LIMIT, tryQuery, type Session } from "../shared/database/sql";
import { badReply, Wire } from "../shared/database/wire";
import { NotThere } from "../shared/network/failures";
import { askForTls, NAME, protocol } from "./protocol";

/** By SQLSTATE. */
const CAUSES: Record<string, Cause> = {
  "25006": "NotReadOnly",
  "25001": "NotReadOnly",
  "28000": "LoginRefused",
  "28P01": "LoginRefused",
  "3D000": "DatabaseNotFound",
  "3F000": "TableNotFound",
  "42501": "PermissionDenied",
  "42601": "BadQuery",
  "42703": "ColumnNotFound",
  "42883": "FunctionNotFound",
  "42P01": "TableNotFound",
  "53300": "TooManyConnections",
  "57014": "QueryTimedOut",
  "57P01": "StartingUp",
  "57P02": "StartingUp",
  "57P03": "StartingUp",
};

/** PgBouncer gives all its own errors this code, so only their text tells them apart. */
const POOLER_ERROR = "08P01";
const POOLER_CAUSES: [RegExp, Cause][] = [
  [/authentication failed|^no such user|^login rejected/, "LoginRefused"],
  [/^SSL required/, "TLSNeeded"],
  [/^no such database/, "DatabaseNotFound"],
  [/^no more connections/, "TooManyConnections"],
  [/^server (login|conn)|cannot connect to server|^query_wait_timeout/, "NoBackend"],
];

/** PostgreSQL gets this far with a login only once it has started. A pooler does so by itself. */
const PAST_STARTUP = [
  "PasswordNeeded",
  "LoginRefused",
  "LoginUnsupported",
  "DatabaseNotFound",
  "HostRefused",
  "TLSNeeded",
];

/** The first SELECT takes the snapshot, after which the transaction cannot be made writable. */
const BEGIN = `BEGIN READ ONLY; SET LOCAL statement_timeout = ${QUERY_LIMIT}; SELECT 1`;

const {
  BOOL,
  INT2,
  INT4,
  INT8,
  OID,
  FLOAT4,
  FLOAT8,
  NUMERIC,
  JSON: JSON_TEXT,
  JSONB,
} = pg.types.builtins;

function parserOf(type: number): (text: string) => unknown {
  const isOneOf = (...types: number[]): boolean => types.includes(type);
  if (isOneOf(BOOL)) return text => text === "t";
  if (isOneOf(FLOAT4, FLOAT8)) return text => cellOf(text, { float: true });
  if (isOneOf(INT2, INT4, INT8, OID, NUMERIC)) return cellOf;
  return isOneOf(JSON_TEXT, JSONB) ? parseKeepingDoubles : String;
}

export async function converse(session: Session): Promise<Answer> {
  const { socket, tls, user, query } = session;
  const offered = tls && (await askForTls(socket, tls.required));
  const secured = offered ? await tls.upgrade(socket) : undefined;
  const policy = { client: session.client, tls: secured && tls };
  const wire = new Wire(secured ?? socket, protocol(policy));
  const client = clientOn(wire, session, secured);
  try {
    await wire.during(client.connect());
    const work =
      query === undefined ? tryQuery(wire, sql => client.query(sql)) : run(client, query);
    // Without a goodbye, the server logs a lost connection.
    const rows = await wire.during(work).finally(() => void client.end());
    return rows ?? (user ? "loggedIn" : "listens");
  } catch (error) {
    const failure = worded(error);
    if (!user && PAST_STARTUP.includes(failure.reason)) return "listens";
    throw withTlsInMind(failure, session, secured);
  }
}

/** pg_hba.conf has one refusal for a host, a user, a database and the wrong kind of connection. */
function withTlsInMind(failure: LookError, { tls }: Session, secured?: TLSSocket): LookError {
  if (failure.reason !== "HostRefused") return failure;
  const message = "pg_hba.conf does not allow this host, user and database";
  if (secured) return new RefusedOverTls(failure.reason, `${message} over TLS`);
  return tls
    ? new NotThere(failure.reason, `${message}, and the server offers no TLS`)
    : new NotThere("TLSNeeded", `${message} without TLS`);
}

/** pg fills each setting that is left empty from PG* variables, USER or ~/.pgpass. */
function clientOn(wire: Wire, session: Session, secured?: TLSSocket): pg.Client {
  const { user = NOBODY, password, database = user, client } = session;
  const stream = Object.assign(wire, {
    setNoDelay: () => wire,
    getPeerCertificate: () => secured?.getPeerCertificate(),
    connect: () => process.nextTick(() => wire.emit("connect")),
  });
  const settings = {
    stream: () => stream,
    host: "unused",
    user,
    password: () => password ?? Promise.reject(refusal("PasswordNeeded")),
    ssl: false,
    enableChannelBinding: client?.channelBinding,
    sslnegotiation: "postgres" as const,
    client_encoding: "utf8",
    scramMaxIterations: 100_000,
    types: { getTypeParser: parserOf },
  };
  return Object.assign(new pg.Client(settings), {
    getStartupConf: () => ({ user, database, application_name: "waitrequest" }),
  }).on("error", error => wire.fail(worded(error)));
}

async function run(client: pg.Client, text: string): Promise<Row[]> {
  await client.query(BEGIN);
  // The server refuses a second statement in the extended protocol.
  const statement = { text, rowMode: "array" as const, queryMode: "extended" };
  const { fields, rows } = await client.query<unknown[]>(statement);
  // A pooler drops its own connection if a client leaves in a transaction.
  await client.query("ROLLBACK");
  return rowsOf(fields, rows);
}

function causeOf({ code = "", message }: pg.DatabaseError): Cause | undefined {
  if (code === "28000" && message.includes("pg_hba.conf")) return "HostRefused";
  if (code !== POOLER_ERROR) return CAUSES[code];
  return POOLER_CAUSES.find(([text]) => text.test(message))?.[1];
}

function worded(error: unknown): LookError {
  if (error instanceof LookError) return error;
  if (error instanceof pg.DatabaseError && /^[0-9A-Z]{5}$/.test(error.code ?? "")) {
    return refusal(causeOf(error) ?? "ServerError", `SQLSTATE ${error.code}`);
  }
  return error instanceof Error && error.message.startsWith("SASL")
    ? new LookError(
        "LoginUnsupported",
        "the server's SCRAM exchange is not valid, or needs over 100,000 iterations",
      )
    : badReply(NAME);
}
