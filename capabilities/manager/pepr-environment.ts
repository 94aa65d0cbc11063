import { randomBytes } from "node:crypto";
import type { Settings } from "./role";

/** Pepr's documented settings. It reads them as it is imported, so this must not import it. */
export function configurePepr({
  role,
  trustAllAuthors,
  logLevel,
}: Pick<Settings, "role" | "trustAllAuthors"> & { logLevel: string }): void {
  const watchOnly = role === "watcher" || (role === "all" && trustAllAuthors);
  Object.assign(process.env, {
    LOG_LEVEL: logLevel,
    PEPR_MODE: role === "all" && !watchOnly ? "dev" : "",
    PEPR_WATCH_MODE: String(watchOnly),
    // Whoever can call the webhook can ask about any user's rights, so its path is a secret.
    PEPR_API_PATH: randomBytes(16).toString("hex"),
    // By default it gives up, and exits, after 30 s without the API server.
    PEPR_RESYNC_FAILURE_MAX: String(Number.MAX_SAFE_INTEGER),
    PEPR_RESYNC_DELAY_SECONDS: "1",
    // Its relists are costly, and the reflector finds what they would.
    PEPR_RELIST_INTERVAL_SECONDS: "86400",
    PEPR_LAST_SEEN_LIMIT_SECONDS: "3600",
    // By default it keeps a queue per name, and never frees one.
    PEPR_RECONCILE_STRATEGY: "kind",
  });
}
