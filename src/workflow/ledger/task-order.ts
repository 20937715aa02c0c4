interface Dependent {
  id: string;
  depends_on: readonly string[];
}

/** Tasks with each after those that it depends on. Tasks in or behind a cycle are left out. */
export function sortByDependency<T extends Dependent>(tasks: readonly T[]): T[] {
  const dependents = new Map(tasks.map((task) => [task.id, [] as T[]]));
  const awaited = new Map<T, number>();
  for (const task of tasks) {
    const known = task.depends_on.filter((id) => dependents.has(id));
    awaited.set(task, known.length);
    for (const id of known) dependents.get(id)?.push(task);
  }
  const sorted = tasks.filter((task) => awaited.get(task) === 0);
  for (const task of sorted) {
    for (const dependent of dependents.get(task.id) ?? []) {
      const left = (awaited.get(dependent) ?? 0) - 1;
      awaited.set(dependent, left);
      if (left === 0) sorted.push(dependent);
    }
  }
  return sorted;
}

/** The tasks of one dependency cycle, each depending on the next; none when there is no cycle. */
export function findCycle<T extends Dependent>(tasks: readonly T[]): T[] {
  const sorted = new Set(sortByDependency(tasks));
  const stuck = new Map(tasks.filter((task) => !sorted.has(task)).map((task) => [task.id, task]));
  // Every stuck task waits for another stuck one, so a walk among them must come back on itself.
  const walked = new Set<T>();
  let [current] = stuck.values();
  while (current && !walked.has(current)) {
    walked.add(current);
    current = stuck.get(current.depends_on.find((id) => stuck.has(id)) ?? "");
  }
  return current ? [...walked].slice([...walked].indexOf(current)) : [];
}
