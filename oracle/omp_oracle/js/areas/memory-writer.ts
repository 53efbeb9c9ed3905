// omp's own writer on a folder that other processes share. Unlike the memory adapter, it never resets the file.

import { type Host, type Operations, silentLogger } from "../host";

export function load(host: Host): Operations {
  const { root, cwd } = host.options;
  const omp = host.slice("memory", {
    getMemoriesDir: () => root,
    logger: silentLogger,
    register: (setting: { default: unknown }) => ({ get: () => setting.default }),
  });
  return { save: async ({ content }) => ({ stored: (await omp.learn(host.scratch, cwd, { content })).stored > 0 }) };
}
