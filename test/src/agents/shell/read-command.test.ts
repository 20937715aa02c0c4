import path from "node:path";
import { describe, expect, test } from "vitest";
import { UNKNOWN } from "../../../../src/agents/actions.ts";
import { LIMITS } from "../../../../src/agents/shell/limits.ts";
import { readCommand } from "../../../../src/agents/shell/reader/read-command.ts";
import { createTemporaryFolder, openProject } from "../../../support/project.ts";

const project = openProject(createTemporaryFolder());
project.write({
  "a.ts": "one\n",
  "b.ts": "two\n",
  ".hidden.ts": "",
  "logo.png": new Uint8Array([0x89, 0, 0xff]),
  "src/화면 하나.tsx": "",
  "src/app/[id].tsx": "",
  "fix.patch":
    "--- a/a.ts\n+++ b/a.ts\n@@ -1 +1 @@\n-one\n+1\n--- a/b.ts\n+++ /dev/null\n@@ -1 +0,0 @@\n-two\n",
});

const read = (command) => readCommand(command, project.root);
const relative = (file) => path.relative(project.root, file) || ".";
const getPaths = (command) =>
  read(command).flatMap((action) =>
    action.path ? `${action.kind} ${relative(action.path)}${action.recursive ? "/**" : ""}` : [],
  );
const getLastExec = (command) => read(command).findLast(({ kind }) => kind === "exec");
const getText = (command) => read(command).findLast(({ kind }) => kind === "write").text;

describe("words", () => {
  test.each([
    [String.raw`run a\ b 'c d' "e"'f' "" $'\t'`, ["a b", "c d", "ef", "", "\t"]],
    ['x="a b"; run $x "$x" -$x-', ["a", "b", "a b", "-a", "b-"]],
    ['x=; run $x "$x"', [""]],
    [
      "run {a,b{1..3}}.ts {} {a} '{a,b}' {01..03..2}",
      ["a.ts", "b1.ts", "b2.ts", "b3.ts", "{}", "{a}", "{a,b}", "01", "03"],
    ],
    [String.raw`run {'a,b',c\\,"{"}. '$'{d,e} x{,y}`, ["a,b.", "c\\.", "{.", "$d", "$e", "x", "xy"]],
    ["run *.ts '*.ts' [!a].ts *.none", ["a.ts", "b.ts", "*.ts", "b.ts", "*.none"]],
    [
      "run .*.ts */ src/*.tsx src/app/[id].tsx",
      [".hidden.ts", "src/", "src/화면 하나.tsx", "src/app/[id].tsx"],
    ],
    ["rm a.ts; touch c.ts; run *.ts", ["b.ts", "c.ts"]],
    ["HOME=/h; run ~ ~/a '~' a~ ~kim", ["/h", "/h/a", "~", "a~", UNKNOWN]],
    [
      "f=src/a.test.js; run ${f%.js} ${f%%.*} ${f##*/} ${f/a./b.}",
      ["src/a.test", "src/a", "a.test.js", "src/b.test.js"],
    ],
    ["e=; v=1; run ${e:-x} ${v:-x} ${v:+y} ${OUTER:-x}", ["x", "1", "y", UNKNOWN]],
    ['l=(a "b c"); l+=(d); run "${l[@]}" ${l[2]}', ["a", "b c", "d", "d"]],
    ['f() { shift; run "$@" "$1"; }; f a "b c"', ["b c", "b c"]],
    ["run $(echo a b) `basename src/x.ts .ts` $(< a.ts)", ["a", "b", "x", "one"]],
    ["run $OUTER a$(date)b $((1 + 1))", [UNKNOWN, `a${UNKNOWN}b`, UNKNOWN]],
    ["x=1; (x=2); x=3 | cat; x=4 true; run $x", ["1"]],
    ["x=1; f() { local x=2; }; f; run $x", ["1"]],
    ["x=1; y=1; z=1; test -f q || x=2; read y; ((z++)); run $x $y $z", [UNKNOWN, UNKNOWN, UNKNOWN]],
    ["IFS=,; x=a,b; run $x", [UNKNOWN]],
  ])("%s", (command, args) => {
    expect(getLastExec(command)).toMatchObject({ program: "run", args });
  });
});

