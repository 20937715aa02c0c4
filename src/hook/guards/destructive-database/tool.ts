import type { Address } from "../../../analysis/database/address.ts";
import type { Dialect } from "../../../analysis/database/sql.ts";
import type { OptionTable, ParsedOptions } from "../../../platform/process/parse-options.ts";
import type { Environment } from "./environment.ts";

/** One start of a database tool. */
export interface ToolCall extends ParsedOptions, Environment {
  /** What the program is given, without the files that it loads for itself. */
  getVariable: (name: string) => string | undefined;
  stdin: () => string;
}

export interface Tool {
  /** At least those that take a value. */
  options: OptionTable;
  /** Its long options have one dash, as in `-database`. */
  hasSingleDashes?: boolean;
  /** Every database that it may act on. With none, that cannot be known. */
  locate: (call: ToolCall) => Address[];
  /** For a client: the language that it takes, and what this call gives it. */
  language?: Dialect | "mongo" | "redis";
  listScripts?: (call: ToolCall) => (string | undefined)[];
}

export const THIS_MACHINE: Address = { host: "localhost" };
