// Paths are from examples/web, where .ci/web runs ESLint.
import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "createContextualFragment", "srcdoc"];

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: ["page/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-syntax": ["error", {
        selector: `Identifier[name=/^(${markup.join("|")})$/]`,
        message: "Users' text stays text: make elements with dom.js.",
      }],
    },
  },
  { files: ["page/worker.js"], languageOptions: { globals: { Go: "readonly", frayCall: "readonly" } } },
  { files: ["_tests/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
