// Reads a reply of Prometheus's HTTP API, which Thanos, Mimir and VictoriaMetrics also serve.
import { at, isRecord, listAt, parseJson, textAt } from "../../base/json";
import { clip } from "../../base/text";
import { pending, type Result } from "../../readiness/result";
import { statusText, type Reply } from "../http/call";
import type { PrometheusSpec } from "./schema";

export interface Sample {
  labels: Record<string, unknown>;
  value: number;
}

/** Values are text, since JSON has no NaN or infinity. */
const FINITE = /^[-+]?\d+(\.\d+)?(e[-+]?\d+)?$/i;
const SPECIAL = new Map([
  ["NaN", NaN],
  ["+Inf", Infinity],
  ["Inf", Infinity],
  ["-Inf", -Infinity],
]);

/**
 * Remarks on a query that leave its result whole. Older servers have no `infos`, and list those
 * among the warnings. Most other PromQL warnings mean that series were left out.
 */
const HARMLESS = /^PromQL (info:|warning: (this native histogram metric is not a|ratio value))/;

const NEEDS_CREDENTIALS = "check the credentials, and the tenant header if the server needs one";
const HINTS: Record<number, string> = {
  401: NEEDS_CREDENTIALS,
  403: NEEDS_CREDENTIALS,
  404: "check the path in url, which is all that comes before /api/v1/query",
};

const NOT_NUMBERS = {
  matrix: "a range of samples; wrap it in a function such as rate or max_over_time",
  string: "text",
  histogram: "a histogram; wrap it in a function such as histogram_quantile",
};

/** The samples of a whole answer, or else why there are none to judge. */
export function samplesOf(spec: PrometheusSpec, reply: Reply): Sample[] | Result {
  const json = parseJson(new TextDecoder().decode(reply.body));
  const quoted = (text: string): string => clip(reply.redact(text), 400);
  const error =
    at(json, "status") === "error" && textAt(json, "errorType") && textAt(json, "error");
  const answered = statusText(spec, reply);
  if (error) {
    return reply.status === 400
      ? pending("BadQuery", `the query is refused: ${quoted(error)}`)
      : pending("QueryFailed", `the query failed with ${answered}: ${quoted(error)}`);
  }
  if (reply.status !== 200)
    return pending("WrongStatus", [answered, HINTS[reply.status]].filter(Boolean).join("; "));
  const samples = at(json, "status") === "success" ? read(at(json, "data")) : undefined;
  if (!samples) {
    const why = "but not from Prometheus's query API; it may be a login page, or url may be wrong";
    return pending("NotPrometheus", `${answered}, ${why}`);
  }
  return doubtOf(json, quoted) ?? samples;
}

/** A store that did not answer is a warning in Prometheus and Thanos, and `isPartial` in VictoriaMetrics. */
function doubtOf(json: unknown, quoted: (text: string) => string): Result | undefined {
  const warnings = listAt(json, "warnings")
    .map(each => (typeof each === "string" ? each : JSON.stringify(each)))
    .filter(each => !HARMLESS.test(each))
    .sort();
  const ofStorage = warnings.find(each => !each.startsWith("PromQL warning:"));
  if (ofStorage !== undefined)
    return pending("PartialData", `the data may be partial: ${quoted(ofStorage)}`);
  if (at(json, "isPartial") === true)
    return pending("PartialData", "the data is partial: some storage did not answer");
  const [ofQuery] = warnings;
  return ofQuery
    ? pending("QueryWarning", `the result is in doubt: ${quoted(ofQuery)}`)
    : undefined;
}

/** Undefined if it has no form that the API knows. */
function read(data: unknown): Sample[] | Result | undefined {
  const type = at(data, "resultType");
  if (type === "matrix" || type === "string") return notNumbers(type);
  // Go writes an empty list as null.
  const result = at(data, "result") ?? [];
  if (!Array.isArray(result) || (type !== "scalar" && type !== "vector")) return undefined;
  const series: unknown[] = type === "scalar" ? [{ value: result }] : result;
  if (series.some(each => at(each, "histogram"))) return notNumbers("histogram");
  const samples = series.map(sampleOf);
  return samples.every(each => each !== undefined) ? samples : undefined;
}

function sampleOf(series: unknown): Sample | undefined {
  const [, text] = listAt(series, "value");
  if (typeof text !== "string") return undefined;
  const value = FINITE.test(text) ? Number(text) : SPECIAL.get(text);
  const labels = at(series, "metric");
  return value === undefined ? undefined : { labels: isRecord(labels) ? labels : {}, value };
}

function notNumbers(what: keyof typeof NOT_NUMBERS): Result {
  return pending("BadQuery", `the query must give numbers, but gives ${NOT_NUMBERS[what]}`);
}
