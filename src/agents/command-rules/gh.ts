import { parseOptions, type OptionTable } from "../../platform/process/parse-options.ts";
import { toParts, type Spelling } from "./spelling.ts";

const COMMON = "R|repo= h|help";
const BODY = "b|body= F|body-file=";
const CREATING = `${BODY} t|title= a|assignee= l|label= m|milestone= p|project= T|template= e|editor w|web`;
const LISTING = "a|assignee= A|author= l|label= L|limit= S|search= s|state= q|jq= t|template= json= w|web";
const VIEWING = "c|comments q|jq= t|template= json= w|web";
const RELEASING = "t|title= n|notes= F|notes-file= target= latest?";

/** https://cli.github.com/manual */
const OPTIONS = new Map<string, OptionTable>(
  Object.entries({
    "pr create": `${CREATING} B|base= H|head= r|reviewer= d|draft f|fill`,
    "pr edit": `${BODY} t|title= B|base= m|milestone=`,
    "pr merge": `${BODY} t|subject= A|author-email= d|delete-branch m|merge r|rebase s|squash admin auto`,
    "pr review": `${BODY} a|approve c|comment r|request-changes`,
    "pr comment": `${BODY} e|editor w|web`,
    "pr close": "c|comment= d|delete-branch",
    "pr checkout": "b|branch= f|force",
    "pr list": `${LISTING} B|base= H|head= d|draft`,
    "pr view": VIEWING,
    "issue create": CREATING,
    "issue edit": `${BODY} t|title= m|milestone=`,
    "issue comment": `${BODY} e|editor w|web`,
    "issue close": "c|comment= r|reason=",
    "issue list": `${LISTING} m|milestone=`,
    "issue view": VIEWING,
    "release create": `${RELEASING} d|draft p|prerelease`,
    "release edit": RELEASING,
    "release delete": "y|yes",
    "repo create": "d|description= c|clone s|source= r|remote= p|template= t|team= public private push",
    "run rerun": "d|debug j|job= failed",
    "secret set": "b|body= e|env= f|env-file= o|org= a|app= r|repos= u|user",
    "workflow run": "r|ref= F|field= f|raw-field=",
    api: "X|method= F|field= f|raw-field= H|header= q|jq= t|template= p|preview= i|include input= paginate",
  }),
);

const VERB_ALIASES = new Map(Object.entries({ new: "create", ls: "list", co: "checkout" }));

export function spellGh(typed: readonly string[]): Spelling {
  const args = typed[0] === "co" ? ["pr", ...typed] : typed;
  const [group = "", typedVerb = ""] = parseOptions(args, COMMON).operands;
  const verb = VERB_ALIASES.get(typedVerb) ?? typedVerb;
  const table = OPTIONS.get(`${group} ${verb}`) ?? OPTIONS.get(group) ?? "";
  // gh takes `-t=x` for `-t x`.
  const words = args.map((arg) => arg.replace(/^(-\w)=/, "$1"));
  const { operands, flags } = toParts(parseOptions(words, `${COMMON} ${table}`));
  if (operands[1]) operands[1].text = verb;
  return { program: "gh", operands, flags };
}
