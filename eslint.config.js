import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", ".tools"] },
  {
    ...js.configs.recommended,
    files: ["istanbul/service/page/**/*.js"],
    languageOptions: { globals: globals.browser },
  },
];
