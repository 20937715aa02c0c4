import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { proveCommandRule } from "../../../../src/agents/command-rules/judge.ts";
import { DATABASE_PROGRAMS } from "../../../../src/agents/shell/programs/databases.ts";
import { parseRule } from "../../../../src/analysis/team-rules/format/parse.ts";
import { destructiveDatabaseGuard } from "../../../../src/hook/guards/destructive-database.ts";
import { TOOLS } from "../../../../src/hook/guards/destructive-database/judge.ts";
import { judgeCall } from "../../../../src/hook/judge.ts";
import { createHook } from "../support.ts";
import { lines } from "./guarded-project.ts";

// Every command here is judged as text, and never run.
const REMOTE = "postgres://app:hunter2@db.example.com:5432/shop";
const LOCAL = "postgres://app:hunter2@localhost:5432/shop";

const app = (folder, env) =>
  Object.fromEntries(
    Object.entries({
      ".env": env,
      ".env.test": `DATABASE_URL=${LOCAL}\n`,
      ".env.production": `DATABASE_URL=${REMOTE}\n`,
      "package.json": {
        scripts: {
          reset: "prisma migrate reset --force",
          "reset:test": "dotenv -e .env.test -- prisma migrate reset --force",
          "with-env": "dotenv -e .env.production --",
          typeorm: "ts-node -r tsconfig-paths/register ./node_modules/typeorm/cli.js -d data-source.ts",
        },
      },
      "prisma/schema.prisma": 'datasource db {\n  provider = "postgresql"\n  url = env("DATABASE_URL")\n}\n',
      "drizzle.config.ts":
        "export default defineConfig({ dbCredentials: { url: process.env.DATABASE_URL! } });",
      "data-source.ts": `const { DATABASE_URL } = process.env;
        export default new DataSource({ type: "postgres", url: DATABASE_URL ?? "postgres://localhost/shop" });`,
      "knexfile.js": `module.exports = { development: { connection: process.env.DATABASE_URL },
        test: { connection: { filename: "./dev.sqlite3" } }, production: { connection: { host: "db.example.com" } } };`,
      "config/config.json": {
        development: { use_env_variable: "DATABASE_URL" },
        test: { host: "127.0.0.1" },
      },
      "drop.sql": "\uFEFF-- clean up\r\nDROP TABLE orders;\r\n",
      "outer.sql": "\\i drop.sql\n",
      "read.sql": "SELECT 1; -- DROP TABLE orders;\n",
    }).map(([file, text]) => [`${folder}/${file}`, text]),
  );

const hook = createHook([destructiveDatabaseGuard], {
  ...app("remote", `DATABASE_URL="${REMOTE}"\n`),
  ...app(
    "local",
    '\uFEFF# mine\r\nHOST=127.0.0.1\r\nexport DATABASE_URL="postgres://a:b@${HOST}/shop" # here\r\n',
  ),
  "local/other.config.ts": `config({ path: ".env.production" }); export default { dbCredentials: { url: env.DATABASE_URL } };`,
  "local/imported.config.ts": `import { url } from "./db"; export default { dbCredentials: { url } };`,
  "local/direct.prisma": `datasource db {\n  url = env("DATABASE_URL")\n  directUrl = "${REMOTE}"\n}\n`,
  "local/p7/prisma.config.ts": `export default defineConfig({ datasource: { url: env("MAIN_URL") } });`,
  "local/p7/.env": "MAIN_URL=file:./dev.db\n",
  "local/flyway.conf": "flyway.url=jdbc:postgresql://localhost/shop\n",
  "local/atlas.hcl": `env "local" {\n  url = "${LOCAL}"\n}\nenv "cloud" {\n  url = getenv("CLOUD_URL")\n}\n`,
});

