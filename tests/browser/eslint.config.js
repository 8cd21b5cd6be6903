import js from "@eslint/js";
import globals from "globals";

const MARKUP = [{ property: "innerHTML" }, { property: "insertAdjacentHTML" }];
const TOO_NEW = ["roundRect", "at", "findLast", "findLastIndex", "hasOwn", "toSorted", "toReversed", "groupBy", "withResolvers"];

// Paths are from the project's root, where `npm run lint` starts ESLint.
export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...MARKUP],
    },
  },
  { files: ["resources/**", "docs/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["resources/**"],
    ignores: ["resources/viewer/*_loader.js"],
    rules: {
      "no-restricted-properties": ["error", ...MARKUP, ...TOO_NEW.map((property) => ({ property, message: "iOS 15 lacks it." }))],
      "no-restricted-globals": ["error", "structuredClone", "OffscreenCanvas", "BroadcastChannel"],
    },
  },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
