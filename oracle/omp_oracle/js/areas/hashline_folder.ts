// The folder that one Hashline case runs in, and what an engine must offer to run there.

import * as fs from "node:fs";
import * as path from "node:path";
import { Refusal } from "../host";

export type Files = Record<string, string>;

export interface Engine {
  tag(text: string): string;
  /** What `read` takes a file's text to be: for a notebook, that of its cells. Throws `Refusal` if it cannot. */
  editable(path: string, text: string): Promise<string>;
  /** The text that line numbers refer to. */
  folded(text: string): string;
  header(path: string, tag: string): string;
  numbered(text: string): string;
  /** Change the files in `folder`, or throw `Refusal`. `seen` has editable texts. */
  apply(folder: Folder, seen: Files, patch: string): Promise<void>;
}

// What omp reads as an absolute path, a home folder or a URL.
const NOT_RELATIVE = /^[:@]?[/\\~]|:\//;

export class Folder {
  readonly root: string;

  constructor(parent: string) {
    this.root = fs.realpathSync(fs.mkdtempSync(path.join(parent, "case-")));
  }

  /** The absolute form of a path from a request. */
  resolve(spelling: string): string {
    const relative = spelling.replace(/^\[([^#]+)(#\w{4})?\]\s*$/, "$1");
    if (NOT_RELATIVE.test(relative)) throw new Refusal(`${relative} is not relative to the project`);
    return this.confined(path.resolve(this.root, relative.replace(/^:(?=\.\.?\/)/, "")));
  }

  holds(spelling: string): boolean {
    try {
      return Boolean(this.resolve(spelling));
    } catch (error) {
      if (error instanceof Refusal) return false;
      throw error;
    }
  }

  confined(absolute: string): string {
    if (!path.resolve(absolute).startsWith(this.root + path.sep)) {
      throw new Refusal(`${absolute} is outside the project`);
    }
    return absolute;
  }

  fill(files: Files): void {
    for (const [name, text] of Object.entries(files)) {
      const target = this.resolve(name);
      fs.mkdirSync(path.dirname(target), { recursive: true });
      fs.writeFileSync(target, text);
    }
  }

  contents(): Files {
    const entries = fs.readdirSync(this.root, { recursive: true, withFileTypes: true });
    const files = entries.filter((entry) => entry.isFile()).map((entry) => path.join(entry.parentPath, entry.name));
    return Object.fromEntries(files.map((file) => [path.relative(this.root, file), fs.readFileSync(file, "utf8")]));
  }

  remove(): void {
    fs.rmSync(this.root, { recursive: true, force: true });
  }
}
