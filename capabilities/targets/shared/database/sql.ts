// What the postgres and mysql targets share.
import type { Socket } from "node:net";
import * as z from "zod";
import { compileCel } from "../../../expr/cel";
import { celWithRelease } from "../../../expr/release";
import type { LookError } from "../../../kube/errors";
import type { FieldError, LookScope, PolledType } from "../../target";
import { maySend } from "../access";
import { problemIf, syntaxProblems } from "../fields";
import { addressField, parseAddress } from "../network/address";
import { withConnection } from "../network/connection";
import type { NotThere } from "../network/failures";
import { tlsFields } from "../network/tls";
import { probe } from "../probe";
import { readEncryption, type ClientSettings, type Encryption } from "./encryption";
import { refusal, RefusedOverTls } from "./refusal";
import type { Wire } from "./wire";
import { judgeAnswer, type Answer } from "./judge";
import {
  loginProblems,
  loginReads,
  nameField,
  nulProblems,
  passwordFromField,
  userFromField,
  withLogin,
  type LocalFields,
  type Login,
} from "./login";

/** Half of a look, so that the server gives up before we do. */
export const QUERY_LIMIT = 5_000;
/** The user that we give when there is none. A server answers only a login that names one. */
export const NOBODY = "waitrequest";

/** A read-only transaction does not stop COPY, DO, CALL or SET, and COMMIT or DDL can end it. */
const READS = /^[ \t\r\n(]*(select|with|values|table|show)(?![\w$\u0080-\uffff])/i;

const sqlSchema = z.object({
  address: addressField,
  database: nameField.optional().describe("The database to open."),
  user: nameField.optional().describe("Who logs in. With no user, the listener need only answer."),
  userFrom: userFromField,
  passwordFrom: passwordFromField,
  query: z
    .string()
    .max(4096)
    .optional()
    .describe(
      "One read-only statement. Without cel, it must return a value that is not false, 0, NULL or off.",
    ),
  cel: z.string().max(4096).optional().describe("A CEL test over self.rows."),
  ...tlsFields,
  tls: tlsFields.tls.describe(
    "true: TLS, verified. false: plain text. Default: TLS where it is offered, unverified.",
  ),
});

export type SqlSpec = z.infer<typeof sqlSchema> & LocalFields & { client?: ClientSettings };

export interface Session extends Login, Pick<SqlSpec, "database" | "query" | "client"> {
  socket: Socket;
  /** Unset if the author chose plain text, or there is no login to protect. */
  tls?: Encryption;
}

interface Dialect {
  name: string;
  description: string;
  queryProblems?(query: string): FieldError[];
  /** Loads the client library. */
  load(): Promise<{ converse: (session: Session) => Promise<Answer> }>;
}

export function sqlTarget(dialect: Dialect): PolledType<SqlSpec, Answer | NotThere> {
  return probe<SqlSpec, Answer>({
    schema: sqlSchema.describe(dialect.description),
    label: ({ address, database }) => `${dialect.name}/${address}${database ? `/${database}` : ""}`,
    problems: spec => [...sqlProblems(spec), ...(dialect.queryProblems?.(spec.query ?? "") ?? [])],
    reads: (spec, scope) => [
      ...loginReads(spec, scope),
      ...(spec.query === undefined ? [] : maySend(scope)),
    ],
    withRelease: (spec, release) => ({ ...spec, cel: celWithRelease(spec.cel, release) }),
    observe: (spec, scope) => withLogin(spec, scope, login => observe(dialect, spec, login, scope)),
    judge: judgeAnswer,
  });
}

/**
 * A pooler takes a login by itself, and MariaDB takes one with an expired password. Only a query
 * shows that the database works. It needs no transaction, which statement pooling would refuse.
 */
export async function tryQuery(
  wire: Wire,
  ask: (sql: string) => Promise<unknown>,
): Promise<undefined> {
  // PgBouncer holds a query for two minutes while it has no server.
  const timer = setTimeout(() => wire.fail(refusal("NoBackend")), QUERY_LIMIT);
  await wire.during(ask("SELECT 1")).finally(() => clearTimeout(timer));
}

async function observe(
  dialect: Dialect,
  spec: SqlSpec,
  login: Login,
  scope: LookScope,
): Promise<Answer> {
  const { database, query, client } = spec;
  const endpoint = parseAddress(spec.address);
  const wanted = login.user || spec.tls || client;
  const tls = wanted ? await readEncryption(spec, endpoint.host, scope) : undefined;
  const { converse } = await dialect.load();
  const session = { ...login, database, query, client };
  const ask = (tls?: Encryption): Promise<Answer> =>
    withConnection(endpoint, scope, socket => converse({ ...session, socket, tls }));
  return ask(tls).catch((error: unknown) => {
    if (!(error instanceof RefusedOverTls) || tls?.required || client) throw error;
    // If that is refused as well, TLS was not the trouble.
    return ask().catch((again: LookError) => {
      throw again.reason === "TLSNeeded" ? error : again;
    });
  });
}

function sqlProblems(spec: SqlSpec): FieldError[] {
  const { query, cel } = spec;
  const anonymous = !spec.user && !spec.userFrom;
  return [
    ...loginProblems(spec),
    ...(["database", "passwordFrom", "query"] as const).flatMap(field =>
      problemIf(
        anonymous && spec[field] !== undefined,
        field,
        `needs a login; give a user, or remove the ${field}`,
      ),
    ),
    ...nulProblems("database", spec.database),
    ...nulProblems("query", query),
    ...problemIf(
      query !== undefined && !READS.test(query),
      "query",
      "must start with SELECT, WITH, VALUES, TABLE or SHOW",
    ),
    ...problemIf(
      cel !== undefined && query === undefined,
      "cel",
      "tests a query's rows; give a query",
    ),
    ...(cel === undefined ? [] : syntaxProblems("cel", () => compileCel(cel))),
  ];
}
