import { copyFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { deployment, NODES, privateCluster, ref, ROOT, sharedPlane } from "../../harness";
import { copyExample, replaceIn, startScript } from "../../harness/scripts";

const [fresh, cluster] = await Promise.all([
  privateCluster({ controllers: true }),
  sharedPlane({ controllers: true }),
]);

const CERTIFICATES = {
  ...ref("apiextensions.k8s.io/v1", "CustomResourceDefinition", {
    name: "certificates.cert-manager.io",
  }),
  spec: {
    group: "cert-manager.io",
    scope: "Namespaced",
    names: { kind: "Certificate", plural: "certificates" },
    versions: [
      { name: "v1", served: true, storage: true, schema: { openAPIV3Schema: { type: "object" } } },
    ],
  },
};

async function pipeline() {
  const namespace = await cluster.namespace();
  const folder = copyExample(cluster, "for/pipeline");
  const setImage = (name: string, image: string) =>
    replaceIn(join(folder, "k8s", `${name}.yaml`), /image: .*/, `image: ${image}`);
  // The simulated kubelet runs any other image for ever.
  setImage("migrate", "simulated/exit-0");
  const deploy = () => startScript(cluster, join(folder, "deploy.sh"), namespace);
  return { namespace, setImage, deploy };
}

describe.concurrent("the examples of `for`", () => {
  test("bootstrap.sh starts before the API server, and waits for each thing in turn", async () => {
    const { api, dir } = fresh;
    await fresh.stopApiServer();
    const kubeconfig = join(dir, "written-later");
    const path = join(ROOT, "examples/for/bootstrap.sh");
    const script = await startScript({ dir, kubeconfig }, path, `${NODES.length + 1}`);
    await script.says(/command\/test.*exit code 1/);

    copyFileSync(fresh.kubeconfig, `${kubeconfig}.part`);
    renameSync(`${kubeconfig}.part`, kubeconfig);
    await script.says(/refused/i);

    await fresh.startApiServer();
    await script.says("3 matched, 4 needed");
    const conditions = (status: string) => [{ type: "Ready", status }];
    const node = await api.create({
      ...ref("v1", "Node", { name: "late" }),
      status: { conditions: conditions("False") },
    });
    await script.says(/\blate\b.*Ready/);
    await api.patchStatus(node, { conditions: conditions("True") });

    await script.says(/certificates\.cert-manager\.io.*not (found|exist)/);
    await api.create(CERTIFICATES);
    await script.says(/certificates\.cert-manager\.io.*established/i);
    expect(script.running()).toBe(true);

    await api.create(ref("v1", "Namespace", { name: "cert-manager" }));
    const webhook = await api.create(deployment("cert-manager", "cert-manager-webhook"));
    expect(await script.exits(0)).toContain("The cluster is ready.");
    expect((await api.get(webhook)).status).toMatchObject({ availableReplicas: 1 });
  }, 240_000);

  test("deploy.sh passes a good release, fails a bad image early, and passes the fix", async () => {
    const { namespace, setImage, deploy } = await pipeline();
    await (await deploy()).exits(0);
    const states = async (apiVersion: string, kind: string) =>
      (await cluster.api.list(ref(apiVersion, kind, { namespace }))).map(each => each.status);
    const up = { availableReplicas: 1 };
    expect(await states("apps/v1", "Deployment")).toMatchObject(Array(6).fill(up));
    expect(await states("apps/v1", "StatefulSet")).toMatchObject([up]);
    expect(await states("batch/v1", "Job")).toMatchObject([{ succeeded: 1 }]);

    // The old pod stays available, and both deadlines are ten minutes off: only `stuck` gives 1.
    setImage("payments", "simulated/missing:1.4.3");
    const output = await (await deploy()).exits(1);
    expect(output).toMatch(/payments.*ImagePullBackOff/);
    expect(output).toContain("simulated/missing:1.4.3");

    setImage("payments", "registry.example.com/shop/payments:1.4.4");
    await (await deploy()).exits(0);
  }, 240_000);

  test("deploy.sh fails when the migration does", async () => {
    const { setImage, deploy } = await pipeline();
    setImage("migrate", "simulated/missing");
    expect(await (await deploy()).exits(1)).toMatch(/migrate-1-4-2.*ImagePullBackOff/);
  });
});
