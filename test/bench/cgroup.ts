import { existsSync, mkdirSync, readFileSync, rmdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

/** A child of our own cgroup, so that the caller's limits still hold. */
function makeCgroup(name: string, bytes: number): string {
  const own = readFileSync("/proc/self/cgroup", "utf8");
  const v1 = /^\d+:memory:(.*)$/m.exec(own)?.[1];
  const path = join("/sys/fs/cgroup", v1 ? `memory${v1}` : /^0::(.*)$/m.exec(own)[1], name);
  const [limit, swap, noSwap] = v1
    ? ["memory.limit_in_bytes", "memory.memsw.limit_in_bytes", bytes]
    : ["memory.max", "memory.swap.max", 0];
  mkdirSync(path);
  try {
    writeFileSync(join(path, limit), `${bytes}`);
    if (existsSync(join(path, swap))) writeFileSync(join(path, swap), `${noSwap}`);
  } catch (error) {
    rmdirSync(path);
    throw error;
  }
  return path;
}

/** A stand-in for `node` that starts under a memory limit, as a container does, if one can be set. */
export function confine(node: string, dir: string, mebibytes: number) {
  try {
    const cgroup = makeCgroup(basename(dir), mebibytes * 2 ** 20);
    const script = join(dir, "confined-node");
    const text = `#!/bin/sh -e\necho $$ >'${cgroup}/cgroup.procs'\nexec '${node}' "$@"\n`;
    writeFileSync(script, text, { mode: 0o755 });
    return { node: script, remove: () => rmdirSync(cgroup) };
  } catch (error) {
    console.log(`No cgroup, so the limit is only compared with the peak: ${error.message}`);
    return undefined;
  }
}
