import path from "node:path";
import { UNKNOWN } from "../../actions.ts";
import type { Invocation, Program } from "../invocation.ts";
import {
  parseOptions,
  type OptionTable,
  type ParsedOptions,
} from "../../../platform/process/parse-options.ts";

interface Description {
  options: OptionTable;
  /** Whether it rewrites its operands. Otherwise it reads them. */
  rewrites?: (options: ParsedOptions) => boolean;
  /** Whether a rewrite keeps the file's meaning. */
  onlyFormats?: (options: ParsedOptions) => boolean;
  /** The options that replace a leading script operand, for a program that has one. */
  script?: string[];
  /** The options whose value is a file that it writes. */
  outputs?: string[];
  /** Its operands are no files, or only those that it rewrites matter. */
  showsNothing?: boolean;
}

/** A program that writes text which cannot be known beforehand. A folder as an operand says nothing certain. */
function writer({
  options: table,
  rewrites,
  onlyFormats,
  script,
  outputs = [],
  showsNothing,
}: Description): Program {
  return ({ args, effects, resolve }) => {
    const options = parseOptions(args, table);
    const { operands } = options;
    const isRewrite = rewrites?.(options) ?? false;
    for (const operand of script && !options.has(...script) ? operands.slice(1) : operands) {
      const file = operand === "-" ? undefined : resolve(operand);
      if (effects.getType(file) === "folder") effects.isDiskStale ||= isRewrite;
      else if (isRewrite) effects.write(file, onlyFormats?.(options) ? { onlyFormats: true } : {});
      else if (!showsNothing) effects.read(file);
    }
    for (const output of outputs.flatMap(options.getAll)) if (output !== "-") effects.write(resolve(output));
    return undefined;
  };
}

const eslint = writer({
  options: `c|config= f|format= o|output-file= ext= rule= parser= parser-options= plugin= global= ignore-pattern=
    max-warnings= cache-location= cache-strategy= fix-type= stdin-filename= print-config= flag= concurrency=
    suppress-rule= suppressions-location=`,
  rewrites: ({ has }) => has("fix"),
  // With the project's own rules, as in `"lint": "eslint --fix *.js"`.
  onlyFormats: ({ has }) => !has("config", "rule", "plugin", "parser", "no-config-lookup"),
  outputs: ["output-file"],
  showsNothing: true,
});

/** `--prune-suppressions` writes the file too, but only ever takes entries out. */
export function writeSuppressions({ args, effects, resolve }: Invocation): void {
  const { has, get } = parseOptions(args, "suppress-rule= suppressions-location=");
  if (!has("suppress-all", "suppress-rule")) return;
  const location = resolve(get("suppressions-location") ?? ".");
  const isFolder = location !== undefined && effects.getType(location) === "folder";
  effects.write(isFolder ? path.join(location, "eslint-suppressions.json") : location);
}

const sed = writer({
  options: "e|expression= f|file= l|line-length= i|I|in-place?",
  rewrites: ({ has }) => has("in-place"),
  script: ["expression", "file"],
});

const perl = writer({
  options: "e|E= i? I= M? m? F? x? C? d? r=",
  rewrites: ({ has }) => has("i"),
  script: ["E"],
  showsNothing: true,
});

export const WRITERS: Record<string, Program> = {
  "sed gsed"(call) {
    // BSD sed takes the backup suffix as an argument of its own, which is often empty.
    const isSuffix = (arg: string, index: number) =>
      /^-[nEr]*i$/.test(call.args[index - 1] ?? "") &&
      index < call.args.length - 1 &&
      /^(?:\.\w+)?$/.test(arg);
    return sed({ ...call, args: call.args.filter((arg, index) => !isSuffix(arg, index)) });
  },
  "perl ruby"(call) {
    call.effects.isDiskStale = true;
    return perl(call);
  },
  "awk gawk": writer({
    options: "f|file= e|source= F= v= i|include=",
    rewrites: ({ getAll }) => getAll("include").includes("inplace"),
    script: ["file", "source"],
  }),
  yq: (call) =>
    writer({
      options: "i|in-place|inplace o|output-format= p|input-format= I|indent= from-file=",
      rewrites: ({ has }) => has("inplace"),
      script: ["from-file"],
    })({ ...call, args: call.args.filter((arg) => arg !== "e" && arg !== "eval") }),
  sd({ args, effects, resolve }) {
    const { has, operands } = parseOptions(args, "p|preview f|flags= n|max-replacements=");
    if (!has("preview")) for (const operand of operands.slice(2)) effects.write(resolve(operand));
    return undefined;
  },
  "ed ex vi vim nvim nano": writer({
    options: "c= cmd= S= u= p=",
    rewrites: ({ has }) => !has("R"),
  }),
  "dos2unix unix2dos": writer({ options: "i|info?", rewrites: ({ has }) => !has("info") }),
  "gzip bzip2 xz"({ args, effects, resolve }) {
    const { has, operands } = parseOptions(args, "c|stdout k|keep l|list t|test");
    if (has("stdout", "keep", "list", "test")) return undefined;
    for (const operand of operands) effects.delete(resolve(operand), { isMove: true });
    return undefined;
  },
  sort: writer({ options: "o|output= k|key= t|field-separator=", outputs: ["output"] }),
  curl: writer({
    options:
      "o|output= H|header= d|data= X|request= u|user= A|user-agent= w|write-out= F|form= T|upload-file=",
    outputs: ["output"],
    showsNothing: true,
  }),
  wget: writer({ options: "O|output-document=", outputs: ["output-document"], showsNothing: true }),
  dd({ args, stdin, effects, resolve }) {
    const output = args.findLast((arg) => arg.startsWith("of="))?.slice("of=".length);
    const isPlainCopy = args.every((arg) => /^(?:of|status)=/.test(arg));
    effects.write(resolve(output), { text: isPlainCopy ? stdin() : UNKNOWN });
    return undefined;
  },
  prettier: writer({
    options: "w|write config= ignore-path= plugin= parser= log-level= stdin-filepath= cache-location=",
    rewrites: ({ has }) => has("write"),
    onlyFormats: ({ has }) => !has("plugin", "parser"),
    showsNothing: true,
  }),
  eslint(call) {
    writeSuppressions(call);
    return eslint(call);
  },
  guardlint(call) {
    call.effects.isDiskStale = true;
    call.effects.write(call.resolve(parseOptions(call.args, "html=").get("html")));
    return undefined;
  },
  husky({ args: [verb, file], effects, resolve }) {
    if (verb === "init") effects.write(resolve(".husky/pre-commit"));
    if (verb === "add" || verb === "set") effects.write(resolve(file));
    return undefined;
  },
};
