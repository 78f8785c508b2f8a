// The patterns are relative to the top folder, from which .ci/run starts ESLint.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  // TypeScript checks the names in the page and in the emscripten libraries.
  { files: ["demo/**/*.js", "net/**/*.js"], rules: { "no-undef": "off" } },
  {
    files: ["tests/**/*.mjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser, loadArena: "readonly" } },
  },
];
