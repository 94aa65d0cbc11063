import js from "@eslint/js";
import tseslint from "typescript-eslint";
import "./packaging/refuse-pepr-build.mjs";

// A layer may import only the layers after it.
const LAYERS = [
  "cli",
  "library",
  "pepr.ts",
  "capabilities/*.ts",
  "capabilities/manager",
  "capabilities/webhook",
  "capabilities/controller",
  "capabilities/status",
  "capabilities/engine",
  "capabilities/api",
  "capabilities/targets",
  "capabilities/readiness",
  "capabilities/kube",
  "capabilities/expr",
  "capabilities/telemetry",
  "capabilities/base",
];

function layerOf(path) {
  if (/^capabilities\/[^/]+$/.test(path)) return LAYERS.indexOf("capabilities/*.ts");
  if (/^pepr(\.ts)?$/.test(path)) return LAYERS.indexOf("pepr.ts");
  return LAYERS.findIndex(layer => path.startsWith(`${layer}/`));
}

const oneWayImports = {
  create(context) {
    const root = new URL(".", import.meta.url).pathname;
    const file = new URL(`file://${context.filename}`);
    const from = layerOf(file.pathname.slice(root.length));
    const check = ({ source }) => {
      if (!source?.value?.startsWith(".")) return;
      const to = layerOf(new URL(source.value, file).pathname.slice(root.length));
      if (to >= 0 && to < from) {
        context.report({ node: source, message: `${LAYERS[from]} may not import ${LAYERS[to]}` });
      }
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};

export default tseslint.config(
  { ignores: ["dist", ".tools", ".cluster"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    rules: {
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }],
    },
  },
  {
    files: ["**/*.mjs"],
    languageOptions: { globals: { URL: "readonly", process: "readonly", console: "readonly" } },
  },
  {
    files: [
      "{pepr,index}.ts",
      "{cli,library}/**/*.ts",
      "capabilities/**/*.ts",
      "{crds,docs,manifests,packaging}/*.ts",
    ],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { layout: { rules: { "one-way-imports": oneWayImports } } },
    rules: {
      "layout/one-way-imports": "error",
      "no-restricted-syntax": [
        "error",
        ...[
          "AssignmentExpression > MemberExpression.left[object.property.name='prototype']",
          "AssignmentExpression > MemberExpression.left[property.name='prototype']",
          "CallExpression[callee.property.name=/^(assign|set|define)/][arguments.0.property.name='prototype']",
        ].map(selector => ({ selector, message: "Do not patch a prototype: use a public API." })),
        {
          selector:
            "ImportDeclaration[source.value='zod'][importKind='value'] > ImportSpecifier[imported.name='z']",
          message: "Write `import * as z`: this form bundles all of zod, in every language.",
        },
      ],
      complexity: ["error", { max: 12, variant: "modified" }],
      "max-depth": ["error", 3],
      "max-params": ["error", 4],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/no-misused-promises": "error",
    },
  },
);
