// The thresholds of Jest, Vitest, nyc and c8.
import path from "node:path";
import { isRecord } from "../../platform/jsonc.ts";
import { parseManifest } from "../../project/manifest.ts";
import { MANIFEST, maySetCoverage } from "./candidates.ts";
import { COMPUTED, listSettings, toSettings, type Settings } from "./settings.ts";
import type { Edit, Weakening } from "./weakening.ts";

const METRICS = ["lines", "statements", "functions", "branches"];
const NYC_CONFIG = /(?:^|\/)\.?(?:nyc|c8)[^/]*$/;
const IMPORT = /\b(?:from |require\(|preset["']?: *|extends["']?: *)["'][^"']+/g;

/** Where a project's thresholds may move to. */
const HOMES = [
  ...["jest", "vitest", "vite", "nyc"].flatMap((tool) =>
    ["js", "cjs", "mjs", "ts", "mts", "json"].map((extension) => `${tool}.config.${extension}`),
  ),
  ...["package.json", ".nycrc", ".nycrc.json", ".nycrc.yml", ".nycrc.yaml", ".c8rc", ".c8rc.json"],
];

interface Thresholds {
  /** By metric, with the path that it is for where it is not the whole project's: `lines of ./src/api`. */
  values: Map<string, number>;
  /** Some part is computed, and may hold any threshold. */
  isPartial: boolean;
}

export function findLoweredThresholds({ file, before, after, read }: Edit): Weakening[] {
  const old = readThresholds(file, before).values;
  if (old.size === 0) return [];
  const { values, isPartial } = readThresholds(file, after);
  const hasNewBase = after.match(IMPORT)?.some((base) => !before.includes(base)) ?? false;
  const isSetElsewhere = (name: string, least: number) =>
    HOMES.map((home) => path.posix.join(path.posix.dirname(file), home)).some(
      (home) =>
        home !== file && (readThresholds(home, read(home) ?? "").values.get(name) ?? -Infinity) >= least,
    );

  return [...old].flatMap(([name, was]): Weakening | [] => {
    const now = values.get(name);
    const found = { kind: "coverage", subject: `${name} ${now ?? "none"}` } as const;
    if (now !== undefined) {
      // A negative number is the most that may be uncovered, and does not compare with a percentage.
      const isLower = was * now < 0 ? false : now < was && was !== 0 && (was > 0 || now < 0);
      return isLower
        ? { ...found, what: `lowers the coverage threshold for ${name} from ${was} to ${now}` }
        : [];
    }
    // The threshold of one path goes with that path.
    if (was === 0 || !METRICS.includes(name) || isPartial || hasNewBase || isSetElsewhere(name, was))
      return [];
    return { ...found, what: `removes the coverage threshold of ${was} for ${name}` };
  });
}

function readThresholds(file: string, text: string): Thresholds {
  const found: Thresholds = { values: new Map(), isPartial: false };
  if (!maySetCoverage(file, text)) return found;

  function add(section: unknown, scope = ""): void {
    const settings = toSettings(section);
    if (settings["check-coverage"] === false || settings.checkCoverage === false) return;
    found.isPartial ||= section === COMPUTED || "..." in settings;
    for (const metric of METRICS) {
      const value = settings["100"] === true ? 100 : settings[metric];
      found.isPartial ||= value === COMPUTED;
      if (typeof value === "number") found.values.set(scope ? `${metric} of ${scope}` : metric, value);
    }
  }
  function addWithPaths(section: unknown): void {
    add(section);
    for (const [scope, value] of Object.entries(toSettings(section)))
      if (isRecord(value) || scope === "global") add(value, scope === "global" ? "" : scope);
  }

  const objects = listSettings(file, text);
  found.isPartial = objects.length === 0;
  for (const settings of objects) {
    if (NYC_CONFIG.test(file)) add(settings);
    for (const section of [settings.nyc, settings.c8, settings.coverage]) add(section);
    addWithPaths(toSettings(settings.coverage).thresholds);
    addWithPaths(settings.coverageThreshold ?? toSettings(settings.jest).coverageThreshold);
  }
  if (MANIFEST.test(file)) {
    for (const script of Object.values(parseManifest(text)?.scripts ?? {})) add(readFlags(script ?? ""));
  }
  return found;
}

/** `c8 --lines 90` and `vitest --coverage.thresholds.lines=90`. */
function readFlags(script: string): Settings {
  if (!/\b(?:c8|nyc|vitest)\b/.test(script)) return {};
  const flags = script.matchAll(/--(?:coverage\.thresholds\.)?(\w+)(?:[= ](\d+(?:\.\d+)?))?/g);
  return Object.fromEntries(
    Array.from(flags, ([, name = "", value]) => [name, value ? Number(value) : true]),
  );
}