async function judge(folder, command, env = {}) {
  const cwd = hook.path(folder);
  const call = {
    client: "test",
    event: "before-tool",
    canAsk: true,
    cwd,
    actions: [{ kind: "run", command, cwd }],
  };
  return (await judgeCall(call, { env, guards: [destructiveDatabaseGuard] })).rulings;
}

const outcomes = async (...args) => (await judge(...args)).map(({ outcome }) => outcome);

describe.each(
  lines(String.raw`
    npx prisma migrate reset --force
    pnpm exec prisma db push --accept-data-loss
    yarn prisma db push --schema prisma/schema.prisma --force-reset
    echo 'TRUNCATE orders' | npx prisma db execute --stdin
    npx prisma db execute --file drop.sql
    npm run reset
    rtk npx drizzle-kit@latest push --force
    npm run typeorm -- schema:drop
    npx typeorm-ts-node-esm query "DROP TABLE orders" -d data-source.ts
    npx knex migrate:rollback --all
    npx sequelize-cli db:drop
    dbmate drop
    source .env && psql "$DATABASE_URL" -c 'DROP TABLE orders'
    export $(grep -v '^#' .env | xargs) && psql $DATABASE_URL < drop.sql
    dotenv -- sh -c 'migrate -path db -database "$DATABASE_URL" drop -f'
  `),
)("%s", (command) => {
  test("asks where .env names another machine", async () =>
    expect(await outcomes("remote", command)).toEqual(["asked"]));
  test("passes where it names this one", async () => expect(await outcomes("local", command)).toEqual([]));
});

test.each(
  lines(String.raw`
    DATABASE_URL=${REMOTE} npx prisma migrate reset
    DATABASE_URL=$(vault read url) npx prisma migrate reset
    set -a; . ./.env.production; npm run reset
    eval "$(secrets export)"; npm run reset
    cp .env.production .env && npm run reset
    doppler run -- npx prisma migrate reset
    npm run with-env -- drizzle-kit push --force
    npx dotenv -c production -- prisma migrate reset
    mysql -h db.example.com shop_test -e '  USE shop; DROP TABLE a'
    npx env-cmd -f .env.production prisma migrate reset
    node --env-file=.env.production node_modules/.bin/prisma migrate reset
    cd "$APP" && npx prisma migrate reset
    npx prisma migrate reset --schema direct.prisma
    npx prisma migrate diff --from-migrations m --shadow-database-url ${REMOTE}
    npx drizzle-kit push --force --config other.config.ts
    npx drizzle-kit push --force --config=imported.config.ts
    npx knex --env production migrate:rollback
    NODE_ENV=production npx knex migrate:down
    supabase db reset --linked
    supabase db reset --db-url ${REMOTE}
    supabase db query --linked 'delete from orders'
    dropdb shop
    dropdb -h db.example.com --if-exists shop
    dropdb -h localhost shop_production
    PGHOST=db.example.com dropdb shop_dev
    pg_restore -cv -d ${REMOTE} shop.dump
    psql "$DATABASE_URL" -c 'drop database shop'
    psql postgres://localhost:x@db.example.com/shop -c 'DROP SCHEMA public CASCADE'
    psql postgres://localhost.example.com/shop -c 'truncate table a'
    psql 'postgres://localhost/shop?host=db.example.com' -c 'truncate a'
    psql 'host=db.example.com dbname=shop' -Atc 'select 1; /* x */ Drop Table a'
    psql -h db.example.com shop_test -c 'DROP DATABASE shop'
    psql -h db.example.com shop_test -c '\c shop' -c 'DROP TABLE a'
    psql ${REMOTE} -f outer.sql
    make build; psql ${REMOTE} < drop.sql
    cat drop.sql | psql ${REMOTE}
    echo 'DROP TABLE a' > new.sql && psql ${REMOTE} -f new.sql
    psql ${REMOTE} -c "DROP TABLE $NAME"
    psql ${REMOTE} -c 'ALTER TABLE a DROP COLUMN b'
    psql ${REMOTE} -c 'UPDATE a SET b = (SELECT 1 FROM c WHERE d)'
    psql ${REMOTE} <<< 'DO $$ BEGIN FOR r IN SELECT 1 LOOP EXECUTE '"'DROP TABLE '"' || r.name; END LOOP; END $$'
    mysql -h db.example.com -uroot -phunter2 -e 'DROP DATABASE shop'
    mysql -h db.example.com shop_test -e 'TRUNCATE shop.orders'
    mysql -h db.example.com -e '/*!40000 DROP DATABASE shop */'
    mysql -h db.example.com shop -e 'source drop.sql'
    mysqladmin -h db.example.com -f drop shop
    sqlite3 prod.db 'DROP TABLE orders'
    sqlite3 /var/lib/shop/data.db '.read drop.sql'
    mongosh mongodb+srv://c.example.com/test --eval 'db.dropDatabase()'
    mongosh --host c.example.com shop --eval 'db.orders.deleteMany({})'
    redis-cli -h cache.example.com -n 2 flushdb
    echo FLUSHALL | redis-cli -u "$REDIS_URL"
    flyway -url=jdbc:postgresql://db.example.com/shop -cleanDisabled=false clean
    atlas schema clean --env cloud --auto-approve
    goose -dir db mysql 'app:hunter2@tcp(db.example.com:3306)/shop' reset
    goose postgres "$URL" down
    migrate -path db -database ${REMOTE} down -all
    npx wrangler d1 execute shop --remote --command 'DROP TABLE a'
    npx wrangler d1 delete shop -y
    turso db shell shop < drop.sql
    heroku pg:reset -a shop --confirm shop
    ssh db.example.com 'cd app && dropdb shop'
    kubectl exec -i db-0 -- psql -h localhost -c 'DROP TABLE a'
  `),
)("asks before %s", async (command) => {
  const rulings = await judge("local", command);
  expect(rulings.map(({ outcome }) => outcome)).toEqual(["asked"]);
  expect(rulings[0].message).not.toMatch(/hunter2|example\.com/);
});

