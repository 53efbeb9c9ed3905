// options.json is the one table of options; Python reads it too.

import { readFileSync } from "node:fs";

const table = JSON.parse(readFileSync(new URL("options.json", import.meta.url), "utf8"));

/** The options with their defaults. Any fault stops the plugin: a misspelt `writeEnabled` must not write. */
export function settle(config) {
  if (typeof config !== "object" || Array.isArray(config)) throw new Error("omp-memory: config must be a mapping");
  const problems = Object.entries(config).flatMap(([name, value]) => {
    if (!Object.hasOwn(table, name)) return `unknown option ${name} (known: ${Object.keys(table).join(", ")})`;
    const { default: usual, must, pattern = ".*" } = table[name];
    const fits = Array.isArray(usual)
      ? Array.isArray(value) && value.every((item) => typeof item === "string")
      : typeof value === typeof usual && new RegExp(`^(?:${pattern})$`).test(value);
    return fits ? [] : `option ${name} must be ${must}, not ${JSON.stringify(value)}`;
  });
  if (problems.length) throw new Error(`omp-memory: ${problems.join("; ")}`);
  return { ...Object.fromEntries(Object.entries(table).map(([name, row]) => [name, row.default])), ...config };
}
