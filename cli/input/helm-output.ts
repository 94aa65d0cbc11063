// What Helm prints on standard output besides manifests.
import { breaksIn } from "../../capabilities/expr/yaml";

/** From a pull, and from `--dependency-update`. At the margin, none of them is part of an object. */
const PROGRESS = [
  /(Pulled: \S+|Digest: \w+:[0-9a-f]+|WARNING: .*)/,
  /\S+ contains an underscore\.\n\nOCI artifact references.*\n.*\n.*\n.* from a registry\./,
  /(Hang tight while we grab|Getting updates for unmanaged|Update Complete\.) .*/,
  /\.\.\.Successfully got an update from .*/,
  /(Saving \d+|Deleting outdated) charts/,
  /(Downloading|Already downloaded|Archiving) \S+ from repo \S+/,
  /Dependency \S+ did not declare a repository\. .*/,
];
const ANY_PROGRESS = RegExp(`^(${PROGRESS.map(({ source }) => source).join("|")})$`, "gm");
const REPORT = /^NAME: .*\n(LAST DEPLOYED: .*\n)?NAMESPACE: .*\nSTATUS: /m;

/** Every other line keeps its number. */
export function withoutHelmProgress(text: string): string {
  const report = REPORT.exec(text);
  // Its values and notes are free text, which nothing tells from objects.
  if (report) {
    throw new Error(
      `line ${breaksIn(text.slice(0, report.index)) + 1}: this is Helm's report on a release: use the output of helm get manifest or helm template`,
    );
  }
  return text.replace(ANY_PROGRESS, lines => "\n".repeat(breaksIn(lines)));
}