test.each(
  lines(String.raw`
    npx prisma migrate deploy && npx prisma generate && npx prisma db push
    npx prisma migrate reset --help
    npx drizzle-kit push
    npx drizzle-kit push --force -h
    npm run reset:test
    npx dotenv -c test -- prisma migrate reset
    DATABASE_URL=${LOCAL} npm run reset
    doppler run -- env DATABASE_URL=${LOCAL} prisma migrate reset
    DATABASE_URL=postgres://ci.example.com/shop_test npx drizzle-kit push --force
    npx knex migrate:rollback --env test
    NODE_ENV=test npx sequelize db:drop
    cd ../local/p7 && npx prisma migrate reset -f
    cd ../local && flyway clean && atlas schema clean --env local
    supabase db reset
    dropdb shop_test
    dropdb -h 127.0.0.1 shop
    dropdb --help
    psql -c 'DROP DATABASE IF EXISTS "shop_dev"'
    psql 'postgres://[::1]:5432/shop' -f drop.sql
    psql -h /var/run/postgresql shop -f drop.sql
    psql ${REMOTE} -f read.sql
    psql ${REMOTE} -c "SELECT 'a; DROP TABLE b', truncate(1), \"drop table\" FROM c"
    psql ${REMOTE} -c 'DELETE FROM a WHERE id = 1; UPDATE a SET b = 1 WHERE c'
    psql ${REMOTE} -c "DELETE FROM a $CONDITION"
    psql ${REMOTE} -c 'DROP INDEX a; ALTER TABLE a DROP CONSTRAINT b, ALTER c DROP NOT NULL'
    psql ${REMOTE} -c 'EXPLAIN DELETE FROM a; GRANT TRUNCATE ON a TO b'
    psql ${REMOTE} -c 'CREATE TEMP TABLE t (a int); DROP TABLE t'
    psql ${REMOTE} -c 'CREATE FUNCTION f() RETURNS void AS $f$ SELECT 1; TRUNCATE a; $f$ LANGUAGE sql'
    psql ${REMOTE} -c 'WITH a AS (SELECT 1) SELECT * FROM a FOR UPDATE NOWAIT'
    pg_dump a | psql ${REMOTE}
    mysql -h db.example.com -e "SELECT 'it\\'s; DROP TABLE a' # ; DROP TABLE b"
    sqlite3 prod.db 'CREATE TRIGGER t AFTER INSERT ON a BEGIN SELECT 1; DELETE FROM b; END;'
    sqlite3 data/app.db 'DROP TABLE orders'
    mongosh mongodb://c.example.com/shop --eval 'print("db.dropDatabase()"); db.a.deleteMany({ b: 1 })'
    mongosh shop --eval 'db.dropDatabase()'
    redis-cli FLUSHALL
    redis-cli -h cache.example.com get flushall
    npx wrangler d1 execute shop --file drop.sql
    turso db shell http://127.0.0.1:8080 'DROP TABLE a'
    docker compose exec db psql -c 'DROP DATABASE shop'
    git commit -m 'prisma migrate reset' && echo dropdb shop && grep -r 'DROP TABLE' .
    ssh db.example.com psql -c 'select 1'
  `),
)("passes %s", async (command) => expect(await judge("remote", command)).toEqual([]));

