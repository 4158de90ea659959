// Draws the README's recording. Each command really runs, under the README's own config.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { commitAll } from "../e2e/rig/scratch.js";

const COMMANDS = [
  ["build"],
  ["explain", "echo 'npm install' >> notes.txt"],
  ["explain", "cd src && sudo npm i left-pad"],
  ["explain", "git push -f"],
];
const [COLUMNS, LINE_PX, SIGN_PX, MARGIN_PX, SECONDS_EACH] = [96, 19, 8.5, 16, 1.5];

function wrapped(text: string): string[] {
  return text
    .trimEnd()
    .split("\n")
    .flatMap((line) => line.match(new RegExp(`.{1,${COLUMNS}}(?: |$)`, "g")) ?? [""]);
}

function colourOf(line: string): string {
  if (line.startsWith("$")) return "#79c0ff";
  return { pass: "#7ee787", block: "#ff7b72" }[/^Verdict +(\w+)/.exec(line)?.[1] ?? ""] ?? "#e6edf3";
}

const root = mkdtempSync(join(tmpdir(), "nerviz-recording-"));
try {
  writeFileSync(
    join(root, "nerviz.config.ts"),
    /```ts\n(.*?)```/s.exec(readFileSync("README.md", "utf8"))?.[1] ?? "",
  );
  writeFileSync(join(root, "package.json"), "{}");
  commitAll(root);
  symlinkSync(resolve("node_modules"), join(root, "node_modules"), "junction");
  const lines = COMMANDS.flatMap((args, step) => {
    const { stdout } = spawnSync(process.execPath, [resolve("apps/cli/bin/nerviz.js"), ...args], {
      cwd: root,
      encoding: "utf8",
    });
    const typed = `$ npx nerviz ${args.map((word) => (word.includes(" ") ? `"${word}"` : word)).join(" ")}`;
    return [typed, ...wrapped(stdout), ""].map((text) => ({ text, step }));
  });
  const rows = lines.map(({ text, step }, index) => {
    const escaped = text.replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
    return `<text x="${MARGIN_PX}" y="${MARGIN_PX + (index + 1) * LINE_PX}" fill="${colourOf(text)}" style="animation-duration:${step * SECONDS_EACH}s">${escaped}</text>`;
  });
  const size = `width="${COLUMNS * SIGN_PX + 2 * MARGIN_PX}" height="${lines.length * LINE_PX + 2 * MARGIN_PX}"`;
  const style =
    "text{font:14px monospace;white-space:pre}@media(prefers-reduced-motion:no-preference){text{animation-name:wait}}@keyframes wait{0%,100%{opacity:0}}";
  writeFileSync(
    "docs/recording.svg",
    `<svg xmlns="http://www.w3.org/2000/svg" ${size}>\n<title>Nerviz in a terminal</title>\n<style>${style}</style>\n<rect ${size} rx="8" fill="#0d1117"/>\n${rows.join("\n")}\n</svg>\n`,
  );
} finally {
  rmSync(root, { recursive: true, force: true });
}
