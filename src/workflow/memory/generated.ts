import { getMarker } from "../../analysis/memory/markers.ts";

const HEADER_LINES = 12;
const COMMENT = /<!--[^]*?-->|^\s*(?:\/\/|\[\/\/\]:).*/gm;
const IN_COMMENT = /\b(?:auto)?generated\b|\b(?:do not|don't) (?:edit|modify)\b|자동(?:으로)? ?생성/i;
/** Outside a comment it must speak of this file, since "never edit generated files" is a common rule. */
const IN_TEXT = [
  /\bthis (?:file|document) (?:is|was|has been) (?:auto-?|automatically )?generated\b/i,
  /^\W*(?:(?:auto-?|automatically )?generated (?:by|from|with|file\b)|auto-?generated\W*(?:$|do not)|@generated)/im,
  /이 (?:파일|문서)[은는].{0,40}생성(?:되|됩|된 (?:파일|문서)입)/,
];

/** Whether the top of a file says that another tool writes all of it. */
export function isGenerated(text: string): boolean {
  const lines = text.split("\n", HEADER_LINES);
  const block = lines.findIndex((line) => getMarker(line) !== undefined);
  const header = lines.slice(0, block === -1 ? undefined : block).join("\n");
  // Like us, many tools own only what lies between a pair of markers.
  const comments = header.match(COMMENT)?.filter((comment) => !/(?:START|BEGIN|END)\b/.test(comment)) ?? [];
  const prose = header.replace(COMMENT, "");
  return comments.some((comment) => IN_COMMENT.test(comment)) || IN_TEXT.some((sign) => sign.test(prose));
}
