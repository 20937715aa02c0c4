import { isKnown } from "../../actions.ts";
import type { Invocation } from "../invocation.ts";
import { DATABASE_COMMANDS } from "./databases.ts";
import { isReader } from "./readers.ts";
import { getFolder } from "./wrappers.ts";

const toSet = (names: string) => new Set(names.split(/\s+/));

/** Names that are no ordinary words. Among another program's arguments, one of them starts a command. */
const COMMANDS =
  toSet(`git gh guardlint lefthook husky pre-commit prek simple-git-hooks npm npx pnpm pnpx yarn bun
  bunx corepack node tsx python python3 bash sh zsh pwsh powershell sudo xargs cross-env dotenv rimraf shx sed perl
  eslint prettier tsc expo ${DATABASE_COMMANDS}`);

/** Names that many programs also give to a subcommand of their own, as in `vercel env rm KEY`. */
const FILE_VERBS = toSet("rm unlink mv cp ln tee chmod touch truncate find cat");

/** Programs whose arguments are only words, names of their own things, or a command for another machine. */
const STARTS_NOTHING =
  toSet(`man info help tldr whatis apropos type whereis which where hash alias unalias history
  complete compgen echo print say yes expr logger cowsay figlet banner notify-send write-host write-output
  get-command get-help select-string findstr ag ack fzf locate ps pgrep pkill killall pidof lsof open code gh glab hg
  svn jj dvc claude codex gemini cursor-agent llm ollama brew apt apt-get apt-cache dpkg dnf yum apk pacman winget
  choco scoop pip pip3 gem cargo go make jest vitest pytest ssh scp mosh docker docker-compose podman kubectl oc helm
  vagrant adb aws az gcloud gsutil rclone mc s3cmd fly flyctl heroku vercel`);

/** Programs that only take words, and whose names mean nothing else, wherever they stand. */
const TAKES_WORDS = toSet("echo printf grep rg man which");

/** Programs that run any quoted command among their arguments. */
const TAKES_SCRIPTS = toSet("tmux hyperfine parallel entr start-server-and-test");

/** What stands right before the command in `uv run rm x`. */
const RUN_VERB = /^(?:run|exec|x)$/;
const SCRIPT_OPTION = /^(?:-[a-z]*c|-x|\/c|--(?:run|exec|command|cmd))$/;
const FOLDER_OPTION = /^(?:-C|--(?:cd|cwd|dir|directory|chdir))$/;

/** Finds the command among the arguments of a program that has no description, and starts it. */
export function startHiddenCommand(call: Invocation): void {
  const { program, args } = call;
  if (STARTS_NOTHING.has(program.toLowerCase())) return;
  let isAfterVerb = false;
  let hasFound = false;
  for (const [at, word] of args.entries()) {
    const previous = args[at - 1] ?? "";
    const name = /^(?:.*[\\/]\.?bin[\\/])?([^\\/]*?)(?:\.exe|\.cmd)?$/.exec(word)?.[1] ?? "";
    const isOptionValue = /^-[^=]*$/.test(previous) && previous !== "--";
    if ((TAKES_SCRIPTS.has(program) || SCRIPT_OPTION.test(previous)) && isScript(word)) {
      call.runScript(word, getChanges(call, at));
      return;
    }
    const isCommand =
      COMMANDS.has(name) ||
      (previous === "--" && (isAfterVerb || !hasFound) && /^[a-z][\w-]*$/i.test(name)) ||
      (FILE_VERBS.has(name) && !hasFound && (isAfterVerb || namesFile(call, at + 1)));
    const takesWords = (isReader(name) || STARTS_NOTHING.has(name)) && (at === 0 || RUN_VERB.test(previous));
    if (isCommand || takesWords || TAKES_WORDS.has(name)) {
      call.start(args.slice(at), getChanges(call, at));
      // In `uv run --with pre-commit git …` and `mise exec node -- git …`, the command is still to come.
      const mayBeSetting = isOptionValue || args[at + 1] === "--";
      if (!COMMANDS.has(name) || !mayBeSetting) return;
      hasFound = true;
    }
    isAfterVerb ||= !hasFound && RUN_VERB.test(word);
  }
}

/** Several words, of which one starts a command: `cd app && git pull`. */
function isScript(text: string): boolean {
  const starts = text
    .split(/&&|\|\||[;|\n]/)
    .map((part) => /^\s*(?:\w+=\S* +)*(\S+)\s/.exec(part)?.[1] ?? "");
  return starts.some((name) => COMMANDS.has(name) || name === "rm");
}

function namesFile({ args, effects, resolve }: Invocation, from: number): boolean {
  return args.slice(from).some((arg) => isKnown(arg) && effects.getType(resolve(arg)));
}

/** The variables and the folder that the words before the command give it. */
function getChanges(call: Invocation, commandAt: number) {
  const words = call.args
    .slice(0, commandAt)
    .flatMap((word) => /^(--[\w-]+)=(.*)/s.exec(word)?.slice(1) ?? word);
  const env = { ...call.env };
  for (const word of words) {
    const [, name, value = ""] = /^([A-Z_][A-Z\d_]*)=(.*)/s.exec(word) ?? [];
    if (name !== undefined) env[name] = value;
  }
  const folder = words.find((_, at) => FOLDER_OPTION.test(words[at - 1] ?? ""));
  return { env, cwd: getFolder(call, folder) };
}
