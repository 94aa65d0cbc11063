import { writeFileSync } from "node:fs";
import { stringify } from "yaml";
import { waitRequestCrd } from "../capabilities/api/crd";
import { waitRequestJsonSchema } from "../capabilities/api/json-schema";
import { rulesJsonSchema } from "../capabilities/readiness/custom/format";

const header = "# Generated from capabilities/api by `make generate`. Do not edit.\n";

writeFileSync(
  new URL("waitrequests.yaml", import.meta.url),
  header + stringify(waitRequestCrd(), { aliasDuplicateObjects: false, version: "1.1" }),
);

writeFileSync(
  new URL("schema/waitrequest.schema.json", import.meta.url),
  `${JSON.stringify(waitRequestJsonSchema(), null, 2)}\n`,
);

writeFileSync(
  new URL("schema/rules.schema.json", import.meta.url),
  `${JSON.stringify(rulesJsonSchema(), null, 2)}\n`,
);
