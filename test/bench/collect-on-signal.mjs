// Loaded into the operator, so that its heap can be read without the garbage in it.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

process.on("SIGUSR2", () => {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")();
  console.log('{"msg":"collected"}');
});
