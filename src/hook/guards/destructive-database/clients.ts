// The programs that come with a database, or with the service that hosts it.
import { isKnown, UNKNOWN } from "../../../agents/actions.ts";
import { readAddress, type Address } from "../../../analysis/database/address.ts";
import { THIS_MACHINE, type Tool, type ToolCall } from "./tool.ts";

/** The scripts in an option and in files, or else on stdin. */
function listScripts({ getAll, read, stdin }: ToolCall, more: string[] = []): (string | undefined)[] {
  const files = getAll("file").map((file) => (file === "-" ? stdin() : read(file)));
  const scripts = [...getAll("command"), ...more, ...files];
  return scripts.length > 0 ? scripts : [stdin()];
}

/** https://www.postgresql.org/docs/current/libpq-connect.html */
function locatePostgres({ get, getVariable }: ToolCall, name = getVariable("PGDATABASE") ?? ""): Address[] {
  if (!isKnown(name) && get("host") === undefined) return [];
  const { host, database } = /[:=]/.test(name) ? readAddress(name) : { host: undefined, database: name };
  const service = name.includes("service=") || getVariable("PGSERVICE") ? UNKNOWN : undefined;
  return [
    { host: host ?? get("host") ?? service ?? getVariable("PGHOSTADDR") ?? getVariable("PGHOST"), database },
  ];
}

function locateMysql({ get, has, getVariable }: ToolCall, database: string | undefined): Address[] {
  const fromFile = has("defaults") ? UNKNOWN : undefined;
  return [{ host: get("host") ?? get("socket") ?? fromFile ?? getVariable("MYSQL_HOST"), database }];
}

function locateMongo({ get }: ToolCall, url = ""): Address[] {
  if (url.includes("://") || !isKnown(url)) return [readAddress(url)];
  // `host:port/name`, or a name alone.
  const place = /[/:.]/.test(url) ? url : `${get("host") ?? "localhost"}/${get("db") ?? url}`;
  return [readAddress(`mongodb://${place}`)];
}

/** A hosted database has only its name to show that it is for tests. */
const hosted = (database: string | undefined): Address[] => [{ host: UNKNOWN, database }];

const POSTGRES = "h|host= p|port= U|username= d|dbname=";
const MYSQL = `h|host= P|port= u|user= p|password? S|socket= D|database= protocol=
  defaults-file|defaults-extra-file|login-path|defaults=`;
const MONGO = "h|host= port= u|username= p|password= authenticationDatabase= apiVersion= d|db= uri=";

export const CLIENTS: Record<string, Tool> = {
  psql: {
    options: `${POSTGRES} c|command= f|file= v|variable|set= o|output= L|log-file= P|pset= F|field-separator= R= T=`,
    locate: (call) => locatePostgres(call, call.get("dbname") ?? call.operands[0]),
    language: "postgres",
    listScripts,
  },
  dropdb: {
    options: `${POSTGRES} maintenance-db=`,
    locate: (call) =>
      locatePostgres(call, call.get("maintenance-db") ?? "").map(({ host }) => ({
        host,
        database: call.operands[0],
      })),
  },
  pg_restore: {
    options: `${POSTGRES} f|file= F|format= j|jobs= n|schema= t|table= L|use-list=`,
    // Without a database, it prints the SQL.
    locate: (call) => (call.has("dbname") ? locatePostgres(call, call.get("dbname")) : [THIS_MACHINE]),
  },
  "mysql mariadb": {
    options: `${MYSQL} e|execute|command=`,
    locate: (call) => locateMysql(call, call.get("database") ?? call.operands[0]),
    language: "mysql",
    listScripts,
  },
  mysqladmin: { options: MYSQL, locate: (call) => locateMysql(call, call.operands[1]) },
  sqlite3: {
    options: "cmd= init= separator= newline= nullvalue= vfs=",
    hasSingleDashes: true,
    locate: ({ operands: [file = ":memory:"] }) => [{ file }],
    language: "sqlite",
    listScripts: (call) => [
      ...call.getAll("cmd"),
      ...call.getAll("init").map((file) => call.read(file)),
      ...listScripts(call, call.operands.slice(1)),
    ],
  },
  "mongosh mongo": {
    options: `${MONGO} eval|command= f|file=`,
    locate: (call) =>
      locateMongo(
        call,
        call.operands.find((word) => !word.endsWith(".js")),
      ),
    language: "mongo",
    listScripts: (call) =>
      listScripts(
        call,
        call.operands.flatMap((word) => (word.endsWith(".js") ? (call.read(word) ?? []) : [])),
      ),
  },
  "mongorestore mongoimport": {
    options: `${MONGO} c|collection= file= archive? nsInclude=`,
    locate: (call) =>
      locateMongo(
        call,
        call.get("uri") ?? call.operands.find((word) => word.includes("://") || !isKnown(word)),
      ),
  },
  "redis-cli valkey-cli": {
    options: "h|host= p= s|socket= a|pass= user= u|url= n= r= i= t= d= cacert= cert= key= sni=",
    locate: ({ get }) => [
      get("url") === undefined ? { host: get("host") ?? "localhost" } : readAddress(get("url") ?? ""),
    ],
    language: "redis",
    listScripts: ({ operands, stdin }) => [operands[0] ?? stdin()],
  },
  // https://supabase.com/docs/reference/cli
  supabase: {
    options: "db-url= f|file= workdir= version= last= o|output= profile= project-ref= p|password=",
    locate({ get, has, operands }) {
      const url = get("db-url");
      if (url !== undefined) return [readAddress(url)];
      return has("linked", "project-ref") || operands[0] === "projects" ? [] : [THIS_MACHINE];
    },
    language: "postgres",
    listScripts: (call) => (call.operands[1] === "query" ? listScripts(call, call.operands.slice(2)) : []),
  },
  // https://developers.cloudflare.com/d1/wrangler-commands/
  wrangler: {
    options: "command= file= e|env= c|config= cwd= persist-to= timestamp= bookmark=",
    locate: ({ has, operands: [, verb, name] }) =>
      verb === "execute" && !has("remote") ? [THIS_MACHINE] : hosted(name),
    language: "sqlite",
    listScripts: (call) =>
      call.operands[0] === "d1" && call.has("command", "file") ? listScripts(call) : [],
  },
  // https://docs.turso.tech/cli/db/shell
  turso: {
    options: "instance= location= proxy= c|config-path=",
    locate: ({ operands: [, , name = ""] }) => (name.includes("://") ? [readAddress(name)] : hosted(name)),
    language: "sqlite",
    listScripts: (call) => (call.operands[1] === "shell" ? listScripts(call, call.operands.slice(3)) : []),
  },
  heroku: {
    options: "a|app= r|remote= c|command= f|file= confirm=",
    locate: ({ get }) => hosted(get("app")),
    language: "postgres",
    listScripts: (call) => (/^(?:pg:)?psql$/.test(call.operands[0] ?? "") ? listScripts(call) : []),
  },
  "neonctl pscale": {
    options: "project-id= branch= org=",
    locate: ({ operands }) => hosted(operands.at(-1)),
  },
};
