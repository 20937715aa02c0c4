import type { TSESLint } from "@typescript-eslint/utils";
import { toRelative } from "../../src/platform/files/paths.ts";
import type { Palette } from "../../src/analysis/tokens/palette.ts";
import type { Token } from "../../src/analysis/tokens/token.ts";
import type { Replacer } from "./replace-color.ts";
import type { ColorMatch } from "./scan-text.ts";

export type MessageId =
  "equalToken" | "equalTokens" | "nearestTokens" | "noTokens" | "couldNotCheck" | "useToken";

export type Advice = Pick<TSESLint.ReportDescriptor<MessageId>, "messageId" | "data" | "fix" | "suggest">;

export interface Tokens {
  palette: Palette;
  files: string[];
  /** The folder that messages give paths from. */
  root: string;
}

const MAX_EQUAL = 5;

/** What to say of a colour, and the fix or the suggestions to offer. `color` is its normal form. */
export function getAdvice(
  match: ColorMatch,
  color: string,
  { palette, files, root }: Tokens,
  replace: Replacer,
): Advice {
  const equal = palette.getEqual(color);
  const offered = equal.length > 0 ? equal.slice(0, MAX_EQUAL) : palette.getNearest(color);
  const [first] = offered;
  if (!first) {
    const file =
      files[0] === undefined ? "a token file, such as src/theme/tokens.ts," : toRelative(root, files[0]);
    return { messageId: "noTokens", data: { color: match.text, file } };
  }

  const describe = ({ name, value, file }: Token) => {
    const details = [
      ...(equal.length > 0 ? [] : [value]),
      ...(file === first.file ? [] : [toRelative(root, file)]),
    ];
    return details.length > 0 ? `\`${name}\` (${details.join(", ")})` : `\`${name}\``;
  };
  const more = equal.length > MAX_EQUAL ? ` and ${equal.length - MAX_EQUAL} more` : "";
  const data = {
    color: match.text,
    tokens: offered.map(describe).join(", ") + more,
    file: toRelative(root, first.file),
  };
  const messageId = equal.length === 0 ? "nearestTokens" : equal.length === 1 ? "equalToken" : "equalTokens";

  const replacements = offered.flatMap((token) => {
    const replacement = replace(match, token, equal.length === 1 && token.isConstant);
    return replacement ? { token, ...replacement } : [];
  });
  const [only] = replacements;
  if (only?.isSafe) return { messageId, data, fix: () => only.edits };
  const suggest = replacements.map(({ token, edits }) => ({
    messageId: "useToken" as const,
    data: { token: token.name, value: token.value },
    fix: () => edits,
  }));
  return { messageId, data, suggest };
}
