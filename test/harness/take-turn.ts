// Runs before a test file is loaded. The turn lasts as long as the call, so a crash gives it up too.
import { once } from "node:events";
import { get } from "node:http";
import { afterAll, inject } from "vitest";

// Not fetch, which gives up after five minutes.
const turn = get(`${inject("sharedServices")}/turn`, { agent: false });
await once(turn, "response");
afterAll(() => void turn.destroy());
