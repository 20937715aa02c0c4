import { Html } from "./html.ts";

export const STYLE = new Html(`<style>
:root { color-scheme: light dark; --faint: color-mix(in srgb, CanvasText 62%, Canvas); --line: color-mix(in srgb, CanvasText 16%, Canvas); }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.6rem; margin: 0; overflow-wrap: anywhere; }
h2 { font-size: 1.1rem; margin: 2.2rem 0 0.6rem; }
p, small, th, dt { color: var(--faint); }
p { margin: 0.2rem 0; }
.passed { --tone: seagreen; }
.blocked { --tone: crimson; }
.bypassed { --tone: mediumpurple; }
.warned { --tone: darkgoldenrod; }
.error { --tone: slategray; }
dl { display: grid; grid-template-columns: repeat(auto-fit, minmax(6.5rem, 1fr)); gap: 1rem; margin-top: 1.5rem; }
dl div { border-top: 3px solid var(--tone); padding-top: 0.3rem; }
dd { margin: 0; font-size: 1.7rem; font-weight: 600; }
.chart { display: grid; grid-template-columns: minmax(7rem, 17%) minmax(0, 1fr); gap: 0.5rem 1rem; align-items: center; overflow-wrap: anywhere; }
.chart small { display: block; }
.chart .axis { display: flex; justify-content: space-between; gap: 0.5rem; }
svg { width: 100%; height: 3.2rem; fill: var(--tone); border-bottom: 1px solid var(--line); }
.bar { display: flex; align-items: center; gap: 0.5rem; white-space: nowrap; }
.bar span { height: 1.1rem; min-width: 2px; background: var(--tone); }
.table { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 0.3rem 1rem 0.3rem 0; border-bottom: 1px solid var(--line); text-align: left; vertical-align: top; }
th { font-weight: 500; }
th::first-letter { text-transform: uppercase; }
td { overflow-wrap: anywhere; min-width: 8rem; }
.number { width: 6rem; min-width: 0; text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
</style>`);
