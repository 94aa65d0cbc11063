import type { Plan } from "../api/plan";
import type { Phase } from "../api/status";
import type { State } from "../targets/verdict";

/** `Unseen`: this process has not looked yet. `Error`: it could not. */
export type Reading = State | "Unseen" | "Error";

/** Where a run stands. Times are epoch milliseconds. */
export interface Standing {
  phase: Phase;
  startTime: number;
  deadline: number;
  completionTime?: number;
}

export interface Evidence {
  readings: Reading[];
  /** The targets were seen to be met together, not just each at some time. */
  confirmed: boolean;
  /** The deadline has passed and the last look is over. */
  expired: boolean;
  now: number;
}

type Rules = Pick<Plan, "require" | "timeout">;

export function begin({ timeout }: Pick<Plan, "timeout">, now: number): Standing {
  return { phase: "Waiting", startTime: now, deadline: now + timeout };
}

export function combine({ require }: Pick<Plan, "require">, readings: Reading[]): State {
  const all = (state: State): boolean => readings.every(reading => reading === state);
  if (require === "Any") {
    if (readings.includes("Met")) return "Met";
    return all("Failed") ? "Failed" : "Pending";
  }
  if (readings.includes("Failed")) return "Failed";
  return all("Met") ? "Met" : "Pending";
}

/** The one place where a phase changes on evidence. Pure. */
export function decide(standing: Standing, evidence: Evidence, rules: Rules): Standing {
  if (standing.phase !== "Waiting") return standing;
  const outcome = combine(rules, evidence.readings);
  const end = (phase: Phase): Standing => ({ ...standing, phase, completionTime: evidence.now });
  if (outcome === "Met" && evidence.confirmed) return end("Succeeded");
  if (outcome === "Failed") return end("Failed");
  return evidence.expired ? end("TimedOut") : standing;
}
