// The migration tools and ORMs, and where each finds its database.
import path from "node:path";
import { isKnown, UNKNOWN } from "../../../agents/actions.ts";
import { readAddress, type Address } from "../../../analysis/database/address.ts";
import { readConfigScript } from "../../../analysis/database/config-script.ts";
import { isRecord, parseJsonc } from "../../../platform/jsonc.ts";
import type { Tool, ToolCall } from "./tool.ts";

const withExtensions = (...names: string[]) =>
  names.flatMap((name) => ["ts", "js", "mts", "mjs", "cts", "cjs", "json"].map((each) => `${name}.${each}`));

/** The first of these files that exists. */
function readFirst({ read }: ToolCall, files: string[]): { file: string; text: string } | undefined {
  for (const file of files) {
    const text = read(file);
    if (text !== undefined) return { file, text };
  }
  return undefined;
}

/** Which of several `.env` files wins depends on code that is not run, so each gets its turn. */
function locateByConfig(
  call: ToolCall,
  defaults: string[],
  environment?: string,
  schema?: string,
): Address[] {
  const named = call.get("config");
  const found = readFirst(call, named === undefined ? defaults : [named, ...withExtensions(named)]);
  const config =
    found && isKnown(found.text) ? readConfigScript(path.resolve(found.file), found.text) : undefined;
  if (!config) return found || named ? [] : [readAddress(call.withFiles([".env"])("DATABASE_URL") ?? "")];
  const folders = [...new Set([".", path.dirname(found?.file ?? ".")])];
  const loaded = config
    .listEnvFiles(call.getVariable)
    .flatMap((file) => folders.map((folder) => path.join(folder, file)));
  const files = [...loaded, ...call.possibleFiles, ".env"].filter((file) => call.read(file) !== undefined);
  const orders = files.length > 0 ? files.map((first) => [first, ...files]) : [[]];
  const views = orders.flatMap((order) => [
    call.withFiles(order),
    ...(config.overrides ? [call.withFiles(order, { overrides: true })] : []),
  ]);
  return views.flatMap((getVariable) => {
    const addresses = config.listAddresses(getVariable, environment);
    return addresses.length > 0 ? addresses : readDatasource(schema ?? "", getVariable);
  });
}

/** A URL in an option settles it. */
function unlessUrl(locate: Tool["locate"]): Tool["locate"] {
  return (call) => (call.has("url") ? [readAddress(call.get("url") ?? "")] : locate(call));
}

function getStage({ get, getVariable }: ToolCall): string {
  return get("env") ?? getVariable("NODE_ENV") ?? "development";
}

function readDatasource(schema: string, getVariable: ToolCall["getVariable"]): Address[] {
  const block = /^\s*datasource\s+\w+\s*\{([^]*?)^\s*\}/m.exec(schema)?.[1] ?? "";
  const urls = [...block.matchAll(/^\s*(?:url|directUrl)\s*=\s*(?:env\(\s*"(\w+)"\s*\)|"(.*?)")/gm)];
  return urls.map(([, name, url]) => readAddress(url ?? getVariable(name ?? "") ?? ""));
}

/** https://www.prisma.io/docs/orm/reference/prisma-cli-reference */
function locatePrisma(call: ToolCall): Address[] {
  const manifest = parseJsonc(call.read("package.json") ?? "{}").value;
  const inManifest = isRecord(manifest) && isRecord(manifest.prisma) ? manifest.prisma.schema : undefined;
  const named = call.get("schema") ?? inManifest;
  const places = typeof named === "string" ? [named] : ["prisma", ".", "prisma/schema"];
  const schema = readFirst(
    call,
    places.flatMap((place) => [place, `${place}/schema.prisma`]),
  );
  const configs = withExtensions("prisma.config", ".config/prisma");
  if (call.has("config") || readFirst(call, configs))
    return locateByConfig(call, configs, undefined, schema?.text);
  // Prisma also takes a folder of schema files, which is not searched.
  if (!schema) return [readAddress(call.withFiles([".env"])("DATABASE_URL") ?? "")];
  const files = [".env", path.join(path.dirname(schema.file), ".env"), "prisma/.env"];
  return [files, [...call.possibleFiles, ...files]].flatMap((order) =>
    readDatasource(schema.text, call.withFiles(order)),
  );
}

/** The `url` settings of a config that is no script: Flyway's properties and TOML, and Atlas's HCL. */
function readUrlSettings(text: string, { getVariable }: ToolCall): Address[] {
  const settings = [
    ...text.matchAll(/^[ \t]*(?:flyway\.)?url[ \t]*=[ \t]*(?:getenv\("(\w+)"\)|"?([^"\s]*))/gm),
  ];
  return settings.map(([, name, url]) => readAddress(url ?? getVariable(name ?? "") ?? ""));
}

