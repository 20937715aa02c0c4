// What the messages say of Knex, Kysely and TypeORM, held against those tools on SQLite.
import { createRequire } from "node:module";
import path from "node:path";
import Database from "better-sqlite3";
import { describe, expect, it } from "vitest";
import { createTemporaryFolder, TOOLS } from "../../../support/project.ts";

const load = createRequire(path.join(TOOLS, "index.js"));

/** Each applies these migrations, given as `{ name: SQL }`, to the database in a file. */
const MIGRATORS = {
  async Knex(filename, migrations) {
    const knex = load("knex")({ client: "better-sqlite3", connection: { filename }, useNullAsDefault: true });
    const migrationSource = {
      getMigrations: async () => Object.keys(migrations).sort(),
      getMigrationName: (name) => name,
      getMigration: async (name) => ({ up: (db) => db.raw(migrations[name]), down: async () => {} }),
    };
    await knex.migrate.latest({ migrationSource }).finally(() => knex.destroy());
  },
  async Kysely(filename, migrations) {
    const { Kysely, Migrator, SqliteDialect, sql } = load("kysely");
    const db = new Kysely({ dialect: new SqliteDialect({ database: new Database(filename) }) });
    const entries = Object.entries(migrations).map(([name, text]) => [
      name,
      { up: (each) => sql.raw(text).execute(each) },
    ]);
    const provider = { getMigrations: async () => Object.fromEntries(entries) };
    const { error } = await new Migrator({ db, provider }).migrateToLatest();
    await db.destroy();
    if (error) throw error;
  },
  async TypeORM(database, migrations) {
    const classes = Object.entries(migrations).map(
      ([name, text]) =>
        class {
          name = `${name.slice(1)}170000000000${name[0]}`;
          up = (runner) => runner.query(text);
        },
    );
    const source = new (load("typeorm").DataSource)({
      type: "better-sqlite3",
      database,
      migrations: classes,
    });
    await source.initialize();
    await source.runMigrations().finally(() => source.destroy());
  },
};

const note = (text) => `INSERT INTO runs VALUES ('${text}')`;
const BASE = { "1a": "CREATE TABLE runs (note text)", "3b": note("b") };
const CHANGES = {
  edited: { ...BASE, "3b": note("edited") },
  deleted: { "1a": BASE["1a"] },
  renamed: { "1a": BASE["1a"], "3c": note("b") },
  late: { ...BASE, "2c": note("late") },
};

describe.each([
  ["Knex", { edited: ["b"], deleted: "throws", renamed: "throws", late: ["b", "late"] }],
  ["Kysely", { edited: ["b"], deleted: "throws", renamed: "throws", late: "throws" }],
  ["TypeORM", { edited: ["b"], deleted: ["b"], renamed: ["b", "b"], late: ["b", "late"] }],
])("%s", (tool, outcomes) => {
  it.each(Object.entries(outcomes))(
    "with a migration %s, an existing database gives %j",
    async (change, expected) => {
      const file = path.join(createTemporaryFolder(), "app.db");
      await MIGRATORS[tool](file, BASE);
      const readRuns = () => new Database(file).prepare("SELECT note FROM runs").pluck().all();
      expect(await MIGRATORS[tool](file, CHANGES[change]).then(readRuns, () => "throws")).toEqual(expected);
    },
  );
});
