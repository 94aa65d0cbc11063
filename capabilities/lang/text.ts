/** One line of at most `limit` characters, with nothing that a terminal would act on. */
export function clip(text: string, limit = 80): string {
  const kept = text.length > limit ? `${text.slice(0, limit - 3)}...` : text;
  // A cut can split a surrogate pair, and half of one is not valid in JSON sent to the API server.
  return kept.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ").replace(/[\p{Cs}\p{Bidi_Control}]/gu, "");
}

/** Clipped and in double quotes. */
export function quote(text: string): string {
  return JSON.stringify(clip(text));
}

/** Drops leading and trailing characters that match. A regular expression would take quadratic time. */
export function trim(text: string, unwanted: RegExp): string {
  let start = 0;
  let end = text.length;
  while (start < end && unwanted.test(text.charAt(start))) start++;
  while (end > start && unwanted.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}
