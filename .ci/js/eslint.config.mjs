import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    // Each folder's tsconfig.json says which of these globals its files really have.
    languageOptions: { globals: { ...globals.browser, ...globals.worker, ...globals.node } },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
];
