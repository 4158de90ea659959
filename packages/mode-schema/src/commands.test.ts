import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { scenario } from "@nerviz/testing";
import { expect, test } from "vitest";
import schema from "./index.js";

const prompt = (lines, body = "") => `---\ndescription: Helps\n${lines}\n---\n${body}\n`;
const places = (findings) =>
  findings.map(({ severity, rule, path, line }) => `${severity} ${rule} ${path}:${line}`);

test(
  "classes: who is in none, who is not there, and what each asks of its members",
  scenario(
    {
      modes: [schema],
      classes: {
        design: { skills: ["By-Name", "git:ship", "gone", "other:skill"] },
        executor: { agents: ["Code Writer", "Explore"] },
      },
      options: {
        schema: {
          requireClass: true,
          classes: { executor: { sections: ["Why", "Steps"], models: "opus", maxChars: 50 }, exectuor: {} },
        },
      },
      files: {
        "nerviz.config.yaml": "classes:\n  design:\n    skills: [gone]\nexectuor: {}\n",
        ".claude/skills/folder/SKILL.md": prompt("name: by-name"),
        ".claude/skills/folder/examples/SKILL.md": "---\nbroken",
        ".claude/skills/stray/SKILL.md": prompt(""),
        ".claude/commands/git/ship.md": "Ship.",
        ".claude/agents/README.md": "Our agents.",
        ".claude/agents/a.md": prompt(
          "name: code-writer\nmodel: haiku",
          "## Why it exists\n```\n## Steps\n```",
        ),
      },
    },
    async (_, commands) => {
      expect(places(await commands.find("schema"))).toEqual([
        "error missing-section .claude/agents/a.md:1",
        "error too-long .claude/agents/a.md:1",
        "error class-model .claude/agents/a.md:4",
        "error no-class .claude/skills/stray/SKILL.md:1",
        "warning missing-member nerviz.config.yaml:3",
        "error unknown-class nerviz.config.yaml:4",
      ]);
    },
  ),
);

test(
  "rules are leaves that match something, and links lead somewhere",
  scenario(
    {
      modes: [schema],
      git: false,
      files: {
        "src/a b.ts": "",
        "web/page.tsx": "",
        "web/.claude/rules/own.md": "---\npaths: page.tsx\n---\n",
        "web/.claude/rules/outer.md": "---\npaths: src/**\n---\n",
        ".claude/rules/fine.md":
          "---\npaths: lib/**, *.{js,ts}\n---\nAsk for a review of src/review.ts.\n```\n/review\n```",
        ".claude/rules/names.md": "Be kind.\nThen run `/review`.",
        ".claude/skills/review/notes.md": "",
        ".claude/skills/review/SKILL.md": prompt(
          "",
          "[a](notes.md#top) [b](src/a%20b.ts) [c](https://a.test/b.md) [d](url) [e]({name}.md) `[f](no.md)`\n[g](gone.md)\n\n[h]: ../gone.md",
        ),
      },
    },
    async (_, commands) => {
      expect(places(await commands.find("schema"))).toEqual([
        "warning rule-not-leaf .claude/rules/names.md:2",
        "error dead-link .claude/skills/review/SKILL.md:6",
        "error dead-link .claude/skills/review/SKILL.md:8",
        "warning unmatched-paths web/.claude/rules/outer.md:2",
      ]);
      expect(await commands.find("schema", { cwd: "web", operands: ["."] })).toHaveLength(1);
      await expect(commands.find("schema", { operands: ["nowhere"] })).rejects.toThrow("does not exist");
    },
  ),
);

test(
  "what the client loads is judged, although git ignores it or it lies behind a link",
  scenario(
    {
      modes: [schema],
      files: {
        ".gitignore": ".claude",
        ".claude/settings.local.json": { model: 7 },
        "shared/a.md": prompt(""),
      },
    },
    async (session, commands) => {
      symlinkSync(join(session.root, "shared"), join(session.root, ".claude/agents"), "junction");
      symlinkSync(join(session.root, "shared"), join(session.root, "shared/loop"), "junction");
      expect(places(await commands.find("schema"))).toEqual([
        "error missing-key .claude/agents/a.md:1",
        "error invalid-value .claude/settings.local.json:2",
      ]);
      expect(await commands.doctor("schema")).toMatchObject([
        { status: "warn", text: "Errors in 2 of the client's 2 files." },
      ]);
    },
  ),
);
