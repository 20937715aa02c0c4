/** The lower-case words of a name in any casing: `tabBarTint`, `TAB_BAR_TINT` and `tab-bar-tint` give the same three. */
export function splitWords(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ?? []).map((word) => word.toLowerCase());
}
