import { parseOptions } from "../../platform/process/parse-options.ts";
import { GLOBAL_OPTIONS, SUBCOMMAND_OPTIONS } from "../shell/git/options.ts";
import { toParts, type Flag, type Spelling } from "./spelling.ts";

/** Flags that stand for several, by subcommand. */
const SHORTHANDS = new Map([
  ["branch D", ["delete", "force"]],
  ["branch M", ["move", "force"]],
  ["branch C", ["copy", "force"]],
]);

export function spellGit(args: readonly string[]): Spelling {
  const global = parseOptions(args, GLOBAL_OPTIONS, { stopsAtOperand: true });
  const [typed, ...rest] = global.operands;
  const subcommand = typed === "stage" ? "add" : (typed ?? "");
  const table = SUBCOMMAND_OPTIONS.get(subcommand) ?? "";
  const { operands, flags } = toParts(parseOptions(rest, table, { isGit: true }));
  if (subcommand === "push") {
    for (const refspec of operands.slice(1)) {
      if (refspec.text.startsWith("+")) flags.push({ name: "force" });
      if (refspec.text.startsWith(":")) flags.push({ name: "delete" });
      refspec.also = refspec.text.replace(/^\+?(?:.*:)?(?:refs\/heads\/)?/, "");
    }
  }
  const spelled = flags.flatMap((flag): Flag[] => {
    if (flag.name === "rebase" && flag.value === "false") return [{ name: "no-rebase" }];
    return SHORTHANDS.get(`${subcommand} ${flag.name}`)?.map((name) => ({ name })) ?? [flag];
  });
  return {
    program: "git",
    operands: typed === undefined ? [] : [{ text: subcommand }, ...operands],
    flags: [
      // `git -C` is not `git commit -C`.
      ...global.given.map(({ name, value }) => ({ name: name.length > 1 ? name : `git ${name}`, value })),
      ...dropUndone(spelled),
    ],
    isList: subcommand === "add" || subcommand === "rm",
    folders: global.getAll("C"),
  };
}

/** Of `--rebase` and `--no-rebase`, the last one counts. */
function dropUndone(flags: Flag[]): Flag[] {
  const lastAt = new Map(flags.map(({ name }, index) => [name, index]));
  return flags.filter(({ name }, index) =>
    [`no-${name}`, name.replace(/^no-|.*/, "")].every((opposite) => (lastAt.get(opposite) ?? -1) < index),
  );
}
