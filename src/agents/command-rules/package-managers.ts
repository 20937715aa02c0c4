import { UNKNOWN } from "../actions.ts";
import { readPackageCommand } from "../shell/package-managers.ts";
import { readWords, withoutVersion, type Flag, type Spelling, type Word } from "./spelling.ts";

/** From `npm help`, less those that `readPackageCommand` knows. Any other word is taken for a script. */
const NPM_VERBS =
  `access adduser audit bugs c cache completion config create dedupe deprecate diff dist-tag docs doctor
  edit explain explore find-dupes fund get help help-search hook info init install-ci-test link list ll ln login logout
  ls org outdated owner pack ping pkg prefix profile prune publish query rebuild repo root sbom search set show
  shrinkwrap star stars team token unpublish unstar v version view whoami why`.split(/\s+/);

const VERB_ALIASES = new Map(
  Object.entries({ list: "ls", ln: "link", c: "config", info: "view", show: "view", v: "view" }),
);

const INSTALL_FLAGS = new Map(
  Object.entries({
    D: "dev",
    d: "dev",
    "save-dev": "dev",
    E: "exact",
    "save-exact": "exact",
    O: "optional",
    "save-optional": "optional",
    f: "force",
  }),
);

/** `npm test`, `npm run test` and `npm t` come out the same. The flags of the manager and of its script are one set. */
export function spellPackageCommand(program: string, args: string[]): Spelling | undefined {
  const command = readPackageCommand({ program, args });
  if (!command) return undefined;
  const { typed, options, filters } = command;
  const isNpmScript = program === "npm" && typed === command.verb && isScriptName(typed);
  const verb = isNpmScript ? "run" : command.verb;
  const isList = ["add", "remove", "update"].includes(verb);
  const passed = isNpmScript ? [command.verb, ...command.rest] : command.rest;
  const words = readWords(program, isList ? ["--", ...passed] : passed.filter((word) => word !== "--"));
  const flags = options.given
    .filter(({ name }) => name !== "filter")
    .map(({ name, value }): Flag => ({ name: (isList && INSTALL_FLAGS.get(name)) || name, value }));
  const folder = filters.length > 0 && verb === "exec" ? UNKNOWN : options.get("cwd");
  // A bare `yarn` installs.
  const first = spellVerb(program, verb, typed ?? "install", words.operands.length > 0);
  return {
    program,
    operands: [first, ...(verb === "run" ? words.operands : words.operands.map(withoutVersion))],
    flags: [...flags, ...words.flags, ...filters.map((value) => ({ name: "filter", value }))],
    isList,
    folders: folder === undefined ? [] : [folder],
  };
}

function isScriptName(word: string): boolean {
  return !NPM_VERBS.includes(word) && !/^(?:add|ci|update|remove|run|exec)$/.test(word);
}

function spellVerb(program: string, verb: string, typed: string, hasOperands: boolean): Word {
  // `dlx` downloads what `exec` finds in the project.
  if (typed === "dlx") return { text: typed };
  // Only in npm are `add` and `install` one command.
  if (verb !== "add" || program === "npm" || /^a(?:dd)?$/.test(typed))
    return { text: VERB_ALIASES.get(verb) ?? verb };
  return hasOperands ? { text: "add", also: "install" } : { text: "install" };
}
