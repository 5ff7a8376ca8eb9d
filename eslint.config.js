import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import tseslint from "typescript-eslint";

/** The layers each layer may import. Only `services` may import them all. */
const MAY_IMPORT = {
  core: [],
  agents: ["core"],
  results: ["core"],
  render: ["core"],
  adapters: ["core"],
  queues: ["core"],
  workflows: ["core", "agents", "results", "render"],
};
const LAYERS = [...Object.keys(MAY_IMPORT), "services"];

const importDirection = Object.entries(MAY_IMPORT).map(([layer, allowed]) => {
  const forbidden = LAYERS.filter((other) => other !== layer && !allowed.includes(other));
  const patterns = [
    {
      regex: `^(\\.\\./)+(${forbidden.join("|")})/`,
      message: `${layer}/ may import only ${[layer, ...allowed].join(", ")}.`,
    },
  ];
  if (layer === "core") patterns.push({ regex: "^(?!\\.|zod$)", message: "core/ is pure: its only package is zod." });
  return { files: [`${layer}/**`], rules: { "no-restricted-imports": ["error", { patterns }] } };
});

export default defineConfig(
  { ignores: ["dist", "out", ".cache"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: ["error", "smart"], "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }] },
  },
  {
    files: [`{${LAYERS.join(",")}}/**/*.{ts,tsx}`],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/await-thenable": "error",
      "@typescript-eslint/no-base-to-string": "error",
      "@typescript-eslint/no-non-null-assertion": "error",
      "no-restricted-properties": [
        "error",
        { object: "process", property: "env", message: "Only services/runtime reads the environment." },
      ],
    },
  },
  { files: ["services/runtime/**"], rules: { "no-restricted-properties": "off" } },
  { files: ["services/web/**"], languageOptions: { globals: globals.browser } },
  importDirection,
);
