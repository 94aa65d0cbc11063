import { sqlTarget } from "../shared/database/sql";

export const postgres = sqlTarget({
  name: "postgres",
  description: "Waits until PostgreSQL listens or, with a user, answers a query.",
  load: () => import("./session"),
});
