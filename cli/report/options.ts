import { Option } from "commander";

export interface ReportFlags {
  output?: string;
  logs?: boolean;
  quiet?: boolean;
}

export function reportOptions(): Option[] {
  return [
    new Option("-o, --output <format>", "json: one object per line, for each change").choices([
      "text",
      "json",
    ]),
    new Option("--logs", "on failure or timeout, show the last lines of the blocking container"),
    new Option("-q, --quiet", "print only the verdict and what blocked"),
  ];
}
