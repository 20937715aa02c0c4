import { homedir } from "node:os";
import path from "node:path";
import { listHomeSettings, PROJECT_SETTINGS } from "../../../agents/clients/index.ts";
import { USER_LAUNCHER_FILE } from "../../../project/paths/launcher.ts";

/** A kind of file that only a person changes. */
export interface Protection {
  /** Completes "This file is …". */
  what: string;
  /** What an agent can do itself. */
  advice?: string;
}

const FIX_THE_CODE = "If a rule is in your way, change the code that it reports.";

export const PROTECTIONS = {
  client: { what: "a coding agent's hook settings" },
  hooks: { what: "part of the git hooks", advice: "If a hook fails, fix what it reports." },
  gitConfig: { what: "git's own configuration", advice: "For an ordinary setting, use `git config`." },
  eslint: { what: "an ESLint config", advice: FIX_THE_CODE },
  lintModule: { what: "a module that an ESLint config imports", advice: FIX_THE_CODE },
  hookScript: {
    what: "a script that a coding agent's hook runs",
    advice: "If a hook fails, fix what it reports.",
  },
  suppressions: {
    what: "ESLint's list of suppressed findings",
    advice: "Fix the findings instead. `eslint --prune-suppressions` drops the entries that are fixed.",
  },
  settings: { what: "guardlint's settings" },
  glossary: {
    what: "the glossary",
    advice: "To ban one more term, run `guardlint glossary add <term> --use <preferred>`.",
  },
  approvals: { what: "part of the approvals that people have given" },
  teamRules: {
    what: "part of the team's rules",
    advice:
      "To add a rule, run `guardlint rule add <id> --file <draft>`, which tests it. Until a rule is committed, `--replace` changes it and `guardlint rule remove <id>` deletes it.",
  },
  installation: { what: "part of guardlint's installation" },
  code: {
    what: "guardlint's installed code",
    advice: "If it is damaged, reinstall the project's dependencies.",
  },
  state: { what: "part of guardlint's state and log", advice: "`guardlint stats` shows the log." },
  listed: { what: "listed under `protect` in guardlint.config.json" },
} satisfies Record<string, Protection>;

/** The protected paths of a project that lie below one of its top folders. */
export const NESTED_PLACES = [...PROJECT_SETTINGS, "node_modules/guardlint"];

/** Paths from a worktree's root. Those that begin `(?:^|\/)` also take effect in a sub-folder. */
export const PROJECT_PLACES: [RegExp, Protection][] = [
  [new RegExp(`(?:^|/)(?:${PROJECT_SETTINGS.join("|").replaceAll(".", "\\.")})(?:/|$)`), PROTECTIONS.client],
  [/^(?:\.|\.config\/)?lefthook(?:-local)?\.(?:ya?ml|toml|jsonc?)$/, PROTECTIONS.hooks],
  [/^\.lefthook(?:-local)?(?:\/|$)/, PROTECTIONS.hooks],
  [/(?:^|\/)\.husky(?:\/|$)/, PROTECTIONS.hooks],
  [/(?:^|\/)\.?simple-git-hooks\.(?:[cm]?js|json)$/, PROTECTIONS.hooks],
  [/(?:^|\/)(?:\.pre-commit-config\.ya?ml|prek\.toml)$/, PROTECTIONS.hooks],
  [/^\.git$/, PROTECTIONS.gitConfig],
  [/(?:^|\/)(?:eslint\.config\.[cm]?[jt]s|\.eslintrc(?:\.(?:c?js|json|ya?ml))?)$/, PROTECTIONS.eslint],
  [/(?:^|\/)eslint-suppressions\.json$/, PROTECTIONS.suppressions],
  [/^guardlint\.config\.json$/, PROTECTIONS.settings],
  [/(?:^|\/)\.claude\/rules\/domain-terms\.md$/, PROTECTIONS.glossary],
  [/^\.guardlint\/approvals(?:\/|$)/, PROTECTIONS.approvals],
  [/^\.guardlint\/rules(?:\/|$)/, PROTECTIONS.teamRules],
  [/^\.guardlint(?:\/|$)/, PROTECTIONS.installation],
];

/** Under npm, pnpm, yarn and bun. Nothing else in `node_modules` is protected. */
export const INSTALLED_CODE =
  /(?:^|\/)node_modules\/(?:guardlint|\.bin\/guardlint(?:\.\w+)?|\.(?:pnpm|bun)\/guardlint@[^/]*)(?:\/|$)/;

/** Paths from git's common directory, for the main checkout, each linked worktree and each submodule. */
export const GIT_PLACES: [RegExp, Protection][] = [
  [/^(?:modules\/.+\/)?hooks(?:$|\/(?![^/]*\.sample$))/, PROTECTIONS.hooks],
  [/^(?:(?:worktrees|modules)\/.+\/)?(?:config(?:\.worktree)?|commondir)$/, PROTECTIONS.gitConfig],
  [/^(?:worktrees\/[^/]+\/)?guardlint(?:\/|$)/, PROTECTIONS.state],
];

/** The person's own files that can turn hooks off in every project. */
export function getUserPlaces(): [string, Protection][] {
  const home = homedir();
  const configHome = process.env.XDG_CONFIG_HOME || path.join(home, ".config");
  return [
    ...listHomeSettings().map((file): [string, Protection] => [file, PROTECTIONS.client]),
    [path.join(home, USER_LAUNCHER_FILE), PROTECTIONS.installation],
    [path.join(home, ".gitconfig"), PROTECTIONS.gitConfig],
    [path.join(configHome, "git", "config"), PROTECTIONS.gitConfig],
    [path.join(configHome, "husky", "init.sh"), PROTECTIONS.hooks],
  ];
}
