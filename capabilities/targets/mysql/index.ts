import { sqlTarget } from "../shared/database/sql";
import { problemIf } from "../shared/fields";

export const mysql = sqlTarget({
  name: "mysql",
  description: "Waits until MySQL or MariaDB listens or, with a user, answers a query.",
  // Inside quotes too: where a string ends depends on the server's sql_mode.
  queryProblems: query => [
    ...problemIf(
      /outfile|dumpfile/i.test(query),
      "query",
      "must not hold OUTFILE or DUMPFILE, which write files even in a read-only transaction",
    ),
    ...problemIf(
      /\/\*(\+|M?!)/i.test(query),
      "query",
      "must not hold a /*+ or /*! comment, which can lift the time limit",
    ),
  ],
  load: () => import("./session"),
});
