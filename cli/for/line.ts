// The wait that a command line describes. Pure.
import { isNil, reject, uniqBy } from "ramda";
import { MOST_TARGETS } from "../../capabilities/api/spec";
import { isRecord } from "../../capabilities/base/json";
import { urlLabel } from "../../capabilities/base/redact";
import type { ResourceSpec } from "../../capabilities/targets/resource/schema";
import type { Manifest } from "../input/manifests";
import { checkTarget } from "./check";
import { endpointTarget, isEndpoint } from "./endpoints";
import type { ForFlags } from "./flags";
import { sortManifests, type Sorted } from "./from-manifests";
import { testsOf } from "./goals";
import { groupNames } from "./group";
import type { Sightings } from "./hooks";
import { pickObjects } from "./objects";
import { celNotes, withProbeFlags } from "./probe-flags";
import { refuseUnusedOnLine } from "./unused";
import type { Line, Target } from "./wait-line";

interface Inputs {
  program?: string[];
  manifests?: Manifest[];
  sightings?: Sightings;
  env?: NodeJS.ProcessEnv;
}

export function readLine(
  words: string[],
  { program, manifests, sightings, env = {} }: Inputs,
  flags: ForFlags,
): Line {
  const settings = settingsOf(flags);
  const tests = testsOf(flags);
  const sorted = sortManifests(manifests ?? [], tests, flags, sightings);
  const { notes } = sorted;
  const checked = (objects: Sorted["objects"]): Target[] =>
    objects.map(({ spec, label }) => checkTarget({ resource: spec }, label));
  const present = [...fromWords(words, tests, flags, env), ...checked(sorted.objects)];
  const command = program ? [checkTarget({ command: program }, "the command after --")] : [];
  if (present.length + command.length + sorted.requests.length === 0)
    throw new Error(nothingLeft(manifests && notes));
  // A hook may yet appear and fail. But its absence must not be what meets an Any.
  const late = settings.require === "Any" ? [] : checked(sorted.absent);
  const targets = combine([...present, ...late, ...command], settings.require, flags);
  const requests = sorted.requests.map(request => withSettings(request, settings));
  const line = {
    settings,
    targets,
    requests,
    manifests,
    notes: [...notes, ...celNotes(targets, flags)],
  };
  refuseUnusedOnLine(line, flags);
  return line;
}

/** A flag outranks the same field in the file. */
function withSettings(request: Manifest, settings: Line["settings"]): Manifest {
  const { spec } = request.body;
  if (!isRecord(spec)) return request;
  return { ...request, body: { ...request.body, spec: { ...spec, ...settings } } };
}

export function settingsOf(flags: ForFlags): Line["settings"] {
  const { timeout, interval, initialWait, stableFor, successThreshold } = flags;
  const spelt = flags.require?.toLowerCase().replace("-", "");
  const require =
    ["All", "Any", "InOrder"].find(each => each.toLowerCase() === spelt) ?? flags.require;
  // kubectl takes 0 without a unit, and a negative timeout for a week.
  const limit = timeout === "0" ? "0s" : /^-\d/.test(timeout ?? "") ? "7d" : timeout;
  return reject(isNil, {
    require,
    timeout: limit,
    interval,
    initialWait,
    stableFor,
    successThreshold,
  });
}

/** In the order in which they were written, which InOrder follows. */
function fromWords(
  words: string[],
  tests: Partial<ResourceSpec>,
  flags: ForFlags,
  env: NodeJS.ProcessEnv,
): Target[] {
  // First, since the rest of a header that lost its quotes would be refused as a kind, and be shown.
  const urls = words.flatMap((word, place) => (isEndpoint(word) ? { word, place } : []));
  const endpoints = withProbeFlags(
    urls.map(({ word }) => endpointTarget(word, { flags, env })),
    flags,
  ).map((target, index) => ({
    place: urls[index]!.place,
    target: checkTarget(target, urlLabel(urls[index]!.word)),
  }));
  const places = words.flatMap((word, place) => (isEndpoint(word) ? [] : place));
  const objects = pickObjects(
    places.map(place => words[place]!),
    flags,
  ).map(({ spec, word }) => ({
    place: places[word]!,
    target: checkTarget({ resource: { ...spec, ...tests } }, words[places[word]!]!),
  }));
  return [...objects, ...endpoints].sort((a, b) => a.place - b.place).map(({ target }) => target);
}

/** Each object is a target of its own, while they are few enough to read and to fit in a request. */
function combine(all: Target[], require: unknown, flags: ForFlags): Target[] {
  const targets = require === "InOrder" ? all : uniqBy(identityOf, all);
  const groups =
    flags.atLeast !== undefined || (targets.length > MOST_TARGETS && require !== "InOrder");
  return (groups ? groupNames(targets) : targets).map(target => {
    const { resource } = target;
    if (!resource || (resource.ifPresent && require !== "Any")) return target;
    const atLeast = flags.atLeast ?? (require === "Any" && resource.names ? "1" : undefined);
    const counts = reject(isNil, {
      minCount: flags.minCount,
      atLeast: /^\d{1,9}$/.test(atLeast ?? "") ? Number(atLeast) : atLeast,
    });
    if (Object.keys(counts).length === 0) return target;
    return checkTarget({ resource: { ...resource, ...counts } }, resource.kind);
  });
}

/** Two URLs that differ only in their password are two targets. */
function identityOf(target: Target): string {
  return JSON.stringify(target, (_, value: unknown) =>
    typeof value === "function" ? (value as () => string)() : value,
  );
}

function nothingLeft(notes: string[] | undefined): string {
  if (!notes) return "name what to wait for: objects, -f FILE, a URL, or -- COMMAND";
  return `the manifests leave nothing to wait for${notes[0] ? `: ${notes[0]}` : ""}`;
}
