// Both are heavy: ask only once they are needed. This file itself is light enough for every hook call.
import { lazy, loadPackage } from "../../platform/lazy.ts";

export const getTypeScript = lazy(() => loadPackage("typescript") as typeof import("typescript"));
export const getParser = lazy(
  () => loadPackage("@typescript-eslint/parser") as typeof import("@typescript-eslint/parser"),
);
