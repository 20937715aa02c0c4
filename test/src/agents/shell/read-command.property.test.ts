import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readCommand } from "../../../../src/agents/shell/reader/read-command.ts";
import { createTemporaryFolder, openProject } from "../../../support/project.ts";

const SEED = 20260101;
const FILES = { "a.txt": "one\n", "b c.txt": "two", "한.md": "셋\r\n", "sub/d.txt": "four\n", "sub/.e": "" };

const singleQuote = (text) => `'${text.replaceAll("'", "'\\''")}'`;
const doubleQuote = (text) => `"${text.replace(/["\\$`]/g, "\\$&")}"`;
const backslash = (text) => text.replace(/[^\w\n]/g, "\\$&").replaceAll("\n", () => "$'\\n'") || "''";
const quoted = (texts) =>
  fc.tuple(texts, fc.constantFrom(singleQuote, doubleQuote, backslash)).map(([text, quote]) => quote(text));
const text = fc.string({ unit: fc.constantFrom(..."ab한 \t\n'\"\\$`*?{},~#;|&<>()[]!%="), maxLength: 8 });
const join = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part)))
    .map((all) => all.join(""));

const expansion = fc.constantFrom(
  "${v}",
  "$v''",
  '"$v"',
  "${v%b*}",
  '"${v#?}"',
  "{x,y z}",
  "{x,'y z'}",
  "{1..2}",
  "*.txt",
  "sub/*",
  "?.md",
  "$(echo a  b)",
);
const word = fc
  .array(fc.oneof(quoted(text), expansion), { minLength: 1, maxLength: 3 })
  .map((parts) => parts.join(""));

function createFolder() {
  const project = openProject(createTemporaryFolder());
  project.write(FILES);
  return project;
}

/** Only commands made above are run: they print, or touch files in their own temporary folder. */
const runBash = (command, cwd) =>
  spawnSync("bash", ["-c", command], {
    cwd,
    encoding: "utf8",
    env: { HOME: cwd, PATH: process.env.PATH, LC_ALL: "C.UTF-8" },
  });

test("words expand as they do in bash", () => {
  const { root } = createFolder();
  fc.assert(
    fc.property(quoted(text), fc.array(word, { minLength: 1, maxLength: 4 }), (value, words) => {
      const command = `v=${value}; printf '%s\\0' - ${words.join(" ")}`;
      const { args } = readCommand(command, root).at(-1);
      expect(args.slice(1)).toEqual(runBash(command, root).stdout.split("\0").slice(0, -1));
    }),
    { seed: SEED, numRuns: 200 },
  );
});

const file = quoted(
  fc.constantFrom("a.txt", "b c.txt", "한.md", "new", "sub/d.txt", "sub/new", "sub/../a.txt"),
);
const redirect = join(fc.constantFrom(" > ", " >> ", " >| ", " 1>>"), file);
const printer = fc.oneof(
  join("echo x", word),
  join("echo -n x", word),
  join("printf '%s\\n' ", word, " ", word),
  join("cat <<< ", quoted(text)),
);
const step = fc.oneof(
  join(printer, redirect),
  join("{ ", printer, "; ", printer, "; }", redirect),
  join(printer, fc.constantFrom(" | tee ", " | tee -a "), file),
  join("cat", redirect, " <<'END'\n", text, "\nEND"),
  join("cat", redirect, " <<-END\n\t$v \\$v \\\\ \\a '$v'\n\tEND"),
  join("for n in 1 '2 3'; do echo $n", redirect, "; done"),
  join("(cd sub && ", printer, " >> d.txt)"),
  join("touch ", file),
  join("rm -f ", fc.oneof(file, fc.constantFrom("*.txt", "sub/*"))),
  // A source that is missing fails the command, and commands are taken to succeed.
  fc
    .tuple(fc.constantFrom("cp", "mv"), file)
    .chain(([program, source]) =>
      join(`touch ${source}; ${program} ${source} `, fc.oneof(file, fc.constantFrom("sub", "sub/", "."))),
    ),
);

test("the files that are predicted are the files that bash leaves", () => {
  fc.assert(
    fc.property(fc.array(step, { minLength: 1, maxLength: 6 }), (steps) => {
      const project = createFolder();
      const command = ["v='p  q'", ...steps].join("\n");
      const predicted = { ...FILES };
      for (const action of readCommand(command, project.root)) {
        const name = action.path && path.relative(project.root, action.path);
        if (action.kind === "write") predicted[name] = action.text;
        if (action.kind === "delete") delete predicted[name];
      }

      runBash(command, project.root);
      const names = fs.readdirSync(project.root, { recursive: true }).filter((name) => name !== "sub");
      expect(predicted).toEqual(Object.fromEntries(names.map((name) => [name, project.read(name)])));
    }),
    { seed: SEED, numRuns: 150 },
  );
});

test("any text is read without an error, into absolute paths", () => {
  const { root } = createFolder();
  const token = fc.constantFrom(
    ..."git rm mv cp ln cd find xargs env bash eval sed cat tee npx pnpm export local trap source printf patch".split(
      " ",
    ),
    ..."checkout restore apply -c -C -i -I -r -t -- -exec -delete -name {} + a.txt sub .. / * ~ constructor __proto__".split(
      " ",
    ),
    ...[
      "if",
      "then",
      "fi",
      "for x in",
      "do",
      "done",
      "case",
      "f()",
      "{",
      "}",
      "(",
      ")",
      "[[",
      "((",
      "$(",
      "${",
      "`",
    ],
    ...[
      "'",
      '"',
      "\\",
      "\n",
      ";",
      "&&",
      "||",
      "|",
      ">",
      "<",
      "<<E",
      "<<<",
      "E",
      "$x",
      "x=",
      "$'\\0'",
      "\0",
      "\uFFFF",
      "\r",
    ],
  );
  fc.assert(
    fc.property(fc.array(token, { maxLength: 14, size: "max" }), (tokens) => {
      for (const action of readCommand(tokens.join(" "), root)) {
        const place = action.path ?? action.cwd ?? root;
        expect(path.isAbsolute(place) && !/[\0\uFFFF]/.test(place), place).toBe(true);
      }
    }),
    { seed: SEED, numRuns: 3000 },
  );
});
