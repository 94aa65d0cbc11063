import { systemClock } from "../base/clock";
import { formatDuration } from "../expr/duration";
import type { KubeClient } from "./client";
import { withTimeout } from "./timeout";

/** A wait that looks only once still needs its credentials. */
const LEAST = 5_000;
/** Longer than a plugin is given anyway, and short enough for a timer. */
const MOST = 3_600_000;

export class SignInTimeout extends Error {}

/** Gets the credentials before a wait begins. A plugin that hangs gets no longer than that wait. */
export async function signIn(client: KubeClient, timeout = MOST): Promise<void> {
  const limit = Math.min(Math.max(timeout, LEAST), MOST);
  const why = `the kubeconfig's credential plugin or provider did not answer in ${formatDuration(limit)}`;
  const reason = (): Error => new SignInTimeout(why);
  await withTimeout(() => client.endpoint(), limit, { clock: systemClock, reason });
}
