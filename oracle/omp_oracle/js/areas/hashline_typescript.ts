// Hashline as omp 17 runs it: the package @oh-my-pi/hashline, with the release's default settings.

import { type Host, Refusal } from "../host";
import { type Engine, Folder } from "./hashline_folder";

/** This engine refuses by throwing. Two classes of error mean instead that the slice no longer fits. */
export function refusal(error: any): Error {
  return error.constructor === TypeError || error.constructor === ReferenceError ? error : new Refusal(error.message);
}

export function typescriptEngine(host: Host): Engine {
  const omp = host.slice("hashline", {
    isSettingsInitialized: () => false,
    getDefault: (setting: string) => host.defaults[setting],
    settings: undefined,
  });
  const folded = (text: string) => omp.toLF(omp.stripBom(text).text);

  /** Upstream's plain file system, kept inside the folder, with the guard that omp adds to it. */
  function confined(folder: Folder) {
    const disk = new omp.Disk();
    const inside = (path: string) => (path.startsWith(folder.root) ? folder.confined(path) : folder.resolve(path));
    return Object.assign(new omp.Disk(), {
      async readText(path: string) {
        const plain = await disk.readText(inside(path));
        const text = omp.isNotebook(path) ? await omp.readEditable(inside(path), path) : plain;
        omp.requireEditable(text, path);
        return text;
      },
      readBinary: async (path: string) => (omp.isNotebook(path) ? undefined : disk.readBinary(inside(path))),
      async writeText(path: string, text: string) {
        await disk.writeText(inside(path), await omp.storable(inside(path), path, text));
        return { text };
      },
      delete: (path: string) => disk.delete(inside(path)),
      move: (from: string, to: string, text?: string) => disk.move(inside(from), inside(to), text),
      exists: (path: string) => disk.exists(inside(path)),
      canonicalPath: inside,
    });
  }

  return {
    tag: omp.tag,
    async editable(path, text) {
      if (!omp.isNotebook(path)) return text;
      const folder = new Folder(host.scratch);
      try {
        folder.fill({ "read.ipynb": text });
        return await omp.readEditable(folder.resolve("read.ipynb"), path);
      } catch (error) {
        throw refusal(error);
      } finally {
        folder.remove();
      }
    },
    folded,
    header: omp.header,
    numbered: omp.numbered,

    async apply(folder, seen, input) {
      const snapshots = new omp.Snapshots();
      for (const [path, text] of Object.entries(seen)) snapshots.record(folder.resolve(path), folded(text));
      const fs = confined(folder);
      const enforceSeenLines = host.defaults["edit.enforceSeenLines"];
      const patcher = new omp.Patcher({ fs, snapshots, blockResolver: omp.blocks, enforceSeenLines });
      try {
        const patch = omp.Patch.parse(input, { cwd: folder.root });
        if (patch.sections.length === 0) throw new Refusal("the patch has no sections");
        await patcher.apply(patch);
      } catch (error) {
        throw refusal(error);
      }
    },
  };
}
