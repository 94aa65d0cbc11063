export const EXIT = { met: 0, notMet: 1, usage: 3 } as const;
