import { NotThere } from "../network/failures";

/** A server's own error text can quote rows, so status gets its code and these words. */
const WORDS = {
  StartingUp: "the server is starting up, recovering or shutting down",
  Loading: "the server is loading its data",
  MasterDown: "the replica has lost its master",
  NoBackend: "the listener answers, but no database behind it does",
  NodeNotReady: "the node is outside its cluster's primary component, or is still joining it",
  ClusterDown: "the cluster is down",
  WrongNode: "another node of the cluster holds the key",
  Busy: "the server is busy with a script",
  TooManyConnections: "the server has no free connection",
  HostRefused: "the server does not allow this host, or has blocked it",
  LoginRefused: "the server refused the login; check the user and password",
  PasswordNeeded: "the server wants a password",
  PasswordExpired: "the user's password has expired",
  TLSNeeded: "the server wants TLS; remove tls: false or sslmode=disable",
  DatabaseNotFound: "the database does not exist",
  TableNotFound: "a table or schema in the query does not exist",
  ColumnNotFound: "a column in the query does not exist",
  FunctionNotFound: "a function or operator in the query does not exist",
  PermissionDenied: "the user lacks a privilege, or the database or table does not exist yet",
  BadQuery: "the query has a syntax error, or more than one statement",
  NotReadOnly: "the query tries to write, and runs in a read-only transaction",
  QueryTimedOut: "the query was stopped at its time limit",
  ServerError: "the server answered with an error",
};

export type Cause = keyof typeof WORDS;

/** pg_hba.conf may have only a hostnossl line for us. As libpq does, we then ask in plain text. */
export class RefusedOverTls extends NotThere {}

export function refusal(cause: Cause, code?: string): NotThere {
  return new NotThere(cause, `${WORDS[cause]}${code ? ` (${code})` : ""}`);
}
