const TEST_FILE =
  /[._-](?:test|spec)\.[cm]?[jt]sx?$|(?:^|\/)(?:__(?:tests|mocks|fixtures|snapshots)__|tests?|e2e)\//;

/** Whether a POSIX path, relative to its project, is a test or a test's helper by the usual conventions. */
export function isTestFile(relativePath: string): boolean {
  return TEST_FILE.test(relativePath);
}

/** Whether it is a test or a Storybook story. Those hold sample data, and no user sees them. */
export function isForDevelopers(relativePath: string): boolean {
  return isTestFile(relativePath) || /\.stories\.[jt]sx?$/.test(relativePath);
}
