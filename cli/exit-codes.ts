export const EXIT = { usage: 3 } as const;