describe("the program", () => {
  test.each([
    "/usr/bin/env -i A=1 sudo -u kim timeout -s KILL 5 nohup tool x",
    "time nice -n 5 command /opt/tool x",
    "bash -euo pipefail -c 'tool $1' name x",
    "sh <<< 'tool x'",
    "echo x | xargs -I{} tool {}",
    "echo dG9vbCB4 | base64 -d | sh",
    "npx --yes tool@2 x",
    "pnpm --silent exec tool x",
    "yarn dlx -p other tool x",
    "dotenv -e .env -- cross-env A=1 tool.exe x",
    "node node_modules/.bin/tool x",
    "rtk tool x",
    "uv run --with other tool x",
    "direnv exec . tool x",
    "op run --env-file .env -- tool x",
    "pnpm tool x",
    "bun run tool x",
    "case $1 in a) until tool x; do tool x; done;; esac",
    "[[ -n $(tool x) ]]",
  ])("is found in %s", (command) => {
    expect(getLastExec(command)).toMatchObject({ program: "tool", args: ["x"] });
  });

  test("has the wrappers that were taken off", () => {
    expect(getLastExec("sudo -E npx tool x").wrappers).toEqual([
      ["sudo", "-E", "npx", "tool", "x"],
      ["npx", "tool", "x"],
    ]);
    expect(getLastExec("npx other; tool").wrappers).toBeUndefined();
  });

  test.each([
    ["op run -- tool <<'EOF'\ndrop $x\nEOF", "drop $x\n"],
    ["echo drop | npx tool", "drop\n"],
    ["tool < a.ts", "one\n"],
    ["other | tool", UNKNOWN],
  ])("has its input in %j", (command, text) => {
    expect(getLastExec(command).stdin()).toBe(text);
  });

  test("has a heredoc that is substituted as an argument", () => {
    expect(getLastExec(`tool -m "$(cat <<'EOF'\nfix: it's\n\nbody\nEOF\n)"`).args).toEqual([
      "-m",
      "fix: it's\n\nbody",
    ]);
  });

  test("has the variables that reach it", () => {
    expect(getLastExec("A=1; export B=2 C=3; D=4 env -u C E=5 tool").env).toEqual({ B: "2", D: "4", E: "5" });
  });

  test.each([
    ["cd src && cd app && tool", "src/app"],
    ["cd src; cd -; tool", "."],
    ["pushd src; popd; (cd src); cd src | cat; tool", "."],
    ["cd src || exit 1; tool", "src"],
    ["if test -d x; then cd x; else tool; fi", "."],
    ["env -C src tool", "src"],
  ])("runs where %s leaves it", (command, folder) => {
    expect(relative(getLastExec(command).cwd)).toBe(folder);
  });

  test.each(['cd "$DIR"', "if test -d x; then cd x; fi"])("has no known folder after %s", (command) => {
    expect(getLastExec(`${command}; rm a.ts`).isCwdUnknown).toBe(true);
    expect(getPaths(`${command}; rm a.ts`)).toEqual([]);
  });
});

describe("paths", () => {
  test.each([
    ["tool < a.ts > out 2>> err 2>&1 > /dev/null", ["read a.ts", "write out", "write err"]],
    ["head -n 5 a.ts; sed -n 1p b.ts", ["read a.ts", "read b.ts"]],
    ["grep -A 2 a.ts src; rg -e x -g '*.ts' b.ts", ["read src", "read b.ts"]],
    ["sed -i.bak -e s/a/b/ a.ts; sed -i .bak s/a/b/ b.ts", ["write a.ts", "write b.ts"]],
    ["perl -0777 -i -pe s/a/b/ a.ts; perl -ne print b.ts", ["write a.ts"]],
    ["rm -rf src a.ts -- -x", ["delete src/**", "delete a.ts", "delete -x/**"]],
    ["cp a.ts b.ts src", ["write src/a.ts", "write src/b.ts"]],
    ["mkdir -p x/y && cp a.ts x/y", ["write x/y/a.ts"]],
    ["cp src lib; cp -r src lib", ["write lib/**"]],
    ["mv src lib", ["delete src/**", "write lib/**"]],
    ["chmod -R -w src", ["chmod src/**"]],
    ["find . -maxdepth 1 \\( -name 'a*' -o -iname 'B*' \\) -delete", ["delete a.ts", "delete b.ts"]],
    [
      "find . -path ./src -prune -o -name '*.ts*' ! -name '.*' -exec rm {} \\;",
      ["delete a.ts", "delete b.ts"],
    ],
    ["find . -name '*.ts' -exec grep -q x {} \\; -delete", []],
    ["patch -p1 < fix.patch", ["read fix.patch", "write a.ts", "delete b.ts"]],
    ["git apply --check fix.patch; git rm -n a.ts; git rm --cached a.ts", []],
    ["git -C src restore app", ["write src/app/**"]],
    ['rm "$FILE" src/$(date); node build.js a.ts', []],
  ])("%s", (command, expected) => {
    expect(getPaths(command)).toEqual(expected);
  });

  test("a move carries its text and its source", () => {
    expect(read("git mv a.ts c.ts").slice(1)).toEqual([
      { kind: "delete", via: "git", path: project.path("a.ts"), isMove: true },
      {
        kind: "write",
        via: "git",
        path: project.path("c.ts"),
        movedFrom: project.path("a.ts"),
        text: "one\n",
      },
    ]);
  });
});

