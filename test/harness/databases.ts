// Real database servers. Each is initialised once, and can be restarted with other settings.
import { spawnSync } from "node:child_process";
import {
  chmodSync,
  chownSync,
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import mysql from "mysql2/promise";
import pg from "pg";
import type { KeyPair } from "../../capabilities/webhook/certificates";
import { freePort, run, startDaemon, tail, tempDir, tool, TOOLS, type Daemon } from "./processes";

/** PostgreSQL refuses to run as root, so root runs every server as nobody. */
const ACCOUNT = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;

/** The users `clear`, `sealed` and `bare` need a cleartext password, TLS and no TLS. */
const HBA = `host all clear all password
hostnossl all sealed all reject
hostssl all bare all reject
host all all all scram-sha-256
`;

export interface Options {
  /** Where it listens. */
  host?: string;
  port?: number;
  /** Of the user `postgres` or `root`. */
  password?: string;
  tls?: KeyPair;
}

async function home({ host = "127.0.0.1", port, password = "admin-password", tls }: Options) {
  const temp = tempDir();
  chmodSync(temp.path, 0o755);
  const dir = join(temp.path, "server");
  const own = (path: string) => ACCOUNT && chownSync(path, ACCOUNT.uid, ACCOUNT.gid);
  mkdirSync(dir);
  own(dir);
  const write = (name: string, text: string) => {
    writeFileSync(join(dir, name), text, { mode: 0o600 });
    own(join(dir, name));
    return join(dir, name);
  };
  /** The account may be unable to enter the checkout, as under /root. It then gets a copy. */
  const reachable = (program: string) => {
    const path = realpathSync(tool(program));
    if (!ACCOUNT || spawnSync("test", ["-x", path], { ...ACCOUNT, cwd: dir }).status === 0)
      return path;
    const copy = join(temp.path, "programs");
    if (!existsSync(copy))
      cpSync(dirname(dirname(path)), copy, { recursive: true, verbatimSymlinks: true });
    return join(copy, "bin", program);
  };
  let daemon: Daemon | undefined;
  let logFile = "";
  let launches = 0;
  const launch = (program: string, args: string[]) => {
    logFile = join(temp.path, `${program}-${++launches}.log`);
    const env = { PATH: process.env.PATH, LC_ALL: "C" };
    return (daemon = startDaemon(reachable(program), args, { logFile, env, cwd: dir, ...ACCOUNT }));
  };
  const halt = async (signal: NodeJS.Signals) => {
    if (daemon?.running()) process.kill(daemon.pid, signal);
    await daemon?.exited;
  };
  port ??= await freePort();
  return {
    facts: { host, port, password, address: `${host}:${port}`, dir, write },
    files: tls && { cert: write("tls.crt", tls.cert), key: write("tls.key", tls.key) },
    halt,
    reachable,
    remove: temp.remove,
    async initialise(program: string, args: string[]) {
      if ((await launch(program, args).exited).code !== 0) throw new Error(tail(logFile));
    },
    serve: (program: string, args: string[], ready: RegExp) =>
      launch(program, args).until(() => ready.test(readFileSync(logFile, "utf8"))),
  };
}

/** It takes SCRAM logins from any address. `sql` runs as the superuser `postgres`. */
export async function startPostgres(options: Options = {}) {
  const { facts, files, ...server } = await home(options);
  const { host, port, password, dir, write } = facts;
  const data = join(dir, "data");
  await server.initialise("initdb", [
    ...["-D", data, "-U", "postgres", "-E", "UTF8", "--no-sync", "--no-locale"],
    `--pwfile=${write("password", password)}`,
  ]);
  write("data/pg_hba.conf", HBA);
  const start = (settings: object = {}, ready = /ready to accept/) => {
    const all = {
      ...{ listen_addresses: host, port, unix_socket_directories: "", fsync: "off" },
      ...{ shared_buffers: "16MB", dynamic_shared_memory_type: "mmap" },
      ...(files && { ssl: "on", ssl_cert_file: files.cert, ssl_key_file: files.key }),
      ...settings,
    };
    const flags = Object.entries(all).map(([name, value]) => `--${name}=${value}`);
    return server.serve("postgres", ["-D", data, ...flags], ready);
  };
  await start();
  return {
    ...facts,
    async sql(text: string, database = "postgres") {
      const client = new pg.Client({
        host,
        port,
        user: "postgres",
        password,
        database,
        ssl: false,
      });
      await client.connect();
      return (await client.query(text).finally(() => client.end())).rows;
    },
    /** It stays in recovery, and refuses sessions, until `promote`. */
    async restartInRecovery() {
      await server.halt("SIGINT");
      write("data/standby.signal", "");
      await start({ hot_standby: "off" }, /entering standby mode/);
    },
    halt: () => server.halt("SIGINT"),
    start: () => start(),
    promote() {
      write("data/promote", "");
      process.kill(parseInt(readFileSync(join(data, "postmaster.pid"), "utf8")), "SIGUSR1");
    },
    stop: () => server.halt("SIGQUIT").then(server.remove),
  };
}

/** `sql` runs as `root`, and takes several statements. */
export async function startMysql(options: Options = {}) {
  const { facts, files, ...server } = await home(options);
  const { host, port, password, dir, write } = facts;
  const common = [
    ...["--no-defaults", `--datadir=${dir}/data`, "--skip-log-bin", "--performance-schema=OFF"],
    ...["--innodb-buffer-pool-size=16M", "--innodb-redo-log-capacity=8M"],
    ...["--innodb-doublewrite=OFF", "--innodb-flush-method=nosync", "--innodb-use-native-aio=OFF"],
  ];
  await server.initialise("mysqld", [...common, "--initialize-insecure"]);
  const users = `CREATE USER IF NOT EXISTS root@'%' IDENTIFIED BY '${password}';
    GRANT ALL ON *.* TO root@'%' WITH GRANT OPTION;
    DROP USER IF EXISTS root@localhost;\n`;
  const args = [
    ...[...common, `--bind-address=${host}`, `--port=${port}`, `--socket=${dir}/socket`],
    ...["--mysqlx=OFF", "--skip-name-resolve", `--init-file=${write("init.sql", users)}`],
    ...(files ? [`--ssl-cert=${files.cert}`, `--ssl-key=${files.key}`] : []),
  ];
  const start = (more: string[] = []) =>
    server.serve("mysqld", [...args, ...more], /mysqld: ready for connections/);
  await start();
  return {
    ...facts,
    async sql(text: string) {
      const login = { user: "root", password, allowPublicKeyRetrieval: true };
      const client = await mysql.createConnection({
        host,
        port,
        ...login,
        multipleStatements: true,
      });
      return (await client.query(text).finally(() => client.end()))[0];
    },
    crash: () => server.halt("SIGKILL"),
    start,
    stop: () => server.halt("SIGKILL").then(server.remove),
  };
}

/** With `tls`, it serves TLS at `tlsAddress`. */
export async function startRedis(options: Options = {}) {
  const { facts, files, ...server } = await home(options);
  const { host, port, password } = facts;
  const tlsPort = await freePort();
  const start = (more: string[] = [], ready = /Ready to accept/) => {
    const args = [
      ...["--bind", host, "--port", `${port}`, "--requirepass", password, "--save", ""],
      ...(files ? ["--tls-port", `${tlsPort}`, "--tls-auth-clients", "no"] : []),
      ...(files ? ["--tls-cert-file", files.cert, "--tls-key-file", files.key] : []),
    ];
    return server.serve("redis-server", [...args, ...more], ready);
  };
  await start();
  const cli = join(dirname(realpathSync(tool("redis-server"))), "redis-cli");
  return {
    ...facts,
    tlsAddress: `${host}:${tlsPort}`,
    async command(...words: string[]) {
      const env = { REDISCLI_AUTH: password };
      const result = await run(cli, ["-e", "-h", host, "-p", `${port}`, ...words], { env });
      if (result.code !== 0) throw new Error(result.stdout + result.stderr);
      return result.stdout.trim();
    },
    restart: (more?: string[], ready?: RegExp) =>
      server.halt("SIGKILL").then(() => start(more, ready)),
    stop: () => server.halt("SIGKILL").then(server.remove),
  };
}

/** A Sentinel that watches each of `masters`, by name, and alone decides that one is down. */
export async function startSentinel(masters: Record<string, Options>, downAfter: number) {
  const { facts, ...server } = await home({});
  const lines = Object.entries(masters).flatMap(([name, { host, port, password }]) => [
    `sentinel monitor ${name} ${host} ${port} 1`,
    `sentinel auth-pass ${name} ${password}`,
    `sentinel down-after-milliseconds ${name} ${downAfter}`,
  ]);
  const file = facts.write(
    "sentinel.conf",
    [`bind ${facts.host}`, `port ${facts.port}`, ...lines, ""].join("\n"),
  );
  await server.serve("redis-server", [file, "--sentinel"], /Sentinel ID is/);
  return { ...facts, stop: () => server.halt("SIGKILL").then(server.remove) };
}

/** PgBouncer and MariaDB come from apt. In CI, their absence is a failure. */
export function lacksDebianDatabases(): boolean {
  if (process.env.CI || existsSync(join(TOOLS, "pgbouncer"))) return false;
  console.warn(
    'Skipped: PgBouncer and MariaDB are missing. "make test-tools" gets them with apt-get.',
  );
  return true;
}

/** It pools `postgres` at `backend`, and checks that user's password by itself. */
export async function startPgBouncer(backend: Options, settings: object = {}) {
  const { facts, ...server } = await home({});
  const all = {
    ...{ listen_addr: facts.host, listen_port: facts.port, unix_socket_dir: "" },
    ...{ auth_type: "scram-sha-256", server_login_retry: 1 },
    auth_file: facts.write("users", `"postgres" "${backend.password}"\n`),
    ...settings,
  };
  const lines = [
    ...["[databases]", `postgres = host=${backend.host} port=${backend.port}`, "[pgbouncer]"],
    ...Object.entries(all).map(([name, value]) => `${name} = ${value}`),
  ];
  await server.serve(
    "pgbouncer",
    [facts.write("pgbouncer.ini", `${lines.join("\n")}\n`)],
    /process up/,
  );
  return { ...facts, stop: () => server.halt("SIGKILL").then(server.remove) };
}

/** It has only the accounts that `accounts` creates, one statement to a line. */
export async function startMariadb(accounts: string) {
  const { facts, ...server } = await home({});
  const { host, port, dir, write } = facts;
  const base = join(dirname(dirname(server.reachable("mariadbd"))), "usr");
  const common = [
    ...["--no-defaults", `--basedir=${base}`, `--datadir=${dir}/data`, "--skip-name-resolve"],
    ...[
      "--innodb-buffer-pool-size=16M",
      "--innodb-log-file-size=4M",
      "--innodb-use-native-aio=OFF",
    ],
    // A server that starts deletes the temporary tables that it finds there, another's too.
    `--tmpdir=${dir}`,
  ];
  await server.initialise("mariadb-install-db", [...common, "--skip-test-db"]);
  const init = write(
    "init.sql",
    `DELETE FROM mysql.global_priv;\nFLUSH PRIVILEGES;\n${accounts}\n`,
  );
  const args = [
    ...[...common, `--bind-address=${host}`, `--port=${port}`, `--socket=${dir}/socket`],
    ...[
      `--plugin-dir=${base}/lib/mysql/plugin`,
      "--plugin-load-add=auth_ed25519",
      `--init-file=${init}`,
    ],
  ];
  await server.serve("mariadbd", args, /ready for connections/);
  return { ...facts, stop: () => server.halt("SIGKILL").then(server.remove) };
}
