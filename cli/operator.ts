import { randomBytes } from "node:crypto";
import type { Command } from "commander";
import type { Settings } from "../pepr";

export function addOperatorCommand(program: Command): void {
  program
    .command("operator")
    .description("run the operator in the foreground against $KUBECONFIG")
    .option(
      "--trust-all-authors",
      "run without the webhook, for an API server that cannot reach loopback",
      false,
    )
    .option("--no-allow-loopback", "refuse probes of this host's own loopback addresses")
    .action(async (settings: Settings) => {
      configurePepr(settings);
      const { startOperator } = await import("../pepr");
      await startOperator(settings);
    });
}

/** Pepr reads these as it is imported. */
function configurePepr({ trustAllAuthors }: Settings): void {
  Object.assign(process.env, {
    PEPR_MODE: trustAllAuthors ? "" : "dev",
    PEPR_WATCH_MODE: String(trustAllAuthors),
    PEPR_API_PATH: randomBytes(16).toString("hex"),
    // By default it gives up, and exits, after 30 s without the API server.
    PEPR_RESYNC_FAILURE_MAX: String(Number.MAX_SAFE_INTEGER),
    PEPR_RESYNC_DELAY_SECONDS: "1",
    // By default it keeps a queue per name, and never frees one.
    PEPR_RECONCILE_STRATEGY: "kind",
  });
}
