// Writing learned.md: lock, read, merge, write a draft, check, rename.

import { randomUUID } from "node:crypto";
import * as fs from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { slips } from "./slips.js";

const BOM = "\ufeff";
const MOST = 100;
const isLesson = (line) => line.trimStart().startsWith("- ");
const same = (one, other) => (one && other ? one.equals(other) : one === other);

async function read(file) {
  try {
    return await fs.readFile(file);
  } catch (error) {
    if (error.code === "ENOENT" || slips("writes-blind")) return null;
    throw error;
  }
}

async function lock(file, patience) {
  if (slips("no-lock")) return;
  const deadline = Date.now() + (slips("fixed-timeout") ? 300 : patience);
  for (;;) {
    try {
      return await fs.writeFile(file, `${process.pid}`, { flag: "wx" });
    } catch (error) {
      if (error.code !== "EEXIST") throw error;
      if (slips("lock-by-process") && ["", `${process.pid}`].includes(await fs.readFile(file, "utf8"))) return;
      if (Date.now() < deadline) await sleep(5);
      else if (slips("steals-lock")) return;
      else throw new Error("Somebody else is writing.");
    }
  }
}

function merge(bytes, line, policy) {
  if (bytes?.length === 0 && !slips("fills-empty-file")) throw new Error("The file is being written.");
  let text = new TextDecoder("utf-8", { fatal: !slips("mends-utf-8"), ignoreBOM: true }).decode(bytes ?? undefined);
  const mark = text.startsWith(BOM) ? BOM : "";
  text = slips("trims-file") ? text.trim() : text.slice(mark.length);
  const lines = (text ? text.replace(/\n$/, "").split("\n") : []).filter((old) => old.trim() !== line);
  const places = lines.flatMap((old, at) => (isLesson(old) ? [at] : []));
  const dropped = places.slice(MOST - (slips("evicts-late") && policy !== "refuse" ? 0 : 1));
  const count = places.length + 1 - dropped.length;
  if ((dropped.length || (slips("full-early") && count === MOST)) && policy === "refuse" && !slips("evicts-unasked")) {
    throw new Error(`There are ${places.length} lessons, and room for 0.`);
  }
  const kept = lines.filter((_, at) => !dropped.includes(at));
  kept.splice(places[0] ?? kept.length, 0, line);
  return { text: `${slips("drops-bom") ? "" : mark}${kept.join("\n")}\n`, count, dropped: dropped.length };
}

async function unchanged(file, old) {
  if (slips("no-second-look")) return true;
  if (slips("checks-size-only")) return (await read(file))?.length === old?.length;
  if (slips("unreadable-is-unchanged")) return read(file).then((now) => same(now, old), () => true);
  return same(await read(file), old);
}

async function replace(file, old, text) {
  const draft = `${file}.${randomUUID()}.tmp`;
  try {
    if (slips("checks-too-early") && !(await unchanged(file, old))) return false;
    await fs.writeFile(draft, text, { flag: "wx" });
    if (!slips("checks-too-early") && !(await unchanged(file, old))) return false;
    if (slips("unlinks-first")) await fs.rm(file, { force: true });
    if (slips("in-place")) await fs.writeFile(file, text);
    else if (slips("copies-if-rename-fails")) await fs.rename(draft, file).catch(() => fs.copyFile(draft, file));
    else await fs.rename(draft, file);
    return true;
  } finally {
    await fs.rm(draft, { force: true });
  }
}

export async function store(folder, line, { lockTimeoutMs, evictionPolicy, writeEnabled }) {
  const file = `${folder}/learned.md`;
  if (slips("makes-folder")) await fs.mkdir(folder, { recursive: true });
  await fs.stat(folder).catch(() => Promise.reject(new Error("omp has made no folder for this project yet.")));
  await lock(`${file}.lock`, lockTimeoutMs);
  try {
    if (!writeEnabled && slips("locks-when-read-only")) throw new Error("Writing is off.");
    if (slips("sweeps-tmp")) for (const name of await fs.readdir(folder)) if (name.endsWith(".tmp")) await fs.rm(`${folder}/${name}`);
    for (let attempt = 0; attempt < 3; attempt++) {
      const old = await read(file);
      if (old?.length && old.at(-1) !== 10 && !(await unchanged(file, old))) throw new Error("The file is being written.");
      const merged = merge(old, line, evictionPolicy);
      if (slips("keeps-backup") && merged.dropped) await fs.writeFile(`${file}.evicted`, old);
      if (slips("touches-summary")) await fs.utimes(`${folder}/memory_summary.md`, new Date(), new Date()).catch(() => {});
      if (await replace(file, old, merged.text)) return merged;
    }
    throw new Error("The file keeps changing.");
  } finally {
    await fs.rm(`${file}.lock`, { force: true });
  }
}
