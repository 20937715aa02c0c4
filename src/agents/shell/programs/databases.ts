/** Database tools whose names mean nothing else. */
export const DATABASE_COMMANDS = `psql dropdb pg_restore mysqladmin mysql mariadb sqlite3 mongosh mongorestore mongoimport
  redis-cli valkey-cli supabase wrangler turso neonctl pscale prisma drizzle-kit typeorm typeorm-ts-node-commonjs
  typeorm-ts-node-esm knex sequelize sequelize-cli mikro-orm flyway dbmate`;

/** With those whose names are ordinary words among another program's arguments. */
export const DATABASE_PROGRAMS = new Set(
  `${DATABASE_COMMANDS} mongo heroku kysely atlas goose migrate`.split(/\s+/),
);
