// Runs omp's Hashline engine on real files, in a new folder for each case.

import { type Host, type Operations, Refusal } from "../host";
import { type Files, Folder } from "./hashline_folder";
import { nativeEngine } from "./hashline_native";
import { conversations } from "./hashline_session";
import { typescriptEngine } from "./hashline_typescript";

export function load(host: Host): Operations {
  const natives = host.binary("natives");
  const engine = host.options.typescript ? typescriptEngine(host) : nativeEngine(natives, host.defaults);

  /** What reading these files showed. A read that fails shows nothing. */
  async function shown(files: Files): Promise<Files> {
    const entries = [];
    for (const [path, text] of Object.entries(files)) {
      try {
        entries.push([path, await engine.editable(path, text)]);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
    }
    return Object.fromEntries(entries);
  }

  return {
    "hashline.tag": ({ text }) => ({ tag: engine.tag(text) }),

    async "hashline.view"({ path, text: raw }) {
      const text = await engine.editable(path, raw);
      // Like `read`, show no line for what follows the final newline.
      const lines = engine.numbered(engine.folded(text).replace(/\n$/, ""));
      return { text: `${engine.header(path, engine.tag(text))}\n${lines}` };
    },

    "hashline.session": conversations(host),

    async "hashline.apply"({ files, seen, patch }) {
      const folder = new Folder(host.scratch);
      const removed = Object.fromEntries(Object.keys(files).map((name) => [name, null]));
      const left = () => ({ files: { ...removed, ...folder.contents() } });
      try {
        folder.fill(files);
        await engine.apply(folder, await shown(seen), patch).catch((error) => {
          throw error instanceof Refusal ? Object.assign(error, left()) : error;
        });
        return left();
      } finally {
        folder.remove();
      }
    },
  };
}
