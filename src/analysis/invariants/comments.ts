import path from "node:path";
import { findScriptComments, type Comment } from "./script-comments.ts";

/** How to find one family of languages' comments. */
interface Syntax {
  /** File names, where `*` stands for any text. */
  names: string[];
  find: (text: string, fileName: string) => Comment[];
}

const SLASHES = /\/\/.*/;
const BLOCK = /\/\*[^]*?(?:\*\/|$(?![^]))/;
const HASH = /#.*/;
/** `#` starts a comment only at the start of a word, as `$#` and `a#b` show. */
const HASH_WORD = /(?<!\S)#.*/;
const DOUBLE_QUOTED = /"(?:\\.|[^"\\\n])*"/;
/** After a letter it is an apostrophe. */
const SINGLE_QUOTED = /(?<!\w)'(?:\\.|[^'\\\n])*'/;
const TRIPLE_QUOTED = /"""[^]*?"""|'''[^]*?'''/;
const HEREDOC = /(?<!<)<<[-~]?[ \t]*["']?(?<end>[A-Za-z_]\w*)["']?.*\r?\n(?:[^]*?\n)??[ \t]*\k<end>\r?$/;
/** A string at the start of a file, or straight under a line that opens a block. */
const DOCSTRING =
  /(?="""|''')(?<=(?:^(?<![^])(?:#.*\r?\n|\r?\n)*|:[ \t]*\r?\n[ \t]+))(?:"""[^]*?"""|'''[^]*?''')/;

const withExtensions = (list: string) => list.split(" ").map((extension) => `*.${extension}`);

const SYNTAXES: Syntax[] = [
  { names: withExtensions("ts tsx mts cts js jsx mjs cjs"), find: findScriptComments },
  { names: withExtensions("sql"), find: scanFor([/--.*/, BLOCK], [/'[^']*'/, DOUBLE_QUOTED]) },
  {
    names: [...withExtensions("yml yaml toml graphql gql"), "Makefile"],
    find: scanFor([HASH_WORD], [DOUBLE_QUOTED, SINGLE_QUOTED]),
  },
  {
    names: withExtensions("sh bash zsh rb"),
    find: scanFor([HASH_WORD], [/\\./, HEREDOC, /"(?:\\[^]|[^"\\])*"/, /'[^']*'/]),
  },
  {
    names: ["Dockerfile", "Dockerfile.*", "*.Dockerfile", "*.dockerfile", "Containerfile"],
    find: scanFor([HASH_WORD], [DOUBLE_QUOTED, SINGLE_QUOTED]),
  },
  {
    names: withExtensions("py pyi"),
    find: scanFor([HASH, DOCSTRING], [TRIPLE_QUOTED, DOUBLE_QUOTED, /'(?:\\.|[^'\\\n])*'/]),
  },
  { names: withExtensions("go"), find: scanFor([SLASHES, BLOCK], [/`[^`]*`/, DOUBLE_QUOTED, SINGLE_QUOTED]) },
  {
    names: withExtensions("swift kt kts java gradle scala dart cs rs c h cc cpp m mm php proto prisma"),
    find: scanFor([SLASHES, BLOCK], [TRIPLE_QUOTED, DOUBLE_QUOTED, /'(?:\\.|[^'\\\n])'/]),
  },
  { names: withExtensions("css"), find: scanFor([BLOCK], [DOUBLE_QUOTED, SINGLE_QUOTED]) },
  {
    names: withExtensions("scss less"),
    find: scanFor([SLASHES, BLOCK], [/url\([^)\n]*\)/, DOUBLE_QUOTED, SINGLE_QUOTED]),
  },
  { names: withExtensions("tf tfvars hcl"), find: scanFor([HASH, SLASHES, BLOCK], [HEREDOC, DOUBLE_QUOTED]) },
  {
    names: withExtensions("vue svelte astro html"),
    find: scanFor([/<!--[^]*?-->/, /(?<!\S)\/\/.*/, /(?<!\S)\/\*[^]*?\*\//], [DOUBLE_QUOTED, SINGLE_QUOTED]),
  },
];

/** For git, which cannot ask for files without an extension. It leaves out the kinds that hold most of a repository's bytes. */
export const COMMENTED_FILES = withExtensions(
  "json lock md snap map csv svg png jpg jpeg gif webp avif mp3 mp4 mov pdf ttf otf woff woff2 wasm zip gz jar",
).map((name) => `:!${name}`);

export function hasKnownComments(file: string): boolean {
  return findSyntax(file) !== undefined;
}

/** The comments of a text, which need not parse. */
export function findComments(text: string, file: string): Comment[] {
  return findSyntax(file)?.find(text, file) ?? [];
}

function findSyntax(file: string): Syntax | undefined {
  const name = path.basename(file);
  if (/\.mdx?$/.test(name)) return undefined;
  const find = (...forms: string[]) =>
    SYNTAXES.find(({ names }) => forms.some((form) => names.includes(form)));
  // Without an extension it is taken for a script, as `bin/deploy` and `Podfile` are.
  return (
    find(name, `*${path.extname(name)}`, `${name.split(".", 1).join("")}.*`) ??
    (name.includes(".") ? undefined : find("*.sh"))
  );
}

/** Goes through a text from the left, so that a comment's marks inside a literal start none. */
function scanFor(comments: RegExp[], literals: RegExp[]): Syntax["find"] {
  const join = (patterns: RegExp[]) => patterns.map(({ source }) => source).join("|");
  return (text) =>
    [...text.matchAll(new RegExp(`(?<comment>${join(comments)})|${join(literals)}`, "gm"))]
      .filter(({ groups }) => groups?.comment !== undefined)
      .map(({ index, 0: match }) => ({ start: index, end: index + match.length }));
}
