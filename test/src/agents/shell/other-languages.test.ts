import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { UNKNOWN } from "../../../../src/agents/actions.ts";
import { readCommand } from "../../../../src/agents/shell/reader/read-command.ts";
import { createTemporaryFolder, openProject } from "../../../support/project.ts";

const project = openProject(createTemporaryFolder());
project.write({ "a.ts": "", "b.ts": "", "src/c.ts": "" });

const getChanges = (command, options) =>
  readCommand(command, project.root, options)
    .filter(({ kind }) => kind === "write" || kind === "delete")
    .map(
      ({ kind, path: file, recursive }) =>
        `${kind} ${path.relative(project.root, file)}${recursive ? "/**" : ""}`,
    );

describe("a script within the command", () => {
  test.each([
    [`require("fs").writeFileSync("a.ts", fs.readFileSync("b.ts"))`, ["write a.ts"]],
    [`const file = "src/c.ts"; await appendFile(file, "x")`, ["write src/c.ts"]],
    [`fs.rmSync("src", { recursive: true }); fs.unlinkSync("a.ts")`, ["delete src/**", "delete a.ts"]],
    [`fs.writeFileSync("a.ts" + suffix, ""); fs.writeFileSync(\`\${folder}/a.ts\`, "")`, []],
    [`console.log('fs.rmSync("a.ts")') // fs.rmSync("b.ts")`, []],
    [`let file = "a.ts"; file += ".bak"; fs.writeFileSync(file, "")`, []],
    [`const file = "a.ts"\n  .replace("a", "b"); fs.writeFileSync(file, "")`, []],
    [`const file = "a.ts"; copies.forEach((file) => fs.writeFileSync(file, ""))`, []],
    [`process.chdir("src"); fs.writeFileSync("a.ts", "")`, []],
  ])("node: %s", (script, changes) => {
    expect(getChanges(`node <<'EOF'\n${script}\nEOF`)).toEqual(changes);
  });

  test.each([
    [`p = "a.ts"\ns = open(p).read()\nopen(p, "w").write(s)`, ["write a.ts"]],
    [`with open("a.ts", mode="r+") as f: pass`, ["write a.ts"]],
    [`p = Path("a.ts")\np.write_text("")\nPath("b.ts").write_bytes(b"")`, ["write a.ts", "write b.ts"]],
    [`os.remove("a.ts")`, ["delete a.ts"]],
    [`open("a.ts", "rb"); archive.open("a.ts", "w"); open(f"{x}/a.ts", "w")`, []],
    [`note = """it's\nopen("a.ts", "w")\n""" # open("b.ts", "w")`, []],
    [`p = "a.ts"\nfor p in others: open(p, "w")`, []],
  ])("python: %s", (script, changes) => {
    expect(getChanges(`python3 - <<'EOF'\n${script}\nEOF`)).toEqual(changes);
  });

  test.each([
    [`node -p 'fs.writeFileSync("c.ts", "")'`, ["write c.ts"]],
    [`node -pe 'fs.writeFileSync("c.ts", "")'`, ["write c.ts"]],
    [`cd src && node -e 'fs.writeFileSync("c.ts", "")'`, ["write src/c.ts"]],
    [`python -c 'open("a.ts", "a")'`, ["write a.ts"]],
    [`echo 'open("a.ts", "w")' | python3 format.py`, []],
    [`echo 'open("a.ts", "w")' | python3 -m black -`, []],
    [`python3 -c "open('$FOLDER/a.ts', 'w')"`, []],
  ])("%s", (command, changes) => {
    expect(getChanges(command)).toEqual(changes);
  });
});

describe("PowerShell", () => {
  const options = { isPowerShell: true };
  const getLastExec = (command) =>
    readCommand(command, project.root, options).findLast(({ kind }) => kind === "exec");

  test.each([
    [String.raw`Set-Content -Value b.ts -LiteralPath .\src\c.ts`, ["write src/c.ts"]],
    ["'x' | out-file a.ts -Append", ["write a.ts"]],
    ["Remove-Item -Recurse -Force src, a.ts", ["delete src/**", "delete a.ts"]],
    ["Copy-Item a.ts -Destination src", ["write src/a.ts"]],
    ["Move-Item a.ts d.ts", ["delete a.ts", "write d.ts"]],
    ["Set-Location src; Remove-Item c.ts 2>$null", ["delete src/c.ts"]],
    ["Remove-Item a.ts -WhatIf; Remove-Item * -Exclude a.ts", []],
    ['Remove-Item "$folder/a.ts"; Remove-Item $file # Remove-Item a.ts', []],
  ])("%s", (command, changes) => {
    expect(getChanges(command, options)).toEqual(changes);
  });

  test.each([
    ["run @'\nit's\nrm a.ts\n'@ -n", { args: ["it's\nrm a.ts", "-n"] }],
    ['run "say `"hi`"" `\n  "a ""b"""', { args: [UNKNOWN, 'a "b"'] }],
    ['$env:Husky = "0"; run', { env: { HUSKY: "0" } }],
    ["$env:HUSKY = 0; $env:HUSKY = $null; run", { env: { HUSKY: "" } }],
  ])("%s", (command, expected) => {
    expect(getLastExec(command)).toMatchObject({ program: "run", ...expected });
  });

  test("a removed variable is no longer set", () => {
    expect(getLastExec(String.raw`$env:HUSKY = 0; Remove-Item Env:\HUSKY; run`).env).toEqual({});
  });

  test("is read when bash starts it", () => {
    expect(getChanges(`pwsh -NoProfile -Command "Remove-Item a.ts"`)).toEqual(["delete a.ts"]);
  });

  test("any text in single quotes stays one argument", () => {
    const text = fc.string({ unit: fc.constantFrom(..."'\"`$\\#@;<>|& \na") });
    const isKept = (word) => {
      expect(getLastExec(`run '${word.replaceAll("'", "''")}'`).args).toEqual([word]);
    };
    fc.assert(fc.property(text, isKept), { seed: 1 });
  });
});
