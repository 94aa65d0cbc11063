// A process of the pool: it plays each seed that it is sent. Its argument says what to trace.
import { simulate } from "./simulate";

const [trace] = process.argv.slice(2);
const tracing = trace
  ? { events: console.log, calls: trace === "calls" ? console.log : undefined }
  : {};

process.on("message", (seed: number) => {
  void simulate(seed, tracing).then(({ problems, features }) =>
    process.send({ problems, features: [...features] }),
  );
});
process.on("disconnect", () => process.exit());
process.send("ready");
