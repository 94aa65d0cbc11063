import { celWithRelease } from "../../expr/release";
import { loginReads, withLogin } from "../shared/database/login";
import { parseAddress } from "../shared/network/address";
import { withConnection } from "../shared/network/connection";
import { readTls } from "../shared/network/tls";
import { probe } from "../shared/probe";
import { judge, type Report } from "./judge";
import { redisProblems, redisSchema, type RedisSpec } from "./schema";

export const redis = probe<RedisSpec, Report>({
  schema: redisSchema,
  label: ({ address, database }) => `redis/${address}${database ? `/${database}` : ""}`,
  problems: redisProblems,
  reads: loginReads,
  withRelease: (spec, release) => ({ ...spec, cel: celWithRelease(spec.cel, release) }),
  async observe(spec, scope) {
    const tls = await readTls(spec, scope);
    const { converse } = await import("./session");
    return withLogin(spec, scope, login =>
      withConnection({ ...parseAddress(spec.address), tls }, scope, socket =>
        converse(socket, spec, login),
      ),
    );
  },
  judge,
});