export const MIGRATORS: Record<string, Tool> = {
  prisma: {
    options: "schema= config= shadow-database-url|url= file=",
    locate: unlessUrl(locatePrisma),
    language: "postgres",
    listScripts: ({ operands, has, get, read, stdin }) =>
      operands[1] === "execute" ? [has("stdin") ? stdin() : read(get("file") ?? "")] : [],
  },
  // https://orm.drizzle.team/docs/drizzle-kit-push
  "drizzle-kit": {
    options: "config= connectionString|url= host= database= dialect= schema=",
    locate: unlessUrl((call) =>
      call.has("host")
        ? [{ host: call.get("host"), database: call.get("database") }]
        : locateByConfig(call, withExtensions("drizzle.config")),
    ),
  },
  "typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm": {
    options: "d|dataSource|config= t|transaction=",
    locate: (call) => locateByConfig(call, withExtensions("ormconfig")),
    language: "postgres",
    listScripts: ({ operands: [verb, sql] }) => (verb === "query" ? [sql] : []),
  },
  knex: {
    options: "knexfile|config= env= connection|url= client= cwd= migrations-directory=",
    locate: unlessUrl((call) =>
      call.has("cwd") ? [] : locateByConfig(call, withExtensions("knexfile"), getStage(call)),
    ),
  },
  "sequelize sequelize-cli": {
    options: "config= env= url= to= name= seed= options-path= migrations-path=",
    locate: unlessUrl((call) => {
      const settings = call.read(call.get("options-path") ?? ".sequelizerc") ?? "";
      // `config: path.resolve("db", "config.js")`
      const written = /\bconfig["']?\s*:(?:[^(,}]*\([^)]*|[^,}]*)/.exec(settings)?.[0].replace(/^[^:]*/, "");
      const file = written
        ?.match(/(["']).*?\1/g)
        ?.map((part) => part.slice(1, -1))
        .join("/");
      return locateByConfig(call, file ? [file] : withExtensions("config/config"), getStage(call));
    }),
  },
  "mikro-orm": {
    options: "config=",
    locate: (call) => locateByConfig(call, withExtensions("src/mikro-orm.config", "mikro-orm.config")),
  },
  kysely: {
    options: "c|config= e|environment|env=",
    locate: (call) => locateByConfig(call, withExtensions(".config/kysely.config", "kysely.config")),
  },
  // https://documentation.red-gate.com/flyway/reference/usage/command-line
  flyway: {
    options: "url? configFiles? environment?",
    hasSingleDashes: true,
    locate: unlessUrl((call) => {
      const url = call.getVariable("FLYWAY_URL");
      if (url !== undefined) return [readAddress(url)];
      const named = call.get("configFiles") ?? call.getVariable("FLYWAY_CONFIG_FILES");
      const files = named?.split(",") ?? [
        "flyway.conf",
        "flyway.toml",
        "flyway.user.toml",
        "conf/flyway.conf",
      ];
      return files.flatMap((file) => readUrlSettings(call.read(file) ?? "", call));
    }),
  },
  // https://atlasgo.io/cli-reference
  atlas: {
    options: "u|url= env= c|config= to= dev-url= dir= var= to-version=",
    locate: unlessUrl((call) => {
      const text = call.read(call.get("config")?.replace("file://", "") ?? "atlas.hcl") ?? "";
      const block = text
        .split(/^(?=\w)/m)
        .find((each) => each.startsWith(`env "${call.get("env") ?? UNKNOWN}"`));
      return readUrlSettings(block ?? "", call);
    }),
  },
  // https://github.com/pressly/goose#usage
  goose: {
    options: "dir= table= env= timeout= certfile= ssl-cert= ssl-key=",
    hasSingleDashes: true,
    locate({ operands, get, withFiles }) {
      const url = operands.length > 2 ? operands[1] : withFiles([get("env") ?? ".env"])("GOOSE_DBSTRING");
      return [readAddress(url ?? "")];
    },
  },
  // https://github.com/golang-migrate/migrate/tree/master/cmd/migrate
  migrate: {
    options: "database= path= source= prefetch= lock-timeout=",
    hasSingleDashes: true,
    locate: ({ get }) => [readAddress(get("database") ?? "")],
  },
  // https://github.com/amacneil/dbmate#command-line-options
  dbmate: {
    options: "u|url= e|env= env-file= d|migrations-dir= s|schema-file=",
    locate: unlessUrl(({ get, getAll, withFiles }) => [
      readAddress(withFiles([...getAll("env-file"), ".env"])(get("env") ?? "DATABASE_URL") ?? ""),
    ]),
  },
};
