// Reads SQL far enough to tell its statements from its strings and comments.

export type Dialect = "postgres" | "mysql" | "sqlite";

/** A statement that loses data. */
export interface Loss {
  /** Its keywords alone, since the rest may be secret. */
  statement: string;
  /** Where the script itself names the database that it acts on. */
  database?: string;
  /** The script has connected to another server. */
  isElsewhere?: boolean;
}

interface Token {
  kind: "word" | "name" | "string" | "command" | "sign";
  text: string;
}

interface Session extends Omit<Loss, "statement"> {
  dialect: Dialect;
  include: (file: string) => string;
  /** The tables that the script made itself. */
  created: Set<string>;
  depth: number;
}

const MAX_DEPTH = 8;

const createTokenizer = (parts: Record<"skipped" | "command" | "string", RegExp>) =>
  new RegExp(
    [
      ...Object.entries(parts).map(([kind, { source }]) => `(?<${kind}>${source})`),
      /(?<name>"[^"]*"?|`[^`]*`?)|(?<word>[\p{L}\p{N}_$\uFFFF]+)|(?<sign>\S)/u.source,
    ].join("|"),
    "gimu",
  );

const TOKENIZERS: Record<Dialect, RegExp> = {
  postgres: createTokenizer({
    // The rows of a dump follow its `COPY … FROM stdin`.
    skipped: /--.*|\/\*[^]*?(?:\*\/|(?![^]))|^COPY\b.*\bstdin;\r?\n[^]*?(?:^\\\.|(?![^]))/,
    command: /\\[a-z]+.*/,
    string: /\bE'(?:\\[^]|[^'\\])*'?|(?:'[^']*'?)+|\$(?<tag>(?:[a-z_]\w*)?)\$[^]*?\$\k<tag>\$/,
  }),
  mysql: createTokenizer({
    // MySQL runs what stands in `/*! … */`.
    skipped: /(?:--(?!\S)|#).*|\/\*!\d*|\/\*[^]*?(?:\*\/|(?![^]))/,
    command:
      /(?<=(?:^|;)[ \t]{0,16})(?:source|use|\\[.u])[ \t]+(?![\s=]|index\b|key\b)[^;\n]+|^delimiter\b.*/,
    string: /'(?:\\[^]|[^'\\])*'?|"(?:\\[^]|[^"\\])*"?/,
  }),
  sqlite: createTokenizer({
    skipped: /--.*|\/\*[^]*?(?:\*\/|(?![^]))/,
    command: /^\.[a-z]+.*/,
    string: /(?:'[^']*'?)+/,
  }),
};

/** `include` gives the text of a file that the script runs. */
export function findLosses(sql: string, dialect: Dialect, include: Session["include"]): Loss[] {
  return readScript(sql, { dialect, include, created: new Set(), depth: 0 });
}

function readScript(sql: string, session: Session, isBlock = false): Loss[] {
  if (session.depth > MAX_DEPTH) return [];
  session.depth++;
  const losses: Loss[] = [];
  let statement: Token[] = [];
  for (const token of [...tokenize(sql, session.dialect), { kind: "sign", text: ";" } as const]) {
    const opensBranch = isBlock && /^(?:BEGIN|THEN|ELSE|LOOP)$/.test(toKeyword(token));
    const isEnd = token.kind === "sign" && token.text === ";" && !isUnfinishedRoutine(statement);
    if (token.kind !== "command" && !isEnd && !opensBranch) {
      statement.push(token);
      continue;
    }
    // `\gexec` runs the text that the query before it returns.
    if (token.text.startsWith("\\gexec")) losses.push(...readStrings(statement, session));
    losses.push(...readStatement(statement, session));
    if (token.kind === "command") losses.push(...readClientCommand(token.text, session));
    statement = [];
  }
  session.depth--;
  return losses;
}

function tokenize(sql: string, dialect: Dialect): Token[] {
  const tokens: Token[] = [];
  for (const { 0: text, groups = {} } of sql.matchAll(TOKENIZERS[dialect])) {
    const kind = (["word", "name", "string", "command", "sign"] as const).find((each) => groups[each]);
    const isQuoted = kind === "string" || kind === "name";
    if (kind) tokens.push({ kind, text: isQuoted ? unquote(text) : text });
  }
  return tokens;
}

