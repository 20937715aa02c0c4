import { listOpeningComments } from "./opening-comments.ts";

/** A generator's templates carry the header of what they become. */
const TEMPLATE =
  /(?:^|\/)(?:_?templates?\/|(?:header|banner|preamble)\.txt$)|\.(?:hbs|handlebars|ejs|eta|mustache|njk|liquid|j2|jinja2?|te?mpl|tpl|template|in)(?:\.\w+)?$/i;

/** Each is tried on one clause, and says that this very file is generated. */
const IS_GENERATED = [
  /\bthis (?:\w+ )?(?:file|code|module|class|document|page|schema|script) (?:is|was|has been) (?:\w+[ -]|auto)?generated\b/i,
  /^(?:this is (?:an? )?|(?:it is|it's|file (?:is|was)|these (?:types|definitions) are|code|file) )?(?:(?:auto|automatically|machine)[ -]?|code )?generated(?: (?:by|from|with|using|via|on|at|file|code|automatically|do not)\b|$)/i,
  /^(?:auto|automatically)[ -]?generated (?!files\b)(?!.*\b(?:is|are|live|go|goes)\b)/i,
  /\b(?:this (?:auto-?)?generated file|(?:it is|it's) (?:auto-?|automatically )?generated)\b/i,
  /^이 (?:파일|문서|코드)[은는].{0,80}생성(?:되|됩|됨|됐|했|[된한] (?:파일|문서|코드|것)[입이])/,
  /자동(?:으로)? ?생성(?:됨|되었|됐|(?:된|되는)? ?(?:파일|코드|문서)(?:$|[입이임 ])|$)/,
];
const GENERATED_TAG = /^@generated(?:$| (?:by|from|SignedSource)\b)/m;

const FORBIDS_EDITS = [
  /\b(?:not|never|don['’]?t|shouldn['’]t) (?:to |be )?(?:(?:manually|directly|hand)[ -])?(?:edit|modif|change|touch|alter|update|make (?:\w+ ){0,2}(?:changes|edits))/i,
  /\b(?:changes|edits|modifications)\b.{0,100}\b(?:will|would|may) (?:be|get) (?:lost|overwritten|discarded)/i,
  /(?:(?:수정|편집|변경)하지|고치지|건드리지) ?(?:마|말)|(?:수정|편집|변경)(?:[을은]? ?(?:금지|불가)|(?:하면|해서는) 안)/,
];

/** Only a part is generated, or edits are welcome after all. */
const IS_PARTLY_FREE = [
  /\b(?:START|BEGIN)\b|\b(?:begin|start)(?::| of)? (?:auto-?)?generated|[:-](?:start|begin)\b|generated (?:begin|start)/,
  /\b(?:(?:this|following|next|generated) (?:section|block|region|part)|(?:below|above) this line|between|except)\b/i,
  /\b(?:(?:section|block|region|lines?|table|list) below|(?:edit|modify) (?:below|(?:this|these|the next) lines?))\b/i,
  /\b(?:(?:safe|free) to|you (?:can|may)) (?:edit|modify) (?:it|this)\b/i,
  /(?:이|아래|다음) ?(?:블록|구간|영역|부분|섹션)/,
];

/** A generator describes its output in the same words. */
const DESCRIBES_GENERATOR =
  /^(?:(?:this|a) (?:script|file|module|tool) (?:that |which )?|script to )?(?:(?:re)?generates|writes|emits|prepends)\b|^(?:script to generate|generator (?:for|of))\b|생성(?:하는 스크립트|한다$|합니다$)/i;

const GENERATOR = [
  /generated (?:\w+ )?(?:from \S+ )?(?:by|with|using|via):? (?:running |the (?:command |script )?)?(.+?)(?:[.,;!](?:\s|$)|\s[-–—(]|\s(?:from|on|at|and|do not)\b|$)/im,
  /\b(?:run|running|regenerate with):? (`[^`]+`)/i,
  /(`[^`]+`|[\w@./:-]+) ?(?:에 의해|[이가]|으?로|에서) (?:자동(?:으로)? ?)?생성/,
];

/** Whether a file's header says that all of it is generated and must not be edited, and by what, where it says so. */
export function readGeneratedHeader(file: string, text: string): { generator?: string } | undefined {
  if (TEMPLATE.test(file)) return undefined;
  const header = listOpeningComments(file, text).flatMap(toLines).join("\n");
  // Words in quotes are mentioned, and not said.
  const said = header.replace(/`[^`]*`|"[^"]*"|(?<!\w)'[^']*'/g, "x");
  const prose = said.replaceAll("\n", " ");
  const toClauses = (lines: string) =>
    lines
      .split(/[.!:;,](?:\s|$)|\s[-–—|/]+\s|[\n()[\]]/)
      .map((clause) => clause.replace(/^[^\p{L}]+/u, "").replace(/(?<=[\p{L}\d])[^\p{L}\d]+$/u, ""));
  const clauses = [...toClauses(said), ...toClauses(prose)];

  const isGenerated = clauses.some((clause) => IS_GENERATED.some((sign) => sign.test(clause)));
  const isClosed =
    GENERATED_TAG.test(said) || (isGenerated && FORBIDS_EDITS.some((sign) => sign.test(prose)));
  // A long header goes on to other matters, in which "between" means nothing.
  const notice = said
    .split("\n")
    .filter((line) => /generated|edit|modif|START|BEGIN|생성|수정/i.test(line))
    .join(" ");
  if (!isClosed || IS_PARTLY_FREE.some((sign) => sign.test(notice))) return undefined;
  const opening =
    clauses.find((clause) => clause !== "" && !/^(?:eslint|ts-|prettier|biome)/.test(clause)) ?? "";
  if (DESCRIBES_GENERATOR.test(opening) && !/generated|자동/i.test(opening)) return undefined;
  const generator = GENERATOR.map((sign) => sign.exec(header)?.[1]).find(Boolean);
  return { generator: generator?.replace(/[`"']/g, "").slice(0, 100) };
}

/** A comment's lines without their markers. A comment within the comment is an example. */
function toLines(comment: string): string[] {
  return comment
    .replace(/^(?:\{?\/\*+!?|<!--|"""|\[\/\/\]: *(?:#|<>)|\/\/+|#+|--+|;+)|(?:\*\/\}?|-->|""")$/g, "")
    .split("\n")
    .map((line) => line.replace(/^\s*\*+/, "").trim())
    .filter((line) => !/^\/[/*] /.test(line));
}
