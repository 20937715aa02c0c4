import { afterAll } from "vitest";
import { requireRepository } from "../../../../src/platform/git/repository.ts";
import { findNeighbors, listDocuments, showDocument } from "../../../../src/workflow/knowledge/browse.ts";
import { keepInGit } from "../../../../src/workflow/knowledge/committed/share.ts";
import { openDatabase } from "../../../../src/workflow/knowledge/database.ts";
import { addDocument, editDocument, removeDocument } from "../../../../src/workflow/knowledge/edit.ts";
import { importFolder } from "../../../../src/workflow/knowledge/import.ts";
import { withCurrentIndex } from "../../../../src/workflow/knowledge/refresh/current.ts";
import { search } from "../../../../src/workflow/knowledge/search.ts";
import { createProject, createTemporaryFolder, openProject } from "../../../support/project.ts";

const open = [];
afterAll(() => open.splice(0).forEach((database) => database.close()));

/** A project with its knowledge base open in this process. */
export function createKnowledge(files = {}) {
  const project = createProject(files, { git: false });
  project.git("init", "-q", "-b", "main", "--template=");
  return openKnowledge(project);
}

export function openKnowledge(project) {
  const repository = requireRepository(project.root);
  const database = openDatabase(repository);
  open.push(database);
  const warnings = [];
  const refresh = (work = () => {}) =>
    withCurrentIndex(database, repository, work, (message) => warnings.push(message));
  return {
    refresh,
    /** Writes the row's file, as the commands do after a change. */
    keep: (id) => (keepInGit(database, project.root, id), id),
    clone() {
      const root = createTemporaryFolder();
      project.git("clone", "-q", "--template=", ".", root);
      return openKnowledge(openProject(root));
    },
    warnings,
    project,
    repository,
    database,
    add: (title, markdown = title, changes = {}) =>
      addDocument(database, { type: "dev-log", title, markdown, ...changes }).id,
    edit: (id, changes) => editDocument(database, id, changes),
    remove: (id) => removeDocument(database, id),
    import: (folder, options = {}) => importFolder(database, project.root, project.path(folder), options),
    list: (filter = {}) => listDocuments(database, filter),
    show: (reference) => showDocument(database, reference),
    search: (words, options = {}) => refresh(() => search(database, words, { limit: 10, ...options })),
    /** Each neighbor's relations, by its title. */
    neighbors: (reference) =>
      Object.fromEntries(
        findNeighbors(database, reference).map(({ title, relations }) => [title, relations.sort()]),
      ),
    getBodies: () =>
      listDocuments(database, {})
        .map(({ id }) => showDocument(database, id).body)
        .sort(),
  };
}

export const getTitles = (documents) => documents.map(({ title }) => title);
