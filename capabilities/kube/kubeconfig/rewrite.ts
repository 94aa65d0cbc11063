import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { decode } from "../../base/decode";
import { textAt } from "../../base/json";

/** kubectl holds its lock for one write, so one that stays longer was left by a crash. */
const LOCK_PATIENCE = 2_000;
const LOCK_RETRY = 50;

/** Edits a kubeconfig as it is now, under kubectl's lock. A crash leaves the old text or the new. */
export async function rewrite(file: string, edit: (text: string) => string): Promise<void> {
  // A rename would get past a file's being read-only.
  fs.accessSync(file, fs.constants.W_OK);
  const lock = `${file}.lock`;
  for (let waited = 0; ; waited += LOCK_RETRY) {
    try {
      fs.writeFileSync(lock, "", { flag: "wx" });
      break;
    } catch (error) {
      if (textAt(error, "code") !== "EEXIST" || waited >= LOCK_PATIENCE) throw error;
    }
    await sleep(LOCK_RETRY);
  }
  // Nothing is awaited from here on, so an exit of ours cannot leave the lock behind.
  try {
    replace(fs.realpathSync(file), edit(decode(fs.readFileSync(file))));
  } finally {
    fs.rmSync(lock);
  }
}

function replace(file: string, text: string): void {
  const { mode, uid, gid } = fs.statSync(file);
  const draft = `${file}.${randomUUID()}`;
  try {
    fs.writeFileSync(draft, text, { flag: "wx", mode: 0o600, flush: true });
    fs.chownSync(draft, uid, gid);
    fs.chmodSync(draft, mode);
    fs.renameSync(draft, file);
  } catch (error) {
    // A file that is mounted by itself, or is another user's, can only be written in place.
    if (!["EBUSY", "EPERM"].includes(textAt(error, "code") ?? "")) throw error;
    fs.writeFileSync(file, text);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}
