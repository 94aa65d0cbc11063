import { expect, it, vi } from "vitest";
import { NamespaceWatcher } from "../../../capabilities/targets/resource/namespace-watcher";

it("tells of a missing namespace whose read outlasts the look", async () => {
  let answer;
  const subscription = {
    hasRead: false,
    objects: new Map(),
    read: () => new Promise(resolve => (answer = resolve)),
    keepSynced() {},
    close() {},
  };
  const clock = { after: (_, expire) => setImmediate(expire), cancel: clearImmediate };
  const changed = vi.fn();
  const cluster = { clock, informers: { subscribe: () => subscription } };
  const watcher = new NamespaceWatcher(cluster as never, "shop", changed);
  await watcher.start(new AbortController().signal);
  expect(watcher.note).toBeUndefined();
  subscription.hasRead = true;
  answer();
  await expect.poll(() => changed.mock.calls).toHaveLength(1);
  expect(watcher.note).toBe("namespace shop does not exist");
});
