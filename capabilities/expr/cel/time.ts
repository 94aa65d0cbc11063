// Timestamps and durations as the API server has them. The library counts in milliseconds, rolls
// February 30 over, and finds a date's parts through the time zone of this machine.
import { celEnv, celFunc, celMethod, CelScalar, isCelError } from "@bufbuild/cel";
import { current } from "./evaluation";

const { INT, STRING } = CelScalar;
const { funcs } = celEnv();
const [TIMESTAMP, DURATION] = ["timestamp", "duration"].map(
  name => [...funcs.find(name)!][0]!.result,
) as [typeof CelScalar.DYN, typeof CelScalar.DYN];

const DAY = 86_400_000;

function partsOf(value: unknown): { seconds: bigint; nanos: number } {
  return (value as { message: { seconds: bigint; nanos: number } }).message;
}

function nanosOf(value: unknown): bigint {
  const { seconds, nanos } = partsOf(value);
  return seconds * 1_000_000_000n + BigInt(nanos);
}

function parsed(type: string, text: string): never {
  const value = funcs.find(type)!.call(0, undefined, [text]);
  if (isCelError(value)) throw value;
  return value as never;
}

function toTimestamp(text: string): never {
  const [, clock, zone] = /^(.{19})(?:\.\d+)?(Z|[+-]\d\d:\d\d)$/.exec(text) ?? [];
  if (!clock || new Date(`${clock}Z`).toJSON()?.slice(0, 19) !== clock) {
    throw new Error("the text is not a time like 2024-05-01T10:00:00Z");
  }
  if (zone !== "Z") current().offset = true;
  return parsed("timestamp", text);
}

function timestampText(value: unknown): string {
  // Go would print the offset that it was written with, which the library has dropped.
  if (current().offset) throw new Error("a time with an offset has no text: compare timestamps");
  const { seconds, nanos } = partsOf(value);
  const fraction = `.${String(nanos).padStart(9, "0")}`.replace(/\.?0*$/, "");
  return `${new Date(Number(seconds) * 1000).toISOString().slice(0, 19)}${fraction}Z`;
}

function durationText(value: unknown): string {
  const { seconds, nanos } = partsOf(value);
  const length = Number(seconds) + nanos / 1e9;
  const text = String(length);
  return `${text.includes("e") ? length.toFixed(9).replace(/0+$/, "") : text}s`;
}

/** Milliseconds ahead of UTC. */
function offsetOf(zone: string, time: number): number {
  const text = /^[+-]?\d\d:\d\d$/.test(zone) ? zone : namedOffset(zone, time);
  const [hours = 0, minutes = 0, seconds = 0] = (text.match(/\d\d/g) ?? []).map(Number);
  if (hours > 23 || minutes > 59) throw new Error("the time zone's offset is out of range");
  return (text.includes("-") ? -1000 : 1000) * (hours * 3600 + minutes * 60 + seconds);
}

function namedOffset(timeZone: string, time: number): string {
  const format = new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  const known = format.resolvedOptions().timeZone;
  // Intl also takes any case, and names like PST that the tz database lacks.
  const alias = timeZone.includes("/") && known.toLowerCase() !== timeZone.toLowerCase();
  if (!/^[A-Z]/.test(timeZone) || !(known === timeZone || alias || timeZone === "GMT")) {
    throw new Error("the time zone is not known: use a name like Europe/Berlin");
  }
  return format.formatToParts(time).find(({ type }) => type === "timeZoneName")!.value;
}

const GETTERS: Record<string, (date: Date) => number> = {
  getFullYear: date => date.getUTCFullYear(),
  getMonth: date => date.getUTCMonth(),
  getDate: date => date.getUTCDate(),
  getDayOfMonth: date => date.getUTCDate() - 1,
  getDayOfWeek: date => date.getUTCDay(),
  getDayOfYear: date => (date.getTime() - new Date(date).setUTCMonth(0, 1)) / DAY,
  getHours: date => date.getUTCHours(),
  getMinutes: date => date.getUTCMinutes(),
  getSeconds: date => date.getUTCSeconds(),
  getMilliseconds: date => date.getUTCMilliseconds(),
};

const getters = Object.entries(GETTERS).flatMap(([name, get]) => {
  function inZone(this: unknown, zone = "00:00"): bigint {
    const { seconds, nanos } = partsOf(this);
    const time = Number(seconds) * 1000 + Math.floor(nanos / 1e6);
    return BigInt(get(new Date(time + offsetOf(zone, time))));
  }
  return [
    celMethod(name, TIMESTAMP, [], INT, inZone),
    celMethod(name, TIMESTAMP, [STRING], INT, inZone),
  ];
});

export const time = [
  ...getters,
  celFunc("timestamp", [STRING], TIMESTAMP, toTimestamp),
  celFunc("timestamp", [INT], TIMESTAMP, seconds =>
    toTimestamp(new Date(Number(seconds) * 1000).toISOString()),
  ),
  celFunc("duration", [STRING], DURATION, text => {
    if (!/\d/.test(text)) throw new Error("the text is not a duration like 1h30m");
    return parsed("duration", text);
  }),
  celFunc("duration", [INT], DURATION, () => {
    throw new Error('a duration needs a unit: write duration(string(n) + "s")');
  }),
  celFunc("string", [TIMESTAMP], STRING, timestampText),
  celFunc("string", [DURATION], STRING, durationText),
  celFunc("int", [DURATION], INT, nanosOf),
  celMethod("getMilliseconds", DURATION, [], INT, function () {
    return nanosOf(this) / 1_000_000n;
  }),
];
