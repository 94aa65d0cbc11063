import { styleText } from "node:util";
import wrapAnsi from "wrap-ansi";

export type Style = "green" | "red" | "yellow" | "cyan" | "dim" | "bold";

export function paint(style: Style, text: string, { colour }: { colour: boolean }): string {
  return colour ? styleText(style, text) : text;
}

/** `columns` is Infinity for a file or a CI log. */
export function wrap(text: string, columns: number): string[] {
  if (columns === Infinity) return [text];
  return wrapAnsi(text, Math.max(2, columns), { hard: true }).split("\n");
}
