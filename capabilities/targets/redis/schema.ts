import * as z from "zod";
import { compileCel } from "../../expr/cel";
import {
  loginProblems,
  nameField,
  passwordFromField,
  type LocalFields,
} from "../shared/database/login";
import { syntaxProblems } from "../shared/fields";
import { addressField } from "../shared/network/address";
import { tlsFields } from "../shared/network/tls";
import type { FieldError } from "../target";

export const redisSchema = z
  .object({
    address: addressField,
    user: nameField.optional().describe("Who logs in. Default: the default user."),
    passwordFrom: passwordFromField,
    database: z
      .number()
      .int()
      .min(0)
      .max(65_535)
      .optional()
      .describe("The database's number. Default: 0."),
    key: z.string().min(1).max(1024).optional().describe("A key that must exist."),
    cel: z
      .string()
      .max(4096)
      .optional()
      .describe('A CEL test over the fields of INFO: self.role == "master".'),
    ...tlsFields,
  })
  .describe("Waits until Redis or Valkey serves data, or a Sentinel reaches its masters.");

export type RedisSpec = z.infer<typeof redisSchema> & LocalFields;

export function redisProblems(spec: RedisSpec): FieldError[] {
  const { cel } = spec;
  return [
    ...loginProblems(spec),
    ...(cel === undefined ? [] : syntaxProblems("cel", () => compileCel(cel))),
  ];
}
