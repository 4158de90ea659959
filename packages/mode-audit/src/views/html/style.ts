import { Markup } from "./markup.js";

export const STYLE: Markup = new Markup(`
:root { color-scheme: light dark; --page: #f6f7f9; --card: #fff; --ink: #1a2029; --dim: #586272; --line: #e1e5eb;
  --skill: #3b6fe0; --agent: #0e8f83; --bad: #c8372d; --warn: #a86400; }
@media (prefers-color-scheme: dark) { :root { --page: #101318; --card: #191e26; --ink: #e7ebf1; --dim: #9aa5b5;
  --line: #2a313c; --skill: #76a0ff; --agent: #3cc7b7; --bad: #ff7d73; --warn: #f0b050; } }
* { box-sizing: border-box; }
body { margin: 0 auto; padding: 1.5rem 1rem; max-width: 70rem; background: var(--page); color: var(--ink);
  font: 15px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.6rem; }
h2, h3 { margin: 0 0 .6rem; font-size: 1rem; }
h3 { margin-top: 1.2rem; font-size: .9rem; }
p, ul, ol, dl, dd, figure { margin: 0; padding: 0; list-style: none; }
main, .grid { display: grid; gap: .8rem; grid-template-columns: minmax(0, 1fr); }
main { margin: 1rem 0; }
.grid { grid-template-columns: repeat(auto-fit, minmax(min(100%, 26rem), 1fr)); }
.figures { grid-template-columns: repeat(auto-fit, minmax(9rem, 1fr)); }
section, .figures > div { padding: .9rem 1rem; background: var(--card); border: 1px solid var(--line); border-radius: .6rem; }
dd { font-size: 1.45rem; font-weight: 650; }
dt, small, footer, figcaption, th, .dim { color: var(--dim); font-size: .85rem; font-weight: 400; }
.skill { --hue: var(--skill); } .agent { --hue: var(--agent); } .bad { --hue: var(--bad); } .warn { --hue: var(--warn); }
b.bad, b.warn { color: var(--hue); }
.columns { display: flex; gap: 2px; height: 8rem; border-bottom: 1px solid var(--line); }
.columns li { flex: 1; display: flex; align-items: end; justify-content: center; }
.columns i { width: 100%; max-width: 3rem; background: var(--skill); border-radius: 3px 3px 0 0; }
.columns.small { height: 3rem; } .columns.small i { background: var(--hue); }
.charts { margin-bottom: .8rem; gap: 1rem 1.5rem; grid-template-columns: repeat(auto-fit, minmax(13rem, 1fr)); }
figcaption, .spread, summary { display: flex; justify-content: space-between; gap: .1rem 1rem; }
.spread > :last-child { flex: none; }
.bars small { display: inline-block; }
.bars li + li { margin-top: .5rem; }
.track { position: relative; display: block; height: .4rem; margin-top: .2rem; background: var(--line); border-radius: 3px; }
.track i { position: absolute; height: 100%; min-width: 2px; background: var(--hue); border-radius: 3px; }
.timeline .track { height: .7rem; }
.track .mark { top: -.2rem; width: 6px; height: 1.1rem; margin-left: -3px; border: 1px solid var(--card); }
details { border-top: 1px solid var(--line); }
details[open] { padding-bottom: 1rem; }
summary { padding: .6rem 0 .6rem 1.1rem; cursor: pointer; position: relative; flex-wrap: wrap; }
summary::before { content: "\\25B8"; position: absolute; left: 0; color: var(--dim); }
[open] > summary::before { content: "\\25BE"; }
:focus-visible { outline: 2px solid var(--skill); outline-offset: 2px; }
q { quotes: none; display: block; padding-left: .7rem; border-left: 3px solid var(--line); white-space: pre-wrap; }
.events li { padding: .2rem 0; }
.events small { display: block; white-space: pre-wrap; }
code { font: .85rem ui-monospace, monospace; }
svg { display: block; width: 100%; height: 4.5rem; overflow: visible; border-bottom: 1px solid var(--line); }
polyline { fill: none; stroke: var(--skill); stroke-width: 2; vector-effect: non-scaling-stroke; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .3rem .6rem .3rem 0; text-align: left; vertical-align: top; }
td { border-top: 1px solid var(--line); }
tr > :nth-last-child(-n + 2) { padding: .3rem 0 .3rem .6rem; text-align: right; white-space: nowrap; }
`);
