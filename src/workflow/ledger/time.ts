import { sum } from "../../platform/lists.ts";
import type { Ledger, Task } from "./format.ts";

/** Milliseconds between two ISO times. A clock that was set back gives 0. */
export function getElapsed(from: string, to: string): number {
  return Math.max(0, Date.parse(to) - Date.parse(from));
}

/** The time in which any task's clock ran: tasks that were open side by side count once. */
export function getActiveElapsed(tasks: readonly Task[]): number {
  const spans = tasks
    .flatMap(({ started_at, completed_at, elapsed_ms }) => {
      if (started_at === null || completed_at === null || elapsed_ms === null) return [];
      const start = Date.parse(started_at);
      return { start, end: start + Math.min(elapsed_ms, getElapsed(started_at, completed_at)) };
    })
    .sort((a, b) => a.start - b.start);
  let overlap = 0;
  let reached = -Infinity;
  for (const { start, end } of spans) {
    overlap += Math.max(0, Math.min(end, reached) - start);
    reached = Math.max(reached, end);
  }
  return sum(tasks.map((task) => task.elapsed_ms)) - overlap;
}

/** From the first thing known about a ticket until `now`. */
export function getLeadTime({ created_at, tasks }: Ledger, now: string): number {
  const times = [created_at, ...tasks.map((task) => task.started_at ?? task.completed_at)];
  return times.reduce((longest, time) => Math.max(longest, time ? getElapsed(time, now) : 0), 0);
}

export function formatDuration(milliseconds: number | null): string {
  if (milliseconds === null) return "-";
  if (milliseconds < 1000) return `${Math.round(milliseconds)}ms`;
  const seconds = Math.round(milliseconds / 1000);
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  if (minutes === 0) return `${seconds}s`;
  if (hours === 0) return `${minutes}m ${seconds % 60}s`;
  return hours < 24 ? `${hours}h ${minutes % 60}m` : `${Math.floor(hours / 24)}d ${hours % 24}h`;
}
