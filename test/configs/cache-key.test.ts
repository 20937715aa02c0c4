it("the key follows what tells a folder of migrations, and no edit within one", () => {
  const project = createProject({
    "db/migration_lock.toml": 'provider = "sqlite"\n',
    "db/20240101000000_a/migration.sql": "select 1;\n",
    "sql/atlas.sum": "h1:a\n",
    "package.json": { dependencies: { knex: "3" } },
  });
  vi.spyOn(process, "cwd").mockReturnValue(project.root);
  onTestFinished(() => vi.restoreAllMocks());
  const changesKey = (files) => {
    const before = JSON.stringify(cacheKey);
    project.write(files);
    return JSON.stringify(cacheKey) !== before;
  };
  expect(changesKey({ "db/20240101000000_a/migration.sql": "select 2;\n" })).toBe(false);
  expect(changesKey({ "package.json": { dependencies: { knex: "3", zod: "4" } } })).toBe(false);
  for (const file of ["db/migration_lock.toml", "db/20240101000000_a", "sql/atlas.sum", "package.json"])
    expect(changesKey({ [file]: null }), file).toBe(true);
});
