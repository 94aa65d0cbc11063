// A real Prometheus on loopback.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, launch, tempDir } from "./processes";

export interface PrometheusOptions {
  /** Given to every series of the target, as service discovery would. */
  labels?: Record<string, string>;
  /** A scraped label outranks one of `labels`, and is not renamed to exported_NAME. */
  honorLabels?: boolean;
  /** As in a rule file, or in the spec of a PrometheusRule. */
  groups?: object[];
  /** It answers only to `LOGIN`. */
  basicAuth?: boolean;
}

export const LOGIN = { user: "reader", password: "open-sesame" };
/** Of that password, by bcrypt at its lowest cost. */
const HASH = "$2b$04$hG6DEC48jvqzo.PDTRow6uEB6lGSgutbz2cNix7fSyx5kX3KkGUJO";

export type Sample = { labels: Record<string, string>; value: number };
export type Alert = Record<"labels" | "annotations", Record<string, string>> & { state: string };

/** Scrapes `targets`, each a host:port, every second as the job `job`. It may not answer yet when this returns. */
export async function startPrometheus(
  job: string,
  targets: string | string[],
  { labels, honorLabels, groups = [], basicAuth }: PrometheusOptions = {},
) {
  const dir = tempDir();
  const address = `127.0.0.1:${await freePort()}`;
  const write = (name: string, content: object) => {
    writeFileSync(join(dir.path, name), JSON.stringify(content));
    return join(dir.path, name);
  };
  const static_configs = [{ targets: [targets].flat(), labels }];
  const daemon = launch(dir.path, "prometheus", {
    "config.file": write("prometheus.json", {
      global: { scrape_interval: "1s", evaluation_interval: "1s" },
      scrape_configs: [{ job_name: job, honor_labels: honorLabels, static_configs }],
      rule_files: [write("rules.json", { groups })],
    }),
    "storage.tsdb.path": join(dir.path, "data"),
    "web.listen-address": address,
    ...(basicAuth && {
      "web.config.file": write("web.json", { basic_auth_users: { [LOGIN.user]: HASH } }),
    }),
  });
  const headers = basicAuth && {
    authorization: `Basic ${btoa(`${LOGIN.user}:${LOGIN.password}`)}`,
  };
  async function get(path: string) {
    const { status, error, data } = await (
      await fetch(`http://${address}/api/v1/${path}`, { headers })
    ).json();
    if (status !== "success") throw new Error(`${path}: ${error}`);
    return data;
  }
  return {
    address,
    until: daemon.until,
    /** An instant query that gives a vector. */
    async query(query: string): Promise<Sample[]> {
      const { result } = await get(`query?${new URLSearchParams({ query })}`);
      return result.map(({ metric, value }: { metric: object; value: string[] }) => ({
        labels: metric,
        value: Number(value[1]),
      }));
    },
    /** Those that are pending or firing. */
    alerts: async (): Promise<Alert[]> => (await get("alerts")).alerts,
    stop: () => daemon.kill().then(dir.remove),
  };
}
