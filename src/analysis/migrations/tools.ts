import { drizzle } from "./drizzle/tool.ts";
import type { MigrationTool } from "./tool.ts";
import { atlas } from "./tools/atlas.ts";
import { flyway } from "./tools/flyway.ts";
import { golangMigrate } from "./tools/golang-migrate.ts";
import { goose } from "./tools/goose.ts";
import { knex } from "./tools/knex.ts";
import { kysely } from "./tools/kysely.ts";
import { prisma } from "./tools/prisma.ts";
import { supabase } from "./tools/supabase.ts";
import { typeorm } from "./tools/typeorm.ts";

/** Where two tools share a folder, the first that objects to a file speaks for both. */
export const MIGRATION_TOOLS: readonly MigrationTool[] = [
  drizzle,
  prisma,
  supabase,
  typeorm,
  kysely,
  knex,
  flyway,
  golangMigrate,
  goose,
  atlas,
];
