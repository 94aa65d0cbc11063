import distance from "damerau-levenshtein";

/**
 * The candidate that `word` is most likely a slip for, if any is close. Case does not count, and
 * swapping two neighbours is one edit.
 */
export function nearest(
  word: string,
  candidates: Iterable<string>,
  mostEdits = 2,
): string | undefined {
  let best: string | undefined;
  let limit = Math.min(mostEdits, Math.floor(word.length / 3));
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) > limit) continue;
    const apart = distance(word.toLowerCase(), candidate.toLowerCase()).steps;
    if (apart <= limit) [best, limit] = [candidate, apart - 1];
  }
  return best;
}
