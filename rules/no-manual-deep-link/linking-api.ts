import { CALL, getOptions, type ImportValue, type Value } from "../../src/project/typescript/values.ts";

/** The members that lead from each package to the `Linking` object. */
const LINKING_PATHS = new Map([
  ["react-native", ["Linking"]],
  ["react-native-web", ["Linking"]],
  ["react-native/Libraries/Linking/Linking", []],
  ["expo", ["Linking"]],
  ["expo-linking", []],
]);

// https://reactnative.dev/docs/linking and https://docs.expo.dev/versions/latest/sdk/linking/
export const LISTENERS = new Set(["addEventListener", "addListener"]);
export const INBOUND_READERS = new Set([
  "getInitialURL",
  "getLinkingURL",
  "parseInitialURLAsync",
  "useLinkingURL",
  "useURL",
]);
const OWN_URL_MAKERS = new Set(["createURL", "makeUrl", "resolveScheme"]);

export function getImports(value: Value): ImportValue[] {
  return getOptions(value).filter((option) => option.kind === "import");
}

/** The steps after `Linking` itself, such as `["openURL"]`. None when the import is something else. */
function getLinkingSteps({ specifier, steps }: ImportValue): string[] {
  const path = LINKING_PATHS.get(specifier);
  const named = steps.filter((step) => step !== "default");
  return path?.every((step, index) => named[index] === step) ? named.slice(path.length) : [];
}

/** The method of `Linking` that a value is. */
export function getLinkingMethod(value: Value): string | undefined {
  return getImports(value)
    .map(getLinkingSteps)
    .find((steps) => steps.length === 1)?.[0];
}

/** Whether a package's value starts with the app's own scheme, whatever that is. */
export function isOwnUrl(value: ImportValue): boolean {
  if (value.specifier === "expo-constants") return value.steps.at(-1) === "scheme";
  const [method = "", ...rest] = getLinkingSteps(value);
  return OWN_URL_MAKERS.has(method) && rest.join() === CALL;
}
