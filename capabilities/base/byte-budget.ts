/** Of the total, the part that is kept for tenants that hold little, and what counts as little. */
const RESERVE = 0.1;
const LITTLE = 2 ** 20;

export interface ByteLimits {
  total: number;
  perTenant: number;
}

/** Why some bytes do not fit. */
export interface Shortage {
  limit: keyof ByteLimits;
  /** The value of that limit. */
  bytes: number;
}

/** What one tenant holds in memory. */
export interface ByteAccount {
  readonly held: number;
  /** The share that is in use of its own limit or of the total, whichever is greater. */
  fullness(): number;
  /** Charges `bytes` if they fit. Otherwise it charges nothing, and says why. */
  take(bytes: number): Shortage | undefined;
  /** Charges what cannot be refused. */
  force(bytes: number): void;
  release(bytes: number): void;
}

/** Shares memory between tenants. */
export class ByteBudget {
  readonly limits: ByteLimits;
  #held = 0;

  constructor(limits: ByteLimits = { total: Infinity, perTenant: Infinity }) {
    this.limits = limits;
  }

  get held(): number {
    return this.#held;
  }

  account(onRefused?: () => void): ByteAccount {
    const charge = (bytes: number): void => {
      // What is forced on one tenant beyond its limit must not leave the others without room.
      const counted = (): number => Math.min(account.held, this.limits.perTenant);
      this.#held -= counted();
      account.held += bytes;
      this.#held += counted();
    };
    const account = {
      held: 0,
      fullness: (): number =>
        Math.max(account.held / this.limits.perTenant, this.#held / this.limits.total),
      force: charge,
      release: (bytes: number): void => charge(-bytes),
      take: (bytes: number): Shortage | undefined => {
        const shortage = bytes > 0 ? this.#shortage(account.held, bytes) : undefined;
        if (shortage) onRefused?.();
        else charge(bytes);
        return shortage;
      },
    };
    return account;
  }

  #shortage(held: number, more: number): Shortage | undefined {
    const { total, perTenant } = this.limits;
    if (held + more > perTenant) return { limit: "perTenant", bytes: perTenant };
    // Several tenants that each fill their share must not shut the small ones out.
    const open = held + more <= LITTLE ? total : total * (1 - RESERVE);
    return this.#held + more > open ? { limit: "total", bytes: total } : undefined;
  }
}
