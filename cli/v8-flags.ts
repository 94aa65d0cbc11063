/**
 * undici parses HTTP in WebAssembly, which V8 soon compiles a second time, optimised. That takes
 * more CPU than a whole short wait and 35 MiB, and the process cannot exit until it is done.
 *
 * Call this late: once a flag has changed, Node.js has to compile its own modules from source.
 */
export function keepParserUnoptimised(): void {
  process
    .getBuiltinModule("node:v8")
    .setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up");
}

/** For the operator. By default the heap may grow to four times what is live before it is collected. */
export function keepHeapSmall(): void {
  process.getBuiltinModule("node:v8").setFlagsFromString("--heap-growing-percent=20");
}
