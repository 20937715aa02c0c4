import { GuardlintError } from "../../platform/errors.ts";
import { isTicketName } from "../../project/paths/ledger.ts";
import { normalizePattern } from "./patterns.ts";
import { readCommands, readIds, readPaths } from "./prd-cells.ts";
import { findTaskRows, type Problem, type TaskRow } from "./prd-table.ts";
import { findCycle } from "./task-order.ts";

const MAX_TASKS = 1000;
const TICKET_KEY = /^[A-Za-z]\w*-\d+$/;
/** `Depends on: A-1, B-2` in prose, or the key `depends_on` in front matter, with any list items below it. */
const DEPENDS_ON_LINE =
  /^[ >*-]{0,8}(?:depends[ _-]?on|선행(?: ?티켓)?)\*{0,2} ?:(.*(?:\r?\n[ \t]*- +\S+[ \t]*$)*)/gimu;

export interface PlannedTask {
  /** Its row in the PRD. */
  line: number;
  id: string;
  title: string;
  scope_paths: string[];
  verification_actions: string[];
  depends_on: string[];
}

export interface Prd {
  tasks: PlannedTask[];
  /** Other tickets. */
  depends_on: string[];
}

/** Reads a PRD's tasks. Throws with every problem and its line. `isTicket` knows the repository's other tickets. */
export function parsePrd(name: string, markdown: string, isTicket: (name: string) => boolean): Prd {
  const { rows, problems } = findTaskRows(markdown);
  if (rows.length === 0 && problems.length === 0) {
    throw new GuardlintError(
      `${name} has no tasks. It needs a table with the columns ID | Title | Scope | Verify | Depends on (or ID | 제목 | 범위 | 검증 | 선행), and a row for each task.`,
    );
  }
  if (rows.length > MAX_TASKS) {
    throw new GuardlintError(
      `${name} has ${rows.length} tasks, and a ledger holds ${MAX_TASKS}. Split the ticket.`,
    );
  }

  const firstRows = new Map(rows.toReversed().map((row) => [getId(row).toLowerCase(), row]));
  const findRow = (id: string) => firstRows.get(id.toLowerCase()) ?? firstRows.get(id.replace(/^#/, ""));
  const isOtherTicket = (id: string) => isTicketName(id) && isTicket(id);
  const tickets = new Set(findTicketsInProse(markdown, isOtherTicket).filter((id) => !findRow(id)));

  const tasks = rows.map((row): PlannedTask => {
    const task = {
      line: row.line,
      id: getId(row),
      title: row.title?.text.normalize("NFC").replaceAll("\n", " ") ?? "",
      scope_paths: readPaths(row.scope),
      verification_actions: readCommands(row.verify),
      depends_on: [] as string[],
    };
    const report = (message: string) => problems.push({ line: row.line, message });
    const first = findRow(task.id);
    if (task.id === "") report("this task has no id.");
    else if (first && first !== row) report(`duplicate id ${task.id}, first used on line ${first.line}.`);
    if (task.verification_actions.length === 0) {
      report(`${task.id} has no verification. Give it a command that exits 0 once the task is done.`);
    }
    for (const outside of task.scope_paths.filter(isOutsideRepository)) {
      report(`the scope ${outside} is outside the repository. Write paths from the repository's root.`);
    }
    for (const id of readIds(row.dependsOn, (id) => findRow(id) !== undefined)) {
      const other = findRow(id);
      if (other) task.depends_on.push(getId(other));
      else if (isOtherTicket(id) || tickets.has(id)) tickets.add(id);
      else
        report(
          `${task.id} depends on ${id}, which is neither a task here nor a ticket with a PRD or a ledger.`,
        );
    }
    return task;
  });

  problems.push(...findCycleProblem(tasks));
  if (problems.length === 0) return { tasks, depends_on: [...tickets] };
  const lines = problems.sort((a, b) => a.line - b.line).map((problem) => formatProblem(name, problem));
  throw new GuardlintError(lines.join("\n"));
}

export function formatProblem(name: string, { line, message }: Problem): string {
  return `${name}:${line}: ${message}`;
}

function getId(row: TaskRow): string {
  return row.id?.text.normalize("NFC").replace(/\s+/g, " ") ?? "";
}

function isOutsideRepository(pattern: string): boolean {
  return /^(?:\.\.|~|[a-z]:)(?:\/|$)/i.test(normalizePattern(pattern));
}

function findCycleProblem(tasks: readonly PlannedTask[]): Problem[] {
  const cycle = findCycle(tasks);
  const [first] = cycle;
  if (!first) return [];
  const chain = [...cycle.map(({ id, line }) => `${id} (line ${line})`), first.id].join(" → ");
  return [{ line: first.line, message: `dependency cycle: ${chain}.` }];
}

/** Such a line may be ordinary prose, so a word counts only when it has a ticket's form or is a known ticket. */
function findTicketsInProse(markdown: string, isTicket: (name: string) => boolean): string[] {
  return [...markdown.normalize("NFC").matchAll(DEPENDS_ON_LINE)]
    .flatMap((match) => match[1]?.match(/[\p{L}\p{N}_-]+/gu) ?? [])
    .filter((word) => TICKET_KEY.test(word) || isTicket(word));
}
