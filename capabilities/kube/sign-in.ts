import { formatDuration } from "../expr/duration";
import type { KubeClient } from "./client";

/** A wait that looks only once still needs its credentials. */
const LEAST = 5_000;
/** Longer than a plugin is given anyway, and short enough for a timer. */
const MOST = 3_600_000;

export class SignInTimeout extends Error {}

/** Gets the credentials before a wait begins. A plugin that hangs gets no longer than that wait. */
export async function signIn(client: KubeClient, timeout = MOST): Promise<void> {
  const limit = Math.min(Math.max(timeout, LEAST), MOST);
  const why = `the kubeconfig's credential plugin or provider did not answer in ${formatDuration(limit)}`;
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise((_, reject) => {
    timer = setTimeout(() => reject(new SignInTimeout(why)), limit);
  });
  await Promise.race([client.endpoint(), late]).finally(() => clearTimeout(timer));
}
