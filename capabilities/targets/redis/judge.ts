import { quote } from "../../base/text";
import { met, pending, type Result } from "../../readiness/result";
import { judgeCel, numberOrText } from "../shared/database/judge";
import { refusal, type Cause } from "../shared/database/refusal";
import type { RedisSpec } from "./schema";

export interface Report {
  /** The fields of INFO, and of CLUSTER INFO in a cluster. */
  info: Record<string, string | number>;
  hasKey: boolean;
  /** Set for a Sentinel, which holds no data: the masters that it watches. */
  masters?: { up: boolean }[];
}

export function parseInfo(text: string): Report["info"] {
  return Object.fromEntries(
    [...text.matchAll(/^([\w.-]{1,128}):(.*)$/gm)].map(([, name = "", value = ""]) => [
      name,
      numberOrText(value),
    ]),
  );
}

export function judge({ key, cel }: RedisSpec, { info, hasKey, masters }: Report): Result {
  const cause = outage(info);
  if (cause) return pending(cause, refusal(cause).message);
  const lost = masters && lostMasters(masters);
  if (lost) return pending("MasterDown", lost);
  if (key !== undefined && !hasKey)
    return pending("KeyNotFound", `key ${quote(key)} does not exist`);
  if (cel !== undefined) return judgeCel(cel, info);
  if (masters) return met("Serving", "the Sentinel reaches every master that it watches");
  return met("Serving", key === undefined ? "serves data" : `key ${quote(key)} exists`);
}

function lostMasters(masters: { up: boolean }[]): string | undefined {
  if (masters.length === 0) return "the Sentinel watches no master";
  const lost = masters.filter(({ up }) => !up).length;
  if (lost === 0) return undefined;
  return `the Sentinel has ${lost} of ${masters.length} masters down, out of reach or failing over`;
}

/** By default a replica without its master answers PING, and serves stale data or none. */
function outage(info: Report["info"]): Cause | undefined {
  if (info.loading === 1) return "Loading";
  if ((info.master_link_status ?? "up") !== "up") return "MasterDown";
  return (info.cluster_state ?? "ok") === "ok" ? undefined : "ClusterDown";
}
