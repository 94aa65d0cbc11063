// `make picture`: records `for` and `why` on the demo's cluster and workloads, as docs/demo.svg.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { screenAfter, textOf } from "../../docs/picture/screen";
import { svgOf, type Frame } from "../../docs/picture/svg";
import { startControlPlane } from "./control-plane";
import { ROOT } from "./processes";

/** Each ends with exit code 1, and `shows` this. */
const SCENE = [
  { line: "for deploy/web deploy/api job/migrate --timeout 1m", shows: "Failed" },
  { line: "why", shows: "└ Deployment" },
];
const COLUMNS = 96;
/** Milliseconds for a reader to take in one command's ending before the next is typed. */
const PAUSE = 2_500;
/** The display turns wrapping back on when it has drawn a frame. */
const END_OF_FRAME = "\x1b[?7h";
const SPINNER = /[⠀-⣿]/g;

async function record(kubeconfig: string): Promise<Frame[]> {
  const env = { PATH: process.env.PATH, NODE: process.execPath, KUBECONFIG: kubeconfig };
  const frames: Frame[] = [];
  let [began, output] = [performance.now(), ""];
  const capture = () => {
    const lines = screenAfter(output);
    // A frame for each turn of the spinner would make the file ten times as large.
    const [before, now] = [frames.at(-1)?.lines ?? [], lines].map(each =>
      textOf(each).replace(SPINNER, ""),
    );
    if (now !== before) frames.push({ at: performance.now() - began, lines });
  };
  for (const { line, shows } of SCENE) {
    output += `$ waitrequest ${line}\r\n`;
    capture();
    const shell = `stty cols ${COLUMNS} rows 24; "$NODE" dist/waitrequest.mjs ${line}`;
    const terminal = spawn("script", ["-qec", shell, "/dev/null"], {
      cwd: ROOT,
      env: { ...env, TERM: "xterm-256color" },
      stdio: ["pipe", "pipe", "inherit"],
    });
    terminal.stdout.setEncoding("utf8").on("data", text => {
      output += text;
      if (output.endsWith(END_OF_FRAME)) capture();
    });
    const [code] = await once(terminal, "close");
    capture();
    const screen = textOf(screenAfter(output));
    if (code !== 1 || !screen.includes(shows))
      throw new Error(`${line} did not exit with 1 and show "${shows}":\n${screen}`);
    output += "\r\n";
    began -= PAUSE;
  }
  return frames;
}

const plane = await startControlPlane({ controllers: true });
try {
  await plane.kubectl(["apply", "-f", "examples/demo/workloads.yaml"]);
  const frames = await record(plane.kubeconfig);
  writeFileSync(join(ROOT, "docs/demo.svg"), svgOf(frames, COLUMNS));
  console.log(`${textOf(frames.at(-1)!.lines)}\n\nWrote ${frames.length} frames to docs/demo.svg.`);
} finally {
  await plane.stop();
}
