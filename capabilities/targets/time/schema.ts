import * as z from "zod";
import { quote } from "../../base/text";
import { problemIf } from "../shared/fields";
import type { FieldError } from "../target";
import { DAYS, isTimeZone, minutesOf } from "./window";

const RFC_3339 = /^(\d{4}-\d\d-\d\d)T([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/i;

export const timeSchema = z
  .object({
    after: z.string().max(64).optional().describe("An RFC 3339 time, like 2030-01-31T09:00:00Z."),
    from: z.string().max(5).optional().describe('When a daily window opens, like "09:00".'),
    until: z
      .string()
      .max(5)
      .optional()
      .describe('When it closes, like "17:00" or "24:00". Before from, it crosses midnight.'),
    days: z
      .array(z.enum(DAYS))
      .min(1)
      .max(7)
      .optional()
      .describe("The days on which it opens. Default: all."),
    timeZone: z
      .string()
      .max(64)
      .optional()
      .describe("Of the window, like Europe/Berlin. Default: UTC."),
  })
  .describe("Waits until a time has passed, or for a window of the day.");

export type TimeSpec = z.infer<typeof timeSchema>;

export function timeProblems(spec: TimeSpec): FieldError[] {
  const { after, from, until, timeZone } = spec;
  if (after !== undefined) return afterProblems(after, spec);
  if (from === undefined || until === undefined)
    return [{ field: "", message: "set after, or both from and until" }];
  const form = 'must be hours and minutes, like "09:00"';
  return [
    ...problemIf(!(minutesOf(from) < minutesOf("24:00")), "from", form),
    ...problemIf(Number.isNaN(minutesOf(until)), "until", form),
    ...problemIf(
      minutesOf(from) === minutesOf(until),
      "until",
      'is the same as from; a whole day is "00:00" until "24:00"',
    ),
    ...problemIf(
      timeZone !== undefined && !isTimeZone(timeZone),
      "timeZone",
      `${quote(timeZone ?? "")} is not a time zone; use a name like Europe/Berlin`,
    ),
  ];
}

function afterProblems(after: string, spec: TimeSpec): FieldError[] {
  const date = RFC_3339.exec(after)?.[1] ?? "";
  // Date.parse takes the 31st of any month.
  const real =
    !Number.isNaN(Date.parse(after) + Date.parse(date)) &&
    new Date(date).toISOString().startsWith(date);
  return [
    ...problemIf(
      !real,
      "after",
      "must be a date and a time with a zone, like 2030-01-31T09:00:00Z or 2030-01-31T09:00:00+01:00",
    ),
    ...(["from", "until", "days", "timeZone"] as const).flatMap(field =>
      problemIf(
        spec[field] !== undefined,
        field,
        "does not go with after; remove it, or use a second target",
      ),
    ),
  ];
}