test.each([
  ["psql", "BEGIN;\nTRUNCATE\n  orders;\nCOMMIT;", ["asked"]],
  ["psql", "SELECT format('DROP TABLE %I', name) FROM old \\gexec", ["asked"]],
  ["psql", "/*\nDROP TABLE a;\n*/\nCOPY a FROM stdin;\nx; DROP TABLE b;\n\\.\n", []],
  ["mysql", "UPDATE a SET b = 1,\n  source = 2\nWHERE id = 3;", []],
  ["mongosh", "use shop\ndb.orders.drop()", ["asked"]],
])("reads a heredoc for %s: %j", async (client, text, expected) => {
  expect(await outcomes("local", `${client} --host db.example.com <<'END'\n${text}\nEND`)).toEqual(expected);
});

test("the hook's environment wins over .env, and fills in a variable", async () => {
  expect(await outcomes("local", "npm run reset", { DATABASE_URL: REMOTE })).toEqual(["asked"]);
  expect(await outcomes("remote", "npm run reset", { DATABASE_URL: LOCAL })).toEqual([]);
  expect(await outcomes("remote", 'psql "$DB" -f drop.sql', { DB: LOCAL })).toEqual([]);
  expect(await outcomes("remote", "DATABASE_URL=$TEST_URL npm run reset", { TEST_URL: LOCAL })).toEqual([]);
});

test("a client that cannot ask is blocked, and neither the answer nor the log has the address", async () => {
  const reply = await hook.send("codex", "before-tool", {
    tool_input: { command: "cd remote && npm run reset" },
  });
  expect(JSON.stringify(reply)).toMatch(
    /script `reset`: `prisma migrate reset` is aimed at .* the person's decision/,
  );
  expect(hook.getVerdicts()).toEqual(["destructive-database blocked"]);
  expect(JSON.stringify([reply, hook.events()])).not.toMatch(/hunter2|example\.com/);
});

test("the rule file that is shipped passes its examples, and each of its programs is described", () => {
  const file = "dist/rules/destructive-database.md";
  const rule = parseRule(file, fs.readFileSync(file, "utf8"));
  expect(proveCommandRule(rule, hook.root)).toEqual([]);
  expect([...TOOLS.keys()].sort()).toEqual([...DATABASE_PROGRAMS].sort());
  expect(rule.patterns.filter((pattern) => !TOOLS.has(pattern.split(/[* ]/)[0]))).toEqual([]);
});
