import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["apps/*/page/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      // Names and comments come from other people's files.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  {
    files: ["tests/**/*.js", "apps/site/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser, ...globals.worker } },
  },
];
