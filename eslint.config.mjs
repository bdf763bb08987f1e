import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "_site"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" },
  },
  {
    // A lesson's glyph is a plain script, whose function the build picks up.
    files: ["content/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^glyph$" }] },
  },
];
