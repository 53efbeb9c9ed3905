// Folders as they travel: from a path to an entry, in which each character stands for one byte.

import * as fs from "node:fs";
import { join } from "node:path";

export type Entry = string | { executable: string } | { link: string } | { folder: true } | null;
export type Files = Record<string, Entry>;

const lstat = (path: string) => fs.lstatSync(path, { throwIfNoEntry: false });

export function emptyFolder(path: string): string {
  fs.rmSync(path, { recursive: true, force: true });
  fs.mkdirSync(path, { recursive: true });
  return path;
}

/** Each entry replaces what is at its path or in its way, in the order of the paths. No link is followed. */
export function lay(root: string, files: Files): void {
  for (const name of Object.keys(files).sort()) {
    const [entry, path, folders] = [files[name], join(root, name), name.split("/").slice(0, -1)];
    const above = folders.map((_, depth) => join(root, ...folders.slice(0, depth + 1)));
    if (entry === null && above.some(folder => !lstat(folder)?.isDirectory())) continue;
    for (const folder of above) if (!lstat(folder)?.isDirectory()) emptyFolder(folder);
    fs.rmSync(path, { recursive: true, force: true });
    if (entry === null) continue;
    if (typeof entry === "string") fs.writeFileSync(path, entry, "latin1");
    else if ("link" in entry) fs.symlinkSync(entry.link, path);
    else if ("folder" in entry) fs.mkdirSync(path);
    else fs.writeFileSync(path, entry.executable, { encoding: "latin1", mode: 0o755 });
  }
}

/** The files and links of a working tree. */
export function survey(root: string, below = ""): Files {
  const entries = fs.readdirSync(join(root, below)).flatMap((leaf): [string, Entry][] => {
    const [name, path] = [join(below, leaf), join(root, below, leaf)];
    const status = lstat(path)!;
    if (leaf === ".git") return [];
    if (status.isDirectory()) return Object.entries(survey(root, name));
    if (status.isSymbolicLink()) return [[name, { link: fs.readlinkSync(path) }]];
    const bytes = fs.readFileSync(path, "latin1");
    return [[name, status.mode & 0o100 ? { executable: bytes } : bytes]];
  });
  return Object.fromEntries(entries);
}
