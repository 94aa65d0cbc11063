import { clip } from "../../base/text";
import { met, pending, type Result } from "../../readiness/result";
import type { Reply } from "../http/call";
import { samplesOf, type Sample } from "./answer";
import type { PrometheusSpec } from "./schema";

type Range = Pick<PrometheusSpec, "min" | "max">;

const NO_DATA = pending(
  "NoData",
  "the query gives no data; check its metric and label names, and that there is traffic",
);

export function judge(spec: PrometheusSpec, reply: Reply): Result {
  const samples = samplesOf(spec, reply);
  if (!Array.isArray(samples)) return samples;
  if (samples.length === 0) return NO_DATA;
  const about = (sample: Sample): string =>
    `${valueText(spec, sample.value)}${seriesText(sample, samples, reply)}`;
  const share = ({ length }: Sample[]): string =>
    samples.length > 1 ? ` (${length} of ${samples.length} series)` : "";
  // One series that is out of range is bad news, even while another has no traffic.
  const outside = samples.filter(({ value }) => margin(spec, value) < 0);
  if (outside.length > 0) {
    const worst = worstOf(spec, outside);
    const bound =
      worst.value > (spec.max ?? Infinity) ? `above max ${spec.max}` : `below min ${spec.min}`;
    return {
      ...pending("OutOfRange", `${about(worst)} is ${bound}${share(outside)}`),
      alarm: true,
    };
  }
  const nans = samples.filter(({ value }) => Number.isNaN(value));
  if (nans[0]) {
    const why = "as 0 / 0 does when there is no traffic";
    return pending("NotANumber", `the query gives ${about(nans[0])}${share(nans)}, ${why}`);
  }
  const among = samples.length > 1 ? ` (the worst of ${samples.length} series)` : "";
  return met("InRange", `${about(worstOf(spec, samples))} is within ${rangeText(spec)}${among}`);
}

/** How far inside the range it is. Negative outside, and NaN for NaN. */
function margin({ min, max }: Range, value: number): number {
  return Math.min(
    min === undefined ? Infinity : value - min,
    max === undefined ? Infinity : max - value,
  );
}

function worstOf(range: Range, samples: Sample[]): Sample {
  return samples.reduce((a, b) => (margin(range, b.value) < margin(range, a.value) ? b : a));
}

function rangeText({ min, max }: Range): string {
  return Object.entries({ min, max })
    .flatMap(([name, bound]) => (bound === undefined ? [] : `${name} ${bound}`))
    .join(" and ");
}

/** Rounded, unless that would put it on a bound or across one. */
function valueText(range: Range, value: number): string {
  if (!Number.isFinite(value)) return value > 0 ? "+Inf" : value < 0 ? "-Inf" : "NaN";
  const short = Math.abs(value) < 1000 ? Number(value.toPrecision(4)) : Math.round(value);
  const sameSide = Math.sign(margin(range, short)) === Math.sign(margin(range, value));
  return String(sameSide ? short : value);
}

/** Of several series, only the labels that tell them apart. */
function seriesText({ labels }: Sample, all: Sample[], reply: Reply): string {
  const telling = Object.entries(labels)
    .slice(0, 64)
    .filter(([name, value]) => all.length === 1 || all.some(each => each.labels[name] !== value))
    .map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  return telling.length > 0 ? ` for {${clip(reply.redact(telling.join(", ")), 160)}}` : "";
}
