// No flag is ignored. Each command says what its flags need, and one that lacks it is refused.
import { flagOf } from "./for/flags";

/** Why a flag would have no effect on this line, if it would have none. */
export type Objection = string | false;

/** With an entry for every flag, so that a new one does not compile until it has been thought of. */
export type Objections<Flags> = Record<keyof Flags, Objection>;

export function refuseUnused<Flags extends object>(
  flags: Flags,
  objections: Objections<NoInfer<Flags>>,
): void {
  for (const [field, objection] of Object.entries(objections)) {
    if (objection && flags[field as keyof Flags] !== undefined)
      throw new Error(`${flagOf(field)} ${objection}`);
  }
}
