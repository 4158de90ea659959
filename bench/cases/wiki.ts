import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Case } from "../case.js";
import { Project } from "../project.js";

/** Each source has 20 kB, a page with five quotes, and a rule. Ten share a topic. */
function corpusOf(count: number, folder: string): Case {
  const files: Record<string, string> = {};
  const add = (path: string, text: string): void => {
    files[path] = `${files[path] ?? ""}${text}\n`;
  };
  for (let n = 0; n < count; n++) {
    const lines = Array.from(
      { length: 300 },
      (_, line) => `Source ${n} says, in its line ${line + 1}, that a “small” run beats a long talk.`,
    );
    const [name, topic] = [`s${n}.md`, `t${Math.floor(n / 10)}.md`];
    add(`raw/${name}`, lines.join("\n"));
    const sha256 = createHash("sha256")
      .update(files[`raw/${name}`] ?? "")
      .digest("hex");
    add("raw/manifest.jsonl", JSON.stringify({ version: 1, file: name, sha256, origin: name }));
    add(
      `wiki/sources/${name}`,
      `[Topic](../topics/${topic})\n\n${lines
        .slice(-5)
        .map((line) => `> ${line}\n`)
        .join("\n")}`,
    );
    add(`wiki/topics/${topic}`, `- [Source](../sources/${name})`);
    add("wiki/index.md", `- [Source](sources/${name})`);
    add("RULES.md", `## R${n}: Run\n\nState: candidate\n\n> ${lines[9]}\n> — [Source](raw/${name}#L10)\n`);
  }
  const { root } = new Project(join(folder, `wiki-${count}`), { modes: { wiki: {} } }, files);
  return {
    name: `nerviz wiki, ${count.toLocaleString("en")} sources`,
    subject: {
      args: ["node_modules/nerviz/dist/cli/bin/nerviz.js", "wiki"],
      cwd: root,
      prints: true,
      maxRounds: 5,
    },
  };
}

export function casesIn(folder: string): Case[] {
  const hundred = corpusOf(100, folder);
  return [hundred, { ...corpusOf(1000, folder), against: { other: hundred, limit: 10 } }];
}
