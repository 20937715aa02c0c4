// Which files hold secrets. Every read comes here, so the name decides first.
import path from "node:path";

/** Each is tried on a path with forward slashes. `holds` is asked only once the name fits. */
interface SecretKind {
  what: "environment" | "key" | "credentials";
  name: RegExp;
  holds?: (text: string) => boolean;
}

/** In a file's name: it shows the shape of a secret, or holds one encrypted. */
const HARMLESS_NAME =
  /(?:^|[._-])(?:examples?|samples?|templates?|tmpl|tpl|dist|defaults?|schema|skel|stub|dummy|fake|encrypted)(?:$|[._-])|\.(?:enc|gpg|age|sops|vault|pub|md|mdx|[cm]?[jt]sx?|py|go|rb|lock)$|^debug\.keystore$/i;
const PUBLIC_KEY = /-----BEGIN [A-Z\d ]+-----|^(?:ssh|ecdsa)-\S+ AAAA/;
const PRIVATE_KEY = /PRIVATE KEY|SECRET KEY|Static key/;
/** A Keynote presentation is a zip file. */
const ZIP = "PK\u0003\u0004";
/** A value that is written out, and not taken from a variable or a command. */
const SECRET_SETTING =
  /(?:key|secret|token|passw(?:or)?d|_pass|_pwd|auth|credentials?|dsn)(?:[_-]\w+)?["']?[ \t]*[=:][ \t]*["']?[^\s"'$`{[<]|:\/\/[^\s:/]+:[^\s@$]+@/i;

export const holdsSecretValue = (text: string): boolean => SECRET_SETTING.test(text);

const KINDS: SecretKind[] = [
  { what: "environment", name: /\/(?:\.env(?:[._-][^/]*)?|\.dev\.vars(?:\.[^/]+)?)$/i },
  { what: "environment", name: /\/(?:[^/]+\.env|\.envrc(?:\.\w+)?)$/i, holds: holdsSecretValue },
  {
    what: "key",
    name: /\.(?:pem|key|p8|p12|pfx|jks|keystore|ppk)$|\/id_(?:rsa|dsa|ecdsa|ed25519)(?:[_-][\w-]+)?$/i,
    holds: (text) => PRIVATE_KEY.test(text) || !(PUBLIC_KEY.test(text) || text.startsWith(ZIP)),
  },
  { what: "key", name: /\/\.ssh\/./, holds: (text) => PRIVATE_KEY.test(text) },
  {
    what: "credentials",
    name: /\/(?:[._]netrc|\.git-credentials|\.pgpass|\.vault-token|\.(?:aws|cargo|gem)\/credentials(?:\.toml)?|\.config\/git\/credentials|\.claude\/\.credentials\.json|\.codex\/auth\.json|\.gemini\/oauth_creds\.json|credentials\.tfrc\.json|application_default_credentials\.json)$/i,
  },
  {
    what: "credentials",
    name: /\/(?:\.npmrc|\.yarnrc\.yml|\.pypirc|\.my\.cnf|\.s3cfg|\.sentryclirc|\.docker\/config\.json|\.kube\/config|kubeconfig|gh\/hosts\.yml)$/i,
    holds: (text) => holdsSecretValue(text.replace(/^\s*[#;].*|.*always-?auth.*/gim, "")),
  },
  {
    what: "credentials",
    // Translations have such names too.
    name: /^(?!.*\/(?:locales?|i18n|lang|messages|translations)\/).*\/(?:\.?(?:credentials|secrets)\.(?:json|toml)|[^/]*(?:service[_-]?account|firebase-adminsdk|client_secret)[^/]*\.json)$/i,
    holds: holdsSecretValue,
  },
];

function listKinds(file: string): SecretKind[] {
  const posix = `/${file.replaceAll("\\", "/")}`;
  const kinds = KINDS.filter(({ name }) => name.test(posix));
  if (kinds.length === 0 || posix.includes("/node_modules/")) return [];
  // `example.com.key` is named after its host.
  return HARMLESS_NAME.test(path.basename(file).replace(/example\.(?:com|org|net)/, "")) ? [] : kinds;
}

export function mayBeSecret(file: string): boolean {
  return listKinds(file).length > 0;
}

/** What a file with this name and text holds. Where the text is not known, the name decides. */
export function findSecretKind(file: string, text: string | undefined): SecretKind["what"] | undefined {
  if (text?.trim() === "") return undefined;
  return listKinds(file).find(({ holds }) => text === undefined || (holds?.(text) ?? true))?.what;
}
