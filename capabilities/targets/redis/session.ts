import type { Socket } from "node:net";
// The package's client takes no socket, so it could obey neither the address rule nor a size limit.
import { Decoder } from "@redis/client/dist/lib/RESP/decoder.js";
import { splitEvery } from "ramda";
import type { LookError } from "../../kube/errors";
import type { Login } from "../shared/database/login";
import { refusal, type Cause } from "../shared/database/refusal";
import { badReply, Wire, type Protocol } from "../shared/database/wire";
import { NotThere } from "../shared/network/failures";
import { parseInfo, type Report } from "./judge";
import type { RedisSpec } from "./schema";

const NAME = "Redis";
const LONGEST_LINE = 4096;

/** By the first word of an error. */
const CAUSES = new Map<string, Cause>([
  ["ASK", "WrongNode"],
  ["BUSY", "Busy"],
  ["CLUSTERDOWN", "ClusterDown"],
  ["DENIED", "HostRefused"],
  ["ERR", "ServerError"],
  ["LOADING", "Loading"],
  ["MASTERDOWN", "MasterDown"],
  ["MISCONF", "ServerError"],
  ["MOVED", "WrongNode"],
  ["NOAUTH", "PasswordNeeded"],
  ["WRONGPASS", "LoginRefused"],
]);

/** The decoder allocates for a list's declared length. Our only list is SENTINEL MASTER's 40 texts. */
const LONGEST_LIST = 128;

const PROTOCOL: Protocol = { name: NAME, sizeOf: bytes => sizeOf(bytes, "+-:$*") };

function sizeOf(bytes: Buffer, types: string): number | undefined {
  const type = bytes.toString("latin1", 0, 1);
  const end = bytes.subarray(0, LONGEST_LINE).indexOf("\r\n");
  if (!types.includes(type) || (end < 0 && bytes.length >= LONGEST_LINE)) throw badReply(NAME);
  if (end < 0) return undefined;
  if (!"$*".includes(type)) return end + 2;
  const length = bytes.toString("latin1", 1, end);
  if (!/^\d+$/.test(length)) throw badReply(NAME);
  return type === "$" ? end + 2 + Number(length) + 2 : listEnd(bytes, end + 2, Number(length));
}

function listEnd(bytes: Buffer, start: number, length: number): number | undefined {
  if (length > LONGEST_LIST) throw badReply(NAME);
  let end = start;
  for (let item = 0; item < length; item++) {
    const size = sizeOf(bytes.subarray(end), "$");
    if (size === undefined) return undefined;
    end += size;
  }
  return end;
}

type Send = (command: string, ...args: string[]) => Promise<unknown>;

export async function converse(
  socket: Socket,
  { database, key }: RedisSpec,
  { user, password }: Login,
): Promise<Report> {
  const send = sender(new Wire(socket, PROTOCOL));
  if (user ?? password) await send("AUTH", ...(user ? [user] : []), password ?? "");
  if ((await send("PING")) !== "PONG") throw badReply(NAME);
  if (database) await send("SELECT", String(database));
  const info = parseInfo(String(await send("INFO")));
  if (Object.keys(info).length === 0) throw badReply(NAME);
  const cluster =
    info.cluster_enabled === 1 ? parseInfo(String(await send("CLUSTER", "INFO"))) : {};
  const hasKey = key !== undefined && (await send("EXISTS", key)) === 1;
  return { info: { ...info, ...cluster }, hasKey, masters: await mastersOf(info, send) };
}

/** INFO calls a master "ok" until it has been silent for 30 s. Its flags tell at once. */
async function mastersOf(info: Report["info"], send: Send): Promise<Report["masters"]> {
  if (info.sentinel_masters === undefined) return undefined;
  const masters = [];
  for (const [field, value] of Object.entries(info)) {
    const name = /^master\d+$/.test(field) && /^name=(.*),status=/.exec(String(value))?.[1];
    if (!name) continue;
    const reply = await send("SENTINEL", "MASTER", name);
    if (!Array.isArray(reply)) throw badReply(NAME);
    const flags = splitEvery(2, reply).find(([key]) => key === "flags")?.[1] as unknown;
    masters.push({ up: flags === "master" });
  }
  return masters;
}

/** One command at a time. */
function sender(wire: Wire): Send {
  let awaited: { command: string; resolve(reply: unknown): void } | undefined;
  const decoder = new Decoder({
    onReply: (reply: unknown) => awaited?.resolve(reply),
    onErrorReply: ({ message }) => wire.fail(worded(awaited?.command ?? "", message)),
    onPush: () => wire.fail(badReply(NAME)),
    getTypeMapping: () => ({}),
  });
  wire.on("data", (message: Buffer) => decoder.write(message));
  return (command, ...args) =>
    wire.during(
      new Promise(resolve => {
        awaited = { command, resolve };
        const parts = [command, ...args].map(part => `$${Buffer.byteLength(part)}\r\n${part}\r\n`);
        wire.write(`*${parts.length}\r\n${parts.join("")}`);
      }),
    );
}

function worded(command: string, text: string): LookError {
  const [code = ""] = text.split(" ", 1);
  if (code === "NOPERM")
    return new NotThere("PermissionDenied", `the user may not run ${command} (NOPERM)`);
  if (text.startsWith("ERR max number of clients")) return refusal("TooManyConnections", code);
  if (code === "ERR" && command === "AUTH") return refusal("LoginRefused", code);
  if (code === "ERR" && command === "SELECT") return refusal("DatabaseNotFound", code);
  const cause = CAUSES.get(code);
  return refusal(cause ?? "ServerError", `${cause ? code : "unknown code"}, to ${command}`);
}
