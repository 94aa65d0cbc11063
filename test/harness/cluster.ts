import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Api, ref, type Connection } from "./api";
import { run, tool, type Result, type RunOptions } from "./processes";

/** All that another process needs to reach a control plane. */
export type Address = Connection & { dir: string; kubeconfig: string };

export interface Cluster extends Address {
  api: Api;
  /** Creates a namespace that nothing else uses and returns its name. */
  namespace(prefix?: string): Promise<string>;
  /** Real kubectl. Returns its output, and throws if it fails. */
  kubectl(args: string[], options?: RunOptions): Promise<string>;
  /** Real kubectl, for when failure is an answer. */
  tryKubectl(args: string[], options?: RunOptions): Promise<Result>;
  /** Writes a variant of the kubeconfig, say for a proxy or another token, and returns its path. */
  kubeconfigWith(changes: Partial<Connection>): string;
}

export function writeKubeconfig(path: string, { server, ca, token }: Connection): string {
  const cluster = { server, "certificate-authority-data": Buffer.from(ca).toString("base64") };
  const config = {
    apiVersion: "v1",
    kind: "Config",
    clusters: [{ name: "local", cluster }],
    users: [{ name: "local", user: { token } }],
    contexts: [{ name: "local", context: { cluster: "local", user: "local" } }],
    "current-context": "local",
  };
  writeFileSync(path, JSON.stringify(config, null, 2), { mode: 0o600 });
  return path;
}

export function connect(address: Address): Cluster {
  const api = new Api(address);
  const tryKubectl: Cluster["tryKubectl"] = (args, options) =>
    run(tool("kubectl"), args, {
      ...options,
      // Its own HOME keeps the discovery cache and the user's preferences apart.
      env: { HOME: address.dir, KUBECONFIG: address.kubeconfig, ...options?.env },
    });
  return {
    ...address,
    api,
    tryKubectl,
    async kubectl(args, options) {
      const { code, stdout, stderr } = await tryKubectl(args, options);
      if (code !== 0) throw new Error(`kubectl ${args.join(" ")} exited with ${code}: ${stderr}`);
      return stdout;
    },
    async namespace(prefix = "test") {
      const name = `${prefix}-${randomUUID().slice(0, 8)}`;
      await api.create(ref("v1", "Namespace", { name }));
      return name;
    },
    kubeconfigWith: changes =>
      writeKubeconfig(join(address.dir, `kubeconfig-${randomUUID()}`), { ...address, ...changes }),
  };
}
