import { VERDICTS } from "../../project/events/log.ts";
import type { Counts, Summary } from "../../project/events/summary.ts";
import { formatNumber, html, type Html } from "./html.ts";

const DAY_MS = 24 * 60 * 60 * 1000;
const MIN_BARS = 14;
const MAX_BARS = 120;

/** One strip a verdict, each to its own scale: on a shared one, passes would flatten all the rest. */
export function drawTimeline({ days, totals }: Summary): Html {
  const lastDay = toDayNumber(days.at(-1)?.date ?? "");
  const length = Math.max(MIN_BARS, lastDay - toDayNumber(days.at(0)?.date ?? "") + 1);
  const step = Math.ceil(length / MAX_BARS);
  const barCount = Math.ceil(length / step);
  const firstDay = lastDay + 1 - barCount * step;

  const drawStrip = (verdict: keyof Counts) => {
    const values = new Array<number>(barCount).fill(0);
    for (const day of days) {
      const bar = Math.floor((toDayNumber(day.date) - firstDay) / step);
      values[bar] = (values[bar] ?? 0) + day[verdict];
    }
    const peak = Math.max(...values);
    const bars = values.map((value, bar) => {
      if (value === 0) return html``;
      const height = Math.max(4, Math.round((100 * value) / peak));
      const label = `${step > 1 ? "From " : ""}${toDate(firstDay + bar * step)}: ${formatNumber(value)} ${verdict}`;
      return html`<rect x="${bar + 0.1}" y="${100 - height}" width="0.8" height="${height}"
        ><title>${label}</title></rect
      >`;
    });
    return html`<div>${verdict}<small>peak ${formatNumber(peak)}</small></div>
      <svg
        class="${verdict}"
        viewBox="0 0 ${barCount} 100"
        preserveAspectRatio="none"
        role="img"
        aria-label="${verdict} over time"
      >
        ${bars}
      </svg>`;
  };

  return html`<h2>Verdicts over time</h2>
    <div class="chart">
      ${VERDICTS.filter((verdict) => totals[verdict] > 0).map(drawStrip)}
      <div></div>
      <small class="axis">
        <span>${toDate(firstDay)}</span>
        <span>${step === 1 ? "a bar is a day" : `a bar is ${step} days`}</span>
        <span>${toDate(lastDay)}</span>
      </small>
    </div>`;
}

export function drawBlocksByGuard({ guards }: Summary): Html {
  const blocking = guards.filter(({ blocked }) => blocked > 0);
  const most = blocking[0]?.blocked ?? 1;
  const rows = blocking.map(
    ({ guard, blocked }) =>
      html`<div>${guard}</div>
        <div class="bar">
          <span class="blocked" style="width: ${((85 * blocked) / most).toFixed(1)}%"></span
          >${formatNumber(blocked)}
        </div>`,
  );
  return html`<h2>Blocks by guard</h2>
    ${rows.length > 0 ? html`<div class="chart">${rows}</div>` : html`<p>Nothing was blocked.</p>`}`;
}

function toDayNumber(date: string): number {
  return Date.parse(date) / DAY_MS;
}

function toDate(dayNumber: number): string {
  return new Date(dayNumber * DAY_MS).toISOString().slice(0, "YYYY-MM-DD".length);
}
