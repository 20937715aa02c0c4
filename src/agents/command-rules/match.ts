import { getBoundName } from "../../analysis/team-rules/expressions.ts";
import { isKnown, UNKNOWN } from "../actions.ts";
import { isPlaceholder, matchWord, type Bindings, type Pattern } from "./pattern.ts";
import type { Spelling, Word } from "./spelling.ts";

export interface Command extends Spelling {
  env: Record<string, string>;
}

/**
 * Each way in which a command fits a pattern. There are several where a flag is repeated, or may take the next word.
 * With `isLenient`, what cannot be known fits anything.
 */
export function findReadings(pattern: Pattern, command: Command, { isLenient = false } = {}): Bindings[] {
  const readings: Bindings[] = [];
  const fit = (wanted: string, { text, also }: Word, bindings: Bindings) =>
    matchWord(wanted, text, bindings) ??
    (also === undefined ? undefined : matchWord(wanted, also, bindings)) ??
    (isLenient && !isKnown(text) ? bindings : undefined);
  const mayHideFlags = isLenient && command.operands.some(({ text }) => text.startsWith(UNKNOWN));
  // `pnpm $VERB` sees `pnpm run dev` as `pnpm dev`.
  const skipsRun =
    command.folders && command.operands[0]?.text === "run" && isPlaceholder(pattern.operands[0]?.text ?? "");

  /** `values` are the operands, on either side, that turned out to belong to a flag. */
  function matchFlags(index: number, bindings: Bindings, values: (Word | undefined)[]): void {
    const flag = pattern.flags[index];
    if (!flag) {
      const keep = (words: Word[]) => words.filter((word) => !values.includes(word));
      matchOperands(keep(pattern.operands), keep(command.operands), skipsRun ? 1 : 0, bindings);
      return;
    }
    const wanted = flag.value ?? flag.next?.text;
    if (mayHideFlags) matchFlags(index + 1, bindings, [...values, flag.next]);
    for (const { name, value, next } of command.flags) {
      // `--watch=false` is no `--watch`.
      if (!matchWord(flag.name, name, {}) || (wanted === undefined && value === "false")) continue;
      const given = value === undefined ? next : { text: value };
      if (wanted === undefined || (flag.next && !given)) matchFlags(index + 1, bindings, values);
      else {
        const added = given && fit(wanted, given, bindings);
        if (added) matchFlags(index + 1, added, [...values, flag.next, next]);
      }
    }
  }

  function matchOperands([wanted, ...rest]: Word[], words: Word[], from: number, bindings: Bindings): void {
    if (!wanted) {
      readings.push(bindings);
    } else if (/^\$\$\$\w*$/.test(wanted.text)) {
      const name = wanted.text === "$$$" ? undefined : getBoundName(wanted.text);
      for (let end = rest.length === 0 ? words.length : from; end <= words.length; end++) {
        const text = name && words.slice(from, end).map((word) => word.text);
        matchOperands(rest, words, end, name && text ? { ...bindings, [name]: text.join(" ") } : bindings);
      }
    } else {
      for (let at = from, word = words[at]; word; word = word.mayBeValue ? words[++at] : undefined) {
        const added = fit(wanted.text, word, bindings);
        if (added) matchOperands(rest, words, at + 1, added);
      }
    }
  }

  let bindings = matchWord(pattern.program, command.program, {});
  for (const [name, value] of pattern.env) {
    const text = command.env[name];
    bindings = bindings && text !== undefined ? fit(value, { text }, bindings) : undefined;
  }
  if (bindings) matchFlags(0, bindings, []);
  return readings;
}
