import { Log } from "pepr";
import type { Logger } from "pino";
import { errorText } from "../base/text";

const level = process.env.LOG_LEVEL ?? "info";

// Pepr logs six lines per admission at info, which only trace shows. At debug it logs whole objects,
// with any credential in a spec or in a pod's variables, so no level shows that.
Log.level = level === "trace" ? "info" : "warn";

export const log: Logger = Log.child({}, { level });

export function exitOn(error: unknown): never {
  log.fatal({ error: errorText(error) }, "cannot go on");
  process.exit(1);
}
