import { ApiError } from "../errors";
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
  let opened = false;
  const options = {
    from: hasObjects ? "0" : "1",
    seconds: SECONDS,
    accept: ONLY_METADATA,
    // With them, version 0 asks for a streamed list, which a server with an old etcd refuses.
    bookmarks: false,
    signal: heard.signal,
    onOpen: (): void => void (opened = true),
    onEvent: (): void => heard.abort(),
  };
  try {
    await watch(link, collection, options);
  } catch (error) {
    if (opened && error instanceof ApiError) return true;
    if (!heard.signal.aborted) throw error;
  }
  return heard.signal.aborted;
}
