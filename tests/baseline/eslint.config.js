// Holds the styles and scripts to what Chrome, Edge, Firefox and Safari all knew by the end of YEAR.
import css from "@eslint/css";
import baseline from "eslint-plugin-baseline-js";

const YEAR = 2022;
// A browser that lacks one of these, or a late detail of it, shows the same page a little plainer.
const HARMLESS = [
  "accent-color", "forced-color-adjust", "mask-image", "outline", "overscroll-behavior",
  "overscroll-behavior-y", "paint-order", "print-color-adjust", "resize", "scrollbar-width",
  "text-wrap", "user-select",
];

export default [
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      "css/use-baseline": ["error", { available: YEAR, allowProperties: HARMLESS, allowAtRules: ["page"] }],
      // That rule does not look inside variables, which is where the themes' colours are.
      "no-restricted-syntax": [
        "error",
        { selector: "Raw[value=/light-dark|color-mix|oklch/]", message: `This colour is newer than ${YEAR}.` },
      ],
    },
  },
  {
    files: ["**/*.js"],
    plugins: { baseline },
    rules: {
      "baseline/use-baseline": [
        "error",
        {
          available: YEAR,
          includeWebApis: { preset: "auto" },
          includeJsBuiltins: { preset: "auto" },
          // Firefox for Android printed late, and a page asks for the wake lock before using it.
          ignoreFeatures: ["print", "screen-wake-lock"],
        },
      ],
    },
  },
];
