import { join } from "node:path";
import { ROOT, run } from "./processes";

export default async function setup(): Promise<void> {
  const tools = await run(join(ROOT, "test/harness/tools.sh"), ["kubernetes"], { timeout: 0 });
  if (tools.code !== 0) throw new Error(tools.stderr);
}
