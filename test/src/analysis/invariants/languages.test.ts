import { expect, it } from "vitest";
import { findInvariants, quoteInvariant } from "../../../../src/analysis/invariants/parse.ts";

const YES = "INVARIANT(A): holds";
const NO = "INVARIANT(B): only data";
const find = (file, text) => findInvariants(text, file).map(quoteInvariant);

it.each([
  ["a.sql", `SELECT '-- ${NO}', 'it''s\n-- ${NO}'; -- ${YES}\n--> statement-breakpoint\n`],
  ["a.sql", `CREATE FUNCTION f() AS $$\nBEGIN\n  /* ${YES} */\nEND $$;`],
  ["ci.yml", `name: it's "# ${NO}"\nurl: a#${NO}\nb: don't # ${YES}\nc: isn't\n`],
  [
    "a.sh",
    `#!/bin/sh\necho $# \\' '# ${NO}'\ncat <<'EOF'\n# ${NO}\nit's\nEOF\n# ${YES}\n# shellcheck disable=SC1\n`,
  ],
  ["a.py", `a = f'# ${NO}'\nb = """\n# ${NO}\n"""\nc = 1  # ${YES}\n`],
  ["a.py", `def pay():\n    """${YES}"""\n`],
  ["a.py", `#!/usr/bin/env python\n"""\n${YES}\n"""\n`],
  ["a.go", `var a = \`\n// ${NO}\`\nvar q = '"'\n// ${YES}\n//go:noinline\nfunc f() {}\n`],
  ["a.swift", `let a = """\n// ${NO}\n"""\n/// ${YES}\nfunc f() {}\n`],
  ["a.kt", `val a = "http://x // ${NO}"\n/**\n * ${YES}\n */\n`],
  ["a.rs", `fn f<'a>(x: &'a str) {} // ${YES}\n`],
  ["a.css", `a { content: "/* ${NO} */"; background: url(//x/a.png) } /* ${YES} */\n`],
  ["a.scss", `a { background: url(//x/${NO}) }\n// ${YES}\n`],
  ["main.tf", `a = <<-EOT\n  # ${NO}\n  EOT\nb = "arn/*"\n# ${YES}\n`],
  ["Dockerfile", `RUN echo "# ${NO}"\n# ${YES}\nUSER app\n`],
  ["docker/Dockerfile.prod", `# ${YES}\n`],
  ["bin/deploy", `#!/bin/sh\necho "# ${NO}"\n# ${YES}\n`],
  ["a.vue", `<template><!-- ${YES} --><a href="//${NO}" /></template>`],
])("%s: finds a comment, and no literal", (file, text) => {
  expect(find(file, text)).toEqual([YES]);
  expect(find(file, text.replaceAll("\n", "\r\n"))).toEqual([YES]);
});

it.each([
  ["a.sql", "--"],
  ["a.yaml", "#"],
  ["a.go", "//"],
])("%s: a comment goes on to the next line, up to an empty one", (file, mark) => {
  const text = `${mark} INVARIANT(A): 결제는\n${mark} 한 번만\n${mark}\n${mark} A remark.\n`;
  expect(find(file, text)).toEqual(["INVARIANT(A): 결제는 한 번만"]);
});

it.each(["README.md", "Dockerfile.md", "notes.txt", "a.json"])("%s has no comments", (file) => {
  expect(find(file, `# ${YES}\n// ${YES}\n`)).toEqual([]);
});