describe("the text afterwards", () => {
  test.each([
    ["cat > c.ts <<'EOF'\n$a `b` \\n\nEOF", "$a `b` \\n\n"],
    ["x=1; cat <<EOF > c.ts\n$x \\$x \\`y\\` \\n \\\nz\nEOF", "1 $x `y` \\n z\n"],
    ["cat <<-EOF | tee -a a.ts\n\t\tmore\n\tEOF", "one\nmore\n"],
    ["cat > c.ts <<'EOF'\r\n한글\r\nEOF\r\n", "한글\r\n"],
    ["echo -n x >> a.ts; echo -e 'y\\tz' >> a.ts", "one\nxy\tz\n"],
    ["printf '%s=%d%%\\n' a 1 b 2 > c.ts", "a=1%\nb=2%\n"],
    ["{ echo top; cat a.ts; } > new && mv new a.ts", "top\none\n"],
    ["cat a.ts > a.ts", ""],
    ["cp b.ts a.ts", "two\n"],
    ["rm a.ts; echo x >> a.ts", "x\n"],
    ["for n in 1 2; do echo $n; done > c.ts", "1\n2\n"],
    ["apply_patch <<'EOF'\n*** Begin Patch\n*** Update File: a.ts\n-one\n+1\n*** End Patch\nEOF", "1\n"],
  ])("is known for %j", (command, text) => {
    expect(getText(command)).toBe(text);
  });

  test.each([
    "tool > c.ts",
    "cat > c.ts <<EOF\n$OUTER\nEOF",
    "echo x > c.ts; sed -i s/x/y/ c.ts",
    "sed -i s/x/y/ a.ts; echo x >> a.ts",
    "tool || echo x > c.ts; echo y >> c.ts",
    "node generate.js && cp b.ts a.ts",
    "cat -n a.ts > c.ts",
    "printf '%5s' x > c.ts",
    "cp logo.png c.png",
    "cp missing.ts c.ts",
  ])("is not guessed for %j", (command) => {
    expect(getText(command)).toBeUndefined();
  });
});

describe("limits", () => {
  const getReasons = (command) => read(command).flatMap(({ reason }) => reason ?? []);

  test("a command that is too long is not read at all", () => {
    expect(read(`cat > c.ts <<'EOF'\n${"x".repeat(LIMITS.commandLength)}\nEOF`)).toEqual([
      { kind: "unread", reason: expect.stringContaining(`${LIMITS.commandLength} characters`) },
    ]);
  });

  test("xargs with more files than steps is read in part, and its program is still seen", () => {
    const actions = read(`xargs -I{} sh -c 'tool {}' <<EOF\n${"a\n".repeat(LIMITS.steps)}EOF\nlast`);
    expect(actions.slice(-2)).toMatchObject([{ program: "tool", args: [UNKNOWN] }, { program: "last" }]);
  });

  test.each([
    ["for a in {1..200}; do for b in {1..200}; do tool; done; done", "steps"],
    [`x=12345678; ${"x=$x$x; ".repeat(40)}`, "characters"],
    ["x='eval $x'; eval $x", "nests"],
    ["for n in {1..600}; do export V$n=1; done", "variables"],
  ])("%s is cut short, and says so", (command, word) => {
    expect(getReasons(command)).toEqual([expect.stringContaining(word)]);
  });

  test.each([
    ["sums", `echo $((${"1+".repeat(50_000)}1))`],
    ["subshells", `${"( ".repeat(300)} tool ${") ".repeat(300)}`],
    ["substitutions", `${"echo $(".repeat(300)} tool ${")".repeat(300)}`],
  ])("%s that nest too deeply are not skipped in silence", (_, command) => {
    expect(getReasons(command)).toEqual([expect.stringContaining("256 levels")]);
  });

  test.each([
    "for n in {1..1000000}; do tool $n; done",
    `tool ${"{a,b}".repeat(40)}`,
    "f() { f; f; }; f",
    `tool ${"/*".repeat(2100)}`,
    `tool ${"*a".repeat(200)}`,
    `for n in {1..60}; do cat a.ts a.ts >> a.ts; done`,
    `for n in {1..999}; do tool */*/* */* */*/* */*; done`,
  ])("what follows %j is still read", (command) => {
    expect(getLastExec(`${command}\nlast`).program).toBe("last");
  });
});
