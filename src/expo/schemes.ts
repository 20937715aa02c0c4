import path from "node:path";
import { projectFiles } from "../project/files.ts";

/** The URL schemes that the Expo app in `root` registers, in lower case. None when it is no Expo app. */
export function findExpoSchemes(root: string): string[] {
  const text = projectFiles.readSource(path.join(root, "app.json"));
  const config = JSON.parse(text ?? "{}") as { expo?: { scheme?: string | string[] } };
  return [config.expo?.scheme ?? []].flat().map((scheme) => scheme.toLowerCase());
}
