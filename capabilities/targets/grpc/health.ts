// grpc.health.v1.Health/Check. A gRPC library would resolve, dial and reconnect by itself, past
// the address rule, and each of the two messages has a single field.
import type { IncomingHttpHeaders } from "node:http2";
import type { Socket } from "node:net";
import type { Duplex } from "node:stream";
import { LookError } from "../../kube/errors";
import { readBody } from "../shared/network/body";
import { codeOf } from "../shared/network/failures";
import { withBoundedReply } from "../shared/network/reply-limits";

/** The serving status, the gRPC status of a call that failed, or a proxy's HTTP status. */
export type Health = { status: number } | { error: number } | { unavailable: number };

/** The HTTP codes that mean UNAVAILABLE in a reply with no gRPC status, by gRPC's own mapping. */
const UNAVAILABLE = [429, 502, 503, 504];

/** A compression flag and a length. */
const PREFIX = 5;
const SERVICE_TAG = 0x0a;
const STATUS_TAG = 0x08;

/** A real reply has about 200 bytes. A frame has 9 or more, so this bounds those too. */
const MOST_REPLY_BYTES = 64 * 1024;

export function checkHealth(socket: Socket, origin: URL, service: string): Promise<Health> {
  return withBoundedReply(socket, MOST_REPLY_BYTES, stream => check(stream, origin, service));
}

async function check(socket: Duplex, origin: URL, service: string): Promise<Health> {
  const { connect } = process.getBuiltinModule("node:http2");
  const session = connect(origin, {
    createConnection: () => socket,
    settings: { enablePush: false },
  });
  // An error event with no listener would crash. The stream gets the same error, which is caught
  // below.
  session.on("error", () => undefined);
  try {
    const stream = session.request({
      ":method": "POST",
      ":path": "/grpc.health.v1.Health/Check",
      "content-type": "application/grpc",
      te: "trailers",
    });
    const headers: IncomingHttpHeaders = {};
    const note = (more: IncomingHttpHeaders): unknown => Object.assign(headers, more);
    stream.on("response", note).on("trailers", note).end(encodeRequest(service));
    return decodeReply(headers, await readBody(stream));
  } catch (error) {
    throw /^ERR_(HTTP2|STREAM)_|^ECONNRESET$|^EPIPE$/.test(codeOf(error)) ? notGrpc() : error;
  } finally {
    session.destroy();
  }
}

function encodeRequest(service: string): Buffer {
  const name = Buffer.from(service);
  // A varint. The schema keeps a name well under the 16 KiB that two bytes can count.
  const length = name.length < 128 ? [name.length] : [(name.length & 127) | 128, name.length >> 7];
  const frame = Buffer.from([0, 0, 0, 0, 0, SERVICE_TAG, ...length, ...name]);
  frame.writeUInt32BE(frame.length - PREFIX, 1);
  return frame;
}

function decodeReply(headers: IncomingHttpHeaders, body: Buffer): Health {
  const code = String(headers["grpc-status"]);
  if (!/^\d{1,2}$/.test(code)) {
    const http = Number(headers[":status"]);
    if (UNAVAILABLE.includes(http)) return { unavailable: http };
    throw notGrpc();
  }
  if (Number(code) !== 0) return { error: Number(code) };
  const message = body.subarray(PREFIX);
  if (body.length < PREFIX || body[0] !== 0 || body.readUInt32BE(1) !== message.length) {
    throw notGrpc();
  }
  // Protobuf leaves out a field that is zero, which here is UNKNOWN.
  return { status: (message[0] === STATUS_TAG && message[1]) || 0 };
}

function notGrpc(): LookError {
  return new LookError("BadReply", "no gRPC reply; check the port, and whether it needs tls");
}
