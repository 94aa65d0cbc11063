import { createHash } from "node:crypto";
import { pickBy } from "ramda";
import { isRecord } from "../base/json";
import { DEFAULTS, type Spec } from "./spec";

const OUTSIDE_THE_RUN = ["cancel", "ttlSecondsAfterFinished", "rerun", "override"];

/** Defaults are left out, so that a release which adds one does not restart stored requests. */
export function specHash(spec: Spec): string {
  const defaults: Record<string, unknown> = DEFAULTS;
  const defining = pickBy(
    (value, key) => !OUTSIDE_THE_RUN.includes(key) && value !== defaults[key],
    spec,
  );
  const digest = createHash("sha256").update(JSON.stringify(defining, sortKeys)).digest();
  return digest.toString("hex", 0, 16);
}

function sortKeys(_: string, value: unknown): unknown {
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}
