// One form for the many ways to type a command. A rule's pattern is put into it too.
import { parseOptions, type OptionTable, type ParsedOptions } from "../../platform/process/parse-options.ts";

export interface Word {
  text: string;
  /** Another word that it counts as: `zod` for `zod@4`. */
  also?: string;
  /** It follows a flag that may or may not take a value. */
  mayBeValue?: boolean;
}

export interface Flag {
  /** One name for all of its spellings, without dashes. */
  name: string;
  value?: string;
  /** The operand that may be its value. */
  next?: Word;
}

export interface Spelling {
  program: string;
  operands: Word[];
  flags: Flag[];
  /** What follows the first operand is a list in no order, as the packages of `npm install` are. */
  isList?: boolean;
  /** The folders that it changes to before it works, as with `git -C`. */
  folders?: string[];
}

type Parts = Pick<Spelling, "operands" | "flags">;

/** The programs whose long flags have one dash. */
const HAS_SINGLE_DASH = /^(?:find|go|terraform|tofu|java|xcodebuild|ffmpeg|openssl|sqlite3)$/;

export function toParts({ operands: texts, given }: ParsedOptions): Parts {
  const operands = texts.map((text): Word => ({ text }));
  const flags = given.map(({ name, value, isNegation, nextOperand = -1 }): Flag => {
    const next = operands[nextOperand];
    if (next) next.mayBeValue = true;
    return { name: isNegation ? `no-${name}` : name, value, next };
  });
  return { operands, flags };
}

/** For a program of which little or nothing is known. `-rf` is two flags, and `-delete` is one. */
export function readWords(program: string, args: readonly string[], table: OptionTable = ""): Parts {
  const isLong = HAS_SINGLE_DASH.test(program) ? /^-\w/ : /^-(?:[a-z]{5}|\w+[=*]|\w+-)/i;
  const words = args.map((arg) => (isLong.test(arg) ? `-${arg}` : arg));
  return toParts(parseOptions(words, table));
}

/** A package may be named with its version. */
export function withoutVersion(word: Word): Word {
  return Object.assign(word, { also: word.text.replace(/(?<=.)@.*/, "") });
}
