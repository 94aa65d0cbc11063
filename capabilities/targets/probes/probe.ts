import { Lane } from "../lane";
import { NotThere } from "../network/failures";
import type { PolledType } from "../target";
import { pending } from "../verdict";

/** Wide, because a probe that hangs costs only a socket. */
const lane = new Lane({ total: 2048, perNamespace: 256 });

/** Puts a type in the probes' lane, and makes "nothing is there" a plain Pending. */
export function probe<Spec, Seen>(type: PolledType<Spec, Seen>): PolledType<Spec, Seen | NotThere> {
  return {
    ...type,
    lane,
    observe: (spec, scope) =>
      type.observe(spec, scope).catch((error: unknown) => {
        if (error instanceof NotThere) return error;
        throw error;
      }),
    judge: (spec, seen) =>
      seen instanceof NotThere ? pending(seen.reason, seen.message) : type.judge(spec, seen),
  };
}
