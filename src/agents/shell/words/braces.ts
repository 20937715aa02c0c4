import { UNKNOWN } from "../../actions.ts";
import { LIMITS } from "../limits.ts";
import { findUnquoted } from "./pattern.ts";

/** `a{b,c}` and `a{1..3}` as the words that they stand for. Too many of them give one unknown word. */
export function expandBraces(pattern: string): string[] {
  const done: string[] = [];
  const pending = [pattern];
  for (let steps = 0, next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (++steps > 2 * LIMITS.repeats || done.length >= LIMITS.repeats) return [UNKNOWN];
    const group = findGroup(next);
    if (!group) done.push(next);
    else for (const choice of group.choices.toReversed()) pending.push(group.before + choice + group.after);
  }
  return done;
}

/** The leftmost pair of braces that offers a choice. */
function findGroup(pattern: string): { before: string; choices: string[]; after: string } | undefined {
  const open: { start: number; commas: number[] }[] = [];
  let leftmost: { start: number; end: number; choices: () => string[] } | undefined;
  for (const at of findUnquoted(pattern, "{,}")) {
    if (pattern[at] === "{") open.push({ start: at, commas: [] });
    else if (pattern[at] === ",") open.at(-1)?.commas.push(at);
    else {
      const group = open.pop();
      if (!group || (leftmost && leftmost.start < group.start)) continue;
      const { start, commas } = group;
      const range = RANGE.exec(pattern.slice(start + 1, Math.min(at, start + 40)));
      const split = () =>
        [start, ...commas].map((from, index) => pattern.slice(from + 1, commas[index] ?? at));
      if (commas.length > 0) leftmost = { start, end: at, choices: split };
      else if (range) leftmost = { start, end: at, choices: () => listRange(range) };
    }
  }
  if (!leftmost) return undefined;
  const { start, end, choices } = leftmost;
  return { before: pattern.slice(0, start), choices: choices(), after: pattern.slice(end + 1) };
}

const RANGE = /^(?:(-?\d+)\.\.(-?\d+)|([a-z])\.\.([a-z]))(?:\.\.-?(\d+))?$/i;

function listRange([, first, last, firstLetter = "", lastLetter = "", stride]: RegExpExecArray): string[] {
  const from = first === undefined ? firstLetter.charCodeAt(0) : Number(first);
  const to = last === undefined ? lastLetter.charCodeAt(0) : Number(last);
  const step = (Number(stride) || 1) * (to < from ? -1 : 1);
  const length = Math.floor((to - from) / step) + 1;
  if (length > LIMITS.repeats) return [UNKNOWN];
  const values = Array.from({ length }, (_, index) => from + index * step);
  if (first === undefined || last === undefined) return values.map((code) => String.fromCharCode(code));
  const width = /^0\d/.test(first) || /^0\d/.test(last) ? Math.max(first.length, last.length) : 0;
  return values.map((value) => String(value).padStart(width, "0"));
}
