import { expect, test } from "vitest";
import { SUBCOMMAND_OPTIONS } from "../../../../src/agents/shell/git/options.ts";
import { parseOptions } from "../../../../src/platform/process/parse-options.ts";
import { createProject } from "../../../support/project.ts";

const project = createProject();

// A value that is taken for an option of its own is how a commit message becomes a false block.
test.each(["commit", "merge", "push", "reset", "clean", "checkout", "switch", "restore", "rebase", "pull"])(
  "the table for `git %s` takes a value wherever the installed git does",
  (subcommand) => {
    const table = SUBCOMMAND_OPTIONS.get(subcommand);
    const listed = project.git(subcommand, "--git-completion-helper").split(/\s+/);
    // A newer git has more options than the table, and they count as flags.
    const known = listed.filter((option) =>
      new RegExp(`[\\s|]${option.replace(/^--|=$/g, "")}[\\s=?|]`).test(` ${table} `),
    );
    expect(known.length).toBeGreaterThan(listed.indexOf("--") / 2);
    // `git merge --file` takes a value, though it is listed without one.
    for (const option of known.filter((each) => each !== "--" && each !== "--file")) {
      const { operands } = parseOptions([option.replace("=", ""), "word"], table, { isGit: true });
      expect(operands, option).toEqual(option.endsWith("=") ? [] : ["word"]);
    }
  },
);
