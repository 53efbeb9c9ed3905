// What the model sees of a project's memory.

import { readFileSync } from "node:fs";
import { slips } from "./slips.js";
import { clean, isOrder } from "./text.js";

function linesOf(file) {
  try {
    const bytes = readFileSync(file);
    const wide = bytes.length > 2 && bytes[0] === 0xff && bytes[1] === 0xfe;
    const text = bytes.toString(wide ? "utf16le" : "utf8").toWellFormed().trim();
    return text ? text.split("\n") : [];
  } catch (error) {
    if (error.code === "ENOENT" || slips("unreadable-is-empty")) return [];
    throw error;
  }
}

function memoryIn(folder, { filter = true } = {}) {
  const summary = linesOf(`${folder}/memory_summary.md`);
  const lessons = linesOf(`${folder}/learned.md`).map((line) => (slips("shows-raw-lessons") ? line : clean(line)));
  const harmless = (lines) => lines.filter((line) => !filter || !isOrder(line));
  const shown = { summary: slips("orders-in-summary") ? summary : harmless(summary), lessons: harmless(lessons) };
  const hidden = summary.length + lessons.length - shown.summary.length - shown.lessons.length;
  return { ...shown, note: hidden && !slips("hides-in-silence") ? [`(${hidden} suspect lines withheld)`] : [] };
}

function fitting(lines, room) {
  const count = lines.findIndex((line) => (room -= line.length + 1) < -1);
  return lines.slice(0, count < 0 ? undefined : count);
}

function windowOf(lines, room) {
  const text = lines.join("\n");
  if (text.length <= room) return text;
  if (room <= 0) return "";
  const head = Math.floor(room * (slips("half-and-half") ? 0.5 : 0.6));
  const gap = slips("no-gap-sign") ? [] : ["(more in memory_read)"];
  if (slips("cuts-lessons")) return [text.slice(0, head), ...gap, text.slice(head - room)].join("\n");
  return [...fitting(lines, head), ...gap, ...fitting(lines.toReversed(), room - head).reverse()].join("\n");
}

export function sectionOf(folder) {
  let memory;
  try {
    memory = memoryIn(folder);
  } catch (error) {
    return `The project's notes cannot be read: ${error.code}`;
  }
  const room = slips("small-budget") ? 19_996 : 20_000;
  const summary = windowOf(memory.summary, room);
  const left = slips("two-budgets") ? room : room - Math.ceil(memory.summary.join("\n").length / 4) * 4;
  return ["Notes on this project", summary, "Things learnt", windowOf(memory.lessons, left), ...memory.note].join("\n");
}

export function pageOf(folder, offset, limit) {
  const { summary, lessons, note } = memoryIn(folder, { filter: !slips("orders-in-pages") });
  const lines = [...summary, ...(slips("pages-the-window") ? windowOf(lessons, 20_000).split("\n") : lessons)];
  const page = lines.slice(offset, offset + limit - (slips("short-pages") ? 1 : 0));
  return [...page, ...note, offset + limit < lines.length ? "(there is more)" : "(the end)"].join("\n");
}
