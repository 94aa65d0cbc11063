// Starts each shared thing the first time that a test file asks for it, so one file runs cheaply.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { startControlPlane } from "./control-plane";
import { buildBundle, launchOperator } from "./operator";
import { tempDir } from "./processes";

declare module "vitest" {
  interface ProvidedContext {
    sharedServices: string;
  }
}

export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  const dir = tempDir();
  const undo: (() => unknown)[] = [];
  const started = new Map<string, Promise<unknown>>();
  function shared<T>(key: string, start: () => Promise<T>): Promise<T> {
    if (!started.has(key)) started.set(key, start());
    return started.get(key) as Promise<T>;
  }

  // TEST_BUNDLE runs the tests against another build, to show that a new test fails on it.
  const bundle = () =>
    shared(
      "bundle",
      async () => process.env.TEST_BUNDLE ?? buildBundle(join(dir.path, "waitrequest.mjs")),
    );
  const library = () =>
    shared("library", () => buildBundle(join(dir.path, "library", "library.cjs")));
  const plane = (flavour: string) =>
    shared(`plane/${flavour}`, async () => {
      const running = await startControlPlane({ controllers: flavour === "controllers" });
      undo.push(running.stop);
      const { server, ca, token, dir, kubeconfig } = running;
      return { server, ca, token, dir, kubeconfig };
    });
  const operator = (flavour: string) =>
    shared(`operator/${flavour}`, async () => {
      const [address, file] = await Promise.all([plane(flavour), bundle()]);
      const running = await launchOperator(address, { bundle: file });
      undo.push(running.kill);
      return running.logFile;
    });
  const services: Record<string, (flavour: string) => Promise<unknown>> = {
    bundle,
    library,
    plane,
    operator,
  };

  const server = createServer(async (request, response) => {
    const [, service = "", flavour = ""] = request.url!.split("/");
    // A busy worker could send its next call on a connection that has just been closed as idle.
    response.setHeader("connection", "close");
    try {
      response.end(JSON.stringify(await services[service]!(flavour)));
    } catch (error) {
      response.writeHead(500).end((error as Error).message);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  project.provide("sharedServices", `http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  project.onTestsRerun(async () => {
    await stopAll();
    started.clear();
  });

  async function stopAll(): Promise<void> {
    await Promise.allSettled(started.values());
    while (undo.length) await undo.pop()!();
  }

  return async () => {
    server.close().closeAllConnections();
    await stopAll();
    dir.remove();
  };
}
