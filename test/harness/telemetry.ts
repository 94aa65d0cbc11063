import { eventually } from "./eventually";
import type { OperatorLog } from "./operator";

/** Reads /metrics, /livez or /readyz from an operator, at the port that it logged. */
export async function scrape(operator: OperatorLog, path: string) {
  const { port } = await eventually(
    () => operator.logs().find(line => line.msg === "serving health and metrics") ?? null,
  );
  const response = await fetch(`http://127.0.0.1:${port}${path}`);
  return { status: response.status, text: await response.text() };
}

/** The value of one series, written as in the exposition format. */
export async function metric(operator: OperatorLog, series: string): Promise<number> {
  const lines = (await scrape(operator, "/metrics")).text.split("\n");
  return Number(lines.find(line => line.startsWith(`${series} `))?.slice(series.length));
}
