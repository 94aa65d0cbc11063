import { getHeapStatistics } from "node:v8";
import type { MemoryPool } from "../kube/tenant";
import type { Settings } from "./role";

/** Node.js, the operator's code, and room for replies that are being read. */
const OWN_USE = 192 * 2 ** 20;
/** The rest is for garbage that has yet to be collected. */
const LIVE_PART = 0.8;
const NAMESPACE_PART = 1 / 3;

/** What requests may hold: by default, what the container's limit and Node.js's heap limit leave. */
export function memoryLimits(
  { cacheMemory, namespaceMemory }: Pick<Settings, "cacheMemory" | "namespaceMemory">,
  // Without a limit, Node.js reports 0 or a number beyond any machine.
  container = process.constrainedMemory() || Infinity,
  heap = getHeapStatistics().heap_size_limit,
): MemoryPool {
  const room = Math.min(container - OWN_USE, heap - OWN_USE / 2) * LIVE_PART;
  const total = cacheMemory ?? Math.max(room, 16 * 2 ** 20);
  return { total, perTenant: namespaceMemory ?? total * NAMESPACE_PART, held: 0 };
}
