import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

/** Files that Troupe runs. Their globals come from its service table, so tsc checks those. */
const scripts = [
    "examples/**/*.js",
    "bench/scripts/**/*.js",
    "hosts/javascript/tests/suites/*.js",
    "libs/remote/templates/*.js",
    "tests/soak/scripts/**/*.js",
];

export default defineConfig(
    globalIgnores(["build/", "**/dist/", "examples/**/sdk/"]),
    js.configs.recommended,
    {
        rules: {
            curly: "error",
            eqeqeq: "error",
            "max-len": ["error", 100],
            "no-var": "error",
            "prefer-const": "error",
        },
    },
    {
        files: ["**/*.{ts,tsx}"],
        extends: [typescript.configs.recommended],
    },
    {
        // Declarations for scripts: data of any shape crosses here, and the globals are ambient.
        files: ["libs/script/src/sdk/text/*.d.ts"],
        rules: {
            "@typescript-eslint/no-empty-object-type": "off",
            "@typescript-eslint/no-explicit-any": "off",
        },
    },
    {
        files: ["*.js", "**/tests/*.js"],
        languageOptions: { globals: globals.node },
    },
    {
        // Prettier lays these out, and parts of the tests run in the page.
        files: ["apps/editor/**"],
        languageOptions: { globals: globals.browser },
        rules: { "max-len": "off" },
    },
    {
        files: scripts,
        rules: {
            "no-undef": "off",
            "no-unused-vars": [
                "error",
                { varsIgnorePattern: "^(on_|property_schema$)", argsIgnorePattern: "^_" },
            ],
        },
    },
);
