import { hasCode } from "../errors";
import { ONLY_METADATA, watch, type Link } from "../list-watch";
import type { Collection } from "../objects";

const SECONDS = 3;

/**
 * Whether events get through at all. A watch with no news looks like one whose events a gateway
 * drops, and with an old etcd it gets no bookmark either. So this opens one that must have news:
 * from version 0 the API server sends the objects that exist, and from version 1 a 410.
 */
export async function deliversEvents(
  link: Link,
  collection: Collection,
  hasObjects: boolean,
): Promise<boolean> {
  const heard = new AbortController();
  try {
    await watch(link, collection, {
      from: hasObjects ? "0" : "1",
      seconds: SECONDS,
      accept: ONLY_METADATA,
      signal: heard.signal,
      onEvent: ({ type }) => type !== "BOOKMARK" && heard.abort(),
    });
  } catch (error) {
    if (hasCode(error, 410)) return true;
    if (!heard.signal.aborted) throw error;
  }
  return heard.signal.aborted;
}