function unquote(text: string): string {
  return text.replace(/^(?:E?['"`]|\$\w*\$)|(?:['"`]|\$\w*\$)$/gi, "").replaceAll("''", "'");
}

function toKeyword(token: Token | undefined): string {
  return token?.kind === "word" ? token.text.toUpperCase() : "";
}

/** The statements between a trigger's or a procedure's BEGIN and END are stored, and not run. */
function isUnfinishedRoutine(tokens: Token[]): boolean {
  if (toKeyword(tokens[0]) !== "CREATE") return false;
  const words = tokens.map(toKeyword).join(" ");
  if (!/ (?:TRIGGER|PROCEDURE|FUNCTION|EVENT) .* BEGIN\b/.test(words)) return false;
  const count = (pattern: RegExp) => words.match(pattern)?.length ?? 0;
  return count(/ BEGIN\b|(?<!END) CASE\b/g) > count(/ END(?! (?:IF|LOOP|WHILE|REPEAT)\b)(?![A-Z_\d])/g);
}

function readStrings(tokens: Token[], session: Session, isBlock = false): Loss[] {
  return tokens.flatMap(({ kind, text }) => (kind === "string" ? readScript(text, session, isBlock) : []));
}

/** psql's backslash commands, SQLite's dot commands, and MySQL's `source` and `use`. */
function readClientCommand(text: string, session: Session): Loss[] {
  const [name = "", ...words] = text.trim().replace(/;$/, "").split(/\s+/);
  const argument = unquote(words.join(" "));
  if (/^(?:\\ir?|\\include(?:_relative)?|\\\.|source|\.read)$/i.test(name))
    return readScript(session.include(argument), session);
  if (/^(?:\\c|\\connect|\\u|use)$/i.test(name)) {
    session.database = unquote(words[0] ?? "");
    session.isElsewhere ||= words.length > 2 || /[:=]/.test(argument);
  }
  return [];
}

function readStatement(tokens: Token[], session: Session): Loss[] {
  const first = toKeyword(tokens[0]);
  if (first === "DO" || first === "EXECUTE") return readStrings(tokens, session, true);
  if (!/^(?:CREATE|DROP|TRUNCATE|ALTER|DELETE|UPDATE|WITH)$/.test(first)) return [];
  const outline = toOutline(tokens);
  const made = /^CREATE (?:TEMP |TEMPORARY |UNLOGGED )?TABLE (?!IF )(\S+)/i.exec(outline)?.[1];
  if (made) session.created.add(made);

  const [statement, list = ""] = describe(outline) ?? [];
  if (!statement) return [];
  const { dialect, database, isElsewhere, created } = session;
  const isDatabase = statement === "DROP DATABASE" || (statement === "DROP SCHEMA" && dialect === "mysql");
  return list.split(",").flatMap((name) => {
    const owner = dialect === "mysql" && name.includes(".") ? name.split(".")[0] : database;
    return created.has(name) ? [] : { statement, database: isDatabase ? name : owner, isElsewhere };
  });
}

/** A statement on one line, without its strings and what stands in brackets. */
function toOutline(tokens: Token[]): string {
  let depth = 0;
  const words = tokens.flatMap(({ kind, text }) => {
    if (kind === "sign" && "()".includes(text)) depth += text === "(" ? 1 : -1;
    else if (depth === 0) return kind === "string" ? "''" : text.replace(/\s/g, "_");
    return [];
  });
  return words.join(" ").replace(/ ?([.,]) ?/g, "$1");
}

/** The keywords of a statement that loses data, and the names that follow them. */
function describe(outline: string): [statement: string, names: string | undefined] | undefined {
  const removal =
    /^(DROP (?:DATABASE|SCHEMA|TABLE|OWNED)|TRUNCATE)(?: (?:TABLE|ONLY|IF EXISTS)(?= ))*(?: (\S+)|$)/i.exec(
      outline,
    );
  if (removal?.[1]) return [removal[1].toUpperCase(), removal[2]];
  const altered = /^ALTER TABLE (?:IF EXISTS |ONLY )*(\S+) /i.exec(outline)?.[1];
  const dropsColumn =
    /[ ,]DROP (?!(?:CONSTRAINT|DEFAULT|NOT|INDEX|KEY|FOREIGN|PRIMARY|CHECK|IDENTITY|EXPRESSION)\b)/i;
  if (altered && dropsColumn.test(outline)) return ["DROP COLUMN", altered];
  const [, verb, table] =
    /^(?:WITH .*? )?(DELETE(?= FROM)|UPDATE(?=.* SET ))(?: FROM| ONLY)* (\S+)/i.exec(outline) ?? [];
  // What cannot be known may hold the condition.
  const isNarrowed = / (?:WHERE|JOIN|LIMIT|CONFLICT) |.\uFFFF$/i.test(outline.replace(table ?? "", "_"));
  return verb && !isNarrowed ? [`${verb.toUpperCase()} without WHERE`, table] : undefined;
}
