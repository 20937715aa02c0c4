import path from "node:path";
import type { GeneratedFiles } from "../tool.ts";

/** For a tool that generates one file in each folder of migrations. */
export function generatesOneFile(marker: string, writer: string, advice: string): GeneratedFiles {
  return {
    marker,
    includes: (file) => path.basename(file) === marker,
    isTypicalName: (name) => name === marker,
    describeWrite: (file) => `${file} is written by ${writer}. ${advice}`,
    describeLoss: (file) => `${file} is merged already, and ${writer} needs it. ${advice}`,
  };
}
