import type { Times } from "./stopwatch";
import type { Ending } from "./verdict";
import type { Wait } from "./wait";

/** How all the waits stand at one time. */
export interface Moment {
  waits: Wait[];
  now: number;
  times?: Times;
}

export interface Display {
  show(moment: Moment): void;
  /** Resolves once the last of the output is written. `logs` go before the verdict. */
  close(moment: Moment, ending: Ending, logs: string[]): Promise<void>;
}
