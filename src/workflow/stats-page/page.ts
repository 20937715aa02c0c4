import { VERDICTS } from "../../project/events/log.ts";
import type { Summary } from "../../project/events/summary.ts";
import { describePeriod, describeSkippedLines, getTables, type Table } from "../../project/events/tables.ts";
import { drawBlocksByGuard, drawTimeline } from "./charts.ts";
import { formatNumber, html, type Html } from "./html.ts";
import { STYLE } from "./style.ts";

/** The report as one page that runs no script and loads nothing. */
export function renderPage(projectName: string, summary: Summary, moreTables: readonly Table[]): string {
  const totals = VERDICTS.map(
    (verdict) =>
      html`<div class="${verdict}">
        <dt>${verdict}</dt>
        <dd>${formatNumber(summary.totals[verdict])}</dd>
      </div>`,
  );
  const charts = summary.days.length > 0 ? [drawTimeline(summary), drawBlocksByGuard(summary)] : [];
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>guardlint: ${projectName}</title>
        ${STYLE}
      </head>
      <body>
        <h1>guardlint: ${projectName}</h1>
        <p>${describePeriod(summary)}</p>
        <p>${describeSkippedLines(summary) ?? ""}</p>
        <dl>${totals}</dl>
        ${charts} ${[...getTables(summary), ...moreTables].map(renderTable)}
      </body>
    </html>`.markup;
}

function renderTable({ title, header, rows }: Table): Html {
  const kinds = header.map((_, column) => (typeof rows[0]?.[column] === "number" ? "number" : "text"));
  const renderCell = (cell: string | number, column: number) =>
    html`<td class="${kinds[column] ?? ""}">${typeof cell === "number" ? formatNumber(cell) : cell}</td>`;
  return html`<h2>${title}</h2>
    <div class="table">
      <table>
        <tr>
          ${header.map((name, column) => html`<th class="${kinds[column] ?? ""}">${name}</th>`)}
        </tr>
        ${rows.map(
          (row) =>
            html`<tr>
              ${row.map(renderCell)}
            </tr>`,
        )}
      </table>
    </div>`;
}
