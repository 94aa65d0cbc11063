import * as z from "zod";
import { selectorProblems } from "../../expr/selector";
import { labelSelector } from "../../expr/selector-schema";
import {
  exactlyOne,
  exactlyOneRule,
  namespaceName,
  problemIf,
  rules,
  subdomainName,
  under,
} from "../shared/fields";
import type { FieldError } from "../target";

/** The command travels in a URL, where escaping can triple it. */
const MOST_COMMAND_BYTES = 16_384;

const PICKERS = ["pod", "selector"];
const SOURCES = ["configMap", "secret"];
const NO_NUL = "must not hold a NUL byte";
const ABSOLUTE = "must be absolute, like /etc/app/config.yaml";

const place = z.object({
  pod: subdomainName.optional().describe("The pod's name."),
  selector: labelSelector
    .optional()
    .describe("Picks one running pod with these labels: a ready one first, then by name."),
  namespace: namespaceName.optional().describe("The pod's namespace. Default: the request's."),
  container: namespaceName
    .optional()
    .describe(
      "Default: the one in the pod's kubectl.kubernetes.io/default-container annotation, or its first.",
    ),
});

export const execSchema = place
  .extend({
    command: z
      .array(z.string().max(MOST_COMMAND_BYTES))
      .min(1)
      .max(256)
      .describe("The program and its arguments. No shell reads them. It runs on every look."),
    stdoutContains: z
      .string()
      .min(1)
      .max(4_096)
      .optional()
      .describe("Text that standard output must also hold."),
  })
  .meta({
    description: "A command in a container, met when it exits with 0.",
    ...rules(exactlyOneRule(PICKERS)),
  });

const copyFrom = z
  .object({
    configMap: subdomainName.optional().describe("A ConfigMap in the request's namespace."),
    secret: subdomainName.optional().describe("A Secret in the request's namespace."),
    key: z
      .string()
      .max(253)
      .regex(/^[-._a-zA-Z0-9]+$/)
      .optional()
      .describe("The key to copy. Without it, every key becomes a file in the directory at path."),
  })
  .meta({
    description: "Copies the file in first, whenever its digest differs from the source's.",
    ...rules(exactlyOneRule(SOURCES)),
  });

export const fileSchema = place
  .extend({
    path: z.string().min(1).max(4_096).describe("An absolute path in the container."),
    sha256: z
      .string()
      .max(64)
      .regex(/^[0-9a-fA-F]{64}$/)
      .optional()
      .describe("The digest that the file must have, as 64 hex digits."),
    copyFrom: copyFrom.optional(),
  })
  .meta({
    description: "A file in a container, optionally copied there from a ConfigMap or a Secret.",
    ...rules(exactlyOneRule(PICKERS), ["self.path.startsWith('/')", `path ${ABSOLUTE}`]),
  });

/** Only the library reads a spec with this. The other schema drops `localPath`. */
export const localFileSchema = fileSchema
  .extend({
    copyFrom: copyFrom
      .extend({
        localPath: z
          .string()
          .min(1)
          .max(4_096)
          .optional()
          .describe("A file of any size on this host, in place of a ConfigMap or a Secret."),
      })
      .optional()
      .describe(copyFrom.description!),
  })
  .describe("A file in a container, optionally copied there first.");

export type Place = z.infer<typeof place>;
export type ExecSpec = z.infer<typeof execSchema>;
export type FileSpec = z.infer<typeof localFileSchema>;
export type CopyFrom = NonNullable<FileSpec["copyFrom"]>;

function placeProblems(spec: Place): FieldError[] {
  return [
    ...exactlyOne(spec, PICKERS),
    ...under("selector", spec.selector ? selectorProblems(spec.selector) : []),
  ];
}

export function execProblems(spec: ExecSpec): FieldError[] {
  const { command } = spec;
  return [
    ...placeProblems(spec),
    ...problemIf(command[0] === "", "command[0]", "must name a program"),
    ...command.flatMap((word, at) => problemIf(word.includes("\0"), `command[${at}]`, NO_NUL)),
    ...problemIf(
      Buffer.byteLength(command.join("")) > MOST_COMMAND_BYTES,
      "command",
      `is over the limit of ${MOST_COMMAND_BYTES} bytes (16 KiB)`,
    ),
  ];
}

export function fileProblems(spec: FileSpec, sources = SOURCES): FieldError[] {
  const { path, sha256, copyFrom } = spec;
  const isDirectory = copyFrom && copyFrom.key === undefined && !copyFrom.localPath;
  return [
    ...placeProblems(spec),
    ...problemIf(!path.startsWith("/"), "path", ABSOLUTE),
    ...problemIf(path.includes("\0"), "path", NO_NUL),
    ...problemIf(
      !isDirectory && /\/\.{0,2}$/.test(path),
      "path",
      "names a directory; end it with the file's name",
    ),
    ...problemIf(isDirectory && sha256, "sha256", "is the digest of one file; set copyFrom.key"),
    ...under("copyFrom", copyFrom ? exactlyOne(copyFrom, sources) : []),
  ];
}

export function localFileProblems(spec: FileSpec): FieldError[] {
  const { localPath, key } = spec.copyFrom ?? {};
  return [
    ...fileProblems(spec, [...SOURCES, "localPath"]),
    ...problemIf(localPath && key, "copyFrom.key", "does not go with localPath; remove it"),
    ...problemIf(localPath?.includes("\0"), "copyFrom.localPath", NO_NUL),
  ];
}
