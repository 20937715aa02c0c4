import * as v from "valibot";
import { pathOrGlob, setting } from "./fields.ts";

const DEFAULT_SEAMS = [
  "**/{migrations,drizzle,prisma}/**",
  "**/{schema,schemas}/**",
  "**/{schema,*.schema}.*",
  "**/{api,apis}/**",
  "**/{api,*+api,openapi}.*",
  "**/{auth,(auth)}/**",
  "**/auth.*",
  "**/{payment,payments,billing}/**",
  "**/{payment,payments,billing}.*",
  "**/{infra,infrastructure,terraform}/**",
  "**/{*.tf,Dockerfile}",
  ".github/workflows/**",
  "**/shared/**",
];

export const ledgerSettings = v.strictObject({
  seams: setting(
    v.array(pathOrGlob),
    DEFAULT_SEAMS,
    "Globs of the places that other code depends on. A task whose scope overlaps one has the risk `seam`.",
  ),
  timeoutSeconds: setting(
    v.pipe(v.number(), v.gtValue(0)),
    600,
    "How long one verification action, test run or set-up command may take.",
  ),
});
