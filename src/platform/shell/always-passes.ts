import { parse, type Command, type SyntaxNode } from "./syntax.ts";

const NEVER_FAIL = new Set(
  ": true echo printf pwd date whoami sleep cd export set unset touch tee".split(" "),
);
/** These fail only over a file that they are given. */
const FAIL_OVER_FILES = new Set("ls cat head tail wc sort uniq".split(" "));
const WRAPPERS = new Set("env cross-env command exec time".split(" "));
const IDLE_SCRIPT = /^(?:\s*(?:process\.exit\(0?\)|console\.log\((?:"[^"]*"|'[^']*'|\d*)\)|\d+|true);?)*\s*$/;
const MAX_SCRIPT_DEPTH = 5;

/** How a piece of shell can end: by going on with success or failure, or by leaving the shell with either. */
type Ending = "pass" | "fail" | "exit-pass" | "exit-fail";
const EITHER: Ending[] = ["pass", "fail"];

interface Shell {
  /** The package's scripts, for as long as the shell is in that folder. */
  scripts: Partial<Record<string, string>>;
  depth: number;
  errexit?: boolean;
  pipefail?: boolean;
}

/** Whether a command exits 0 whatever the state of the code, in a package with these scripts. In doubt, it does not. */
export function alwaysPasses(command: string, scripts: Shell["scripts"]): boolean {
  return !runScript(command, { scripts, depth: 0 }).includes("fail");
}

function runScript(text: string, shell: Shell): Ending[] {
  // With nothing before it, `exit` has no failure to hand on.
  const script = parse(text.trim() === "exit" ? "exit 0" : text);
  return script.errors?.length || shell.depth > MAX_SCRIPT_DEPTH ? EITHER : runSubshell(script, shell);
}

function runSubshell(node: SyntaxNode, shell: Shell): Ending[] {
  return run(node, { ...shell }).map((ending) => (ending.endsWith("pass") ? "pass" : "fail"));
}

function run(node: SyntaxNode, shell: Shell): Ending[] {
  switch (node.type) {
    case "Script":
    case "CompoundList":
      return node.commands.reduce<Ending[]>(
        (endings, next) => follow(endings, shell.errexit ? ["pass"] : EITHER, run(next, shell)),
        ["pass"],
      );
    case "Statement":
      return node.background ? ["pass"] : run(node.command, shell);
    case "AndOr":
      return node.commands
        .map((command) => run(command, shell))
        .reduce((endings, next, at) =>
          follow(endings, [node.operators[at - 1] === "&&" ? "pass" : "fail"], next),
        );
    case "Pipeline": {
      const deciding = shell.pipefail ? node.commands : node.commands.slice(-1);
      const endings = deciding.flatMap((command) => runSubshell(command, shell));
      const isNegated = node.prefixes.some(({ type }) => type === "Negation");
      return isNegated ? endings.map((ending) => (ending === "pass" ? "fail" : "pass")) : endings;
    }
    case "If": {
      const branches = [node, ...node.elif];
      return [
        ...branches.flatMap(({ clause }) => run(clause, shell)).filter((ending) => ending.startsWith("exit")),
        ...branches.flatMap(({ then }) => run(then, shell)),
        ...(node.else ? run(node.else, shell) : (["pass"] as const)),
      ];
    }
    case "For":
    case "While":
    case "BraceGroup":
      return run(node.body, shell);
    case "Subshell":
      return runSubshell(node.body, shell);
    case "Redirected":
      return run(node.command, shell);
    case "Command":
      return runSimple(node, shell);
    default:
      return [...EITHER, "exit-fail"];
  }
}

/** The endings when `next` runs after those in `on`. */
function follow(endings: readonly Ending[], on: readonly Ending[], next: readonly Ending[]): Ending[] {
  return [...new Set(endings.flatMap((ending) => (on.includes(ending) ? next : ending)))];
}

function runSimple({ name, args, redirects }: Command, shell: Shell): Ending[] {
  const words = [...(name ? [name] : []), ...args].map((word) =>
    word.type === "Word" ? word.value : word.text,
  );
  if (words.some((word) => /\$\{\w+:?\?/.test(word))) return ["pass", "exit-fail"];
  if (redirects.some(({ operator }) => operator === "<")) return EITHER;
  const start = words.findIndex((word) => !WRAPPERS.has(word) && !/^\w+=/.test(word));
  const [file = "", ...rest] = words.slice(Math.max(start, 0));
  const program = file.replace(/^(?:\/usr)?\/bin\//, "");
  const line = rest.join(" ");

  if (program === "set") {
    shell.errexit ||= /(?:^| )(?:-\w*e|errexit)/.test(line);
    shell.pipefail ||= line.includes("pipefail");
  }
  if (program === "cd") shell.scripts = {};
  if (program === "exit") return line === "0" ? ["exit-pass"] : ["exit-pass", "exit-fail"];
  if (program === "false") return ["fail"];
  if (/^(?:ba|z|da)?sh$/.test(program) && /^-[^c]*c$/.test(rest[0] ?? "")) {
    return runScript(rest[1] ?? "", { ...enter(shell), errexit: rest[0]?.includes("e") });
  }
  if (/^(?:eval|trap|source|\.)$/.test(program)) return [...EITHER, "exit-fail"];
  const script = findPackageScript(program, rest, shell);
  if (script !== undefined) return runScript(script, enter(shell));
  return cannotFail(program, rest) ? ["pass"] : EITHER;
}

const enter = ({ scripts, depth }: Shell): Shell => ({ scripts, depth: depth + 1 });

/** What `npm test` or `pnpm run lint` runs. With options, it may be another package's script. */
function findPackageScript(program: string, args: readonly string[], { scripts }: Shell): string | undefined {
  const [name = "", ...more] = args[0] === "run" ? args.slice(1) : args;
  const runsScript = /^(?:npm|pnpm|yarn)$/.test(program) || (program === "bun" && args[0] === "run");
  if (!runsScript || more.length > 0 || !Object.hasOwn(scripts, name)) return undefined;
  return [`pre${name}`, name, `post${name}`]
    .flatMap((key) => (scripts[key] ? `(${scripts[key]})` : []))
    .join(" && ");
}

function cannotFail(program: string, args: readonly string[]): boolean {
  if (FAIL_OVER_FILES.has(program)) return args.every((arg) => /^(?:-.*|\+?\d+|\.)$/.test(arg));
  if (program === "node") return /^(?:-e|-p|--eval)$/.test(args[0] ?? "") && IDLE_SCRIPT.test(args[1] ?? "");
  if (program === "test" || program === "[") {
    return /^(?:(?:-n )?\w+|(\w+) (?:==?|-eq) \1|-[de] \.)(?: \])?$/.test(args.join(" "));
  }
  return NEVER_FAIL.has(program);
}
