export const EXIT = { met: 0, notMet: 1, timedOut: 2, usage: 3, noVerdict: 3 } as const;
