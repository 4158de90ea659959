import { fieldsIn } from "../../../packages/markdown/src/fields.js";
import { checkboxesOf, sectionsOf } from "../../../packages/markdown/src/index.js";
import { checkContent } from "../../../packages/mode-schema/src/check.js";
import { checkLinks } from "../../../packages/mode-schema/src/graph/links.js";
import { checkRulePaths } from "../../../packages/mode-schema/src/graph/rules.js";
import type { Options } from "../../../packages/mode-schema/src/options.js";
import { subjectFinder } from "../../../packages/mode-schema/src/subject.js";
import { expectNoFailure, withAllModes } from "../project.js";
import type { Target } from "../target.js";

const CLIENT_FILES = [".claude/skills/new/SKILL.md", ".claude/agents/new.md", ".claude/rules/new.md"];
const PROSE_FILES = ["docs/specs/order/spec.md", "docs/patterns.md", "TODO.md"];
const OPTIONS: Options = {
  requireClass: false,
  classes: {},
  roots: [],
  blockedPlugins: [],
  aheadOfCode: [],
  ignore: [],
};
/** A whole session costs as much as hundreds of readings, so only one input in this many plays one. */
const SESSION_EVERY = 500;

function read(text: string, root: string): void {
  sectionsOf(text);
  checkboxesOf(text);
  fieldsIn(text);
  for (const subject of CLIENT_FILES.map(subjectFinder(root, OPTIONS))) {
    const file = subject && checkContent(subject, text, OPTIONS);
    if (file) checkLinks(file, root);
    if (file?.kind === "rule") checkRulePaths(file, PROSE_FILES);
  }
}

export const target: Target = {
  seeds: [
    "---\nname: new\ndescription: Use when: asked # often\nallowed-tools: Read, Bash(git *)\ncontext: fork\nagent: developer\n---\n# Steps\n\nRead [it](../a.md), !`ls` and @b.md.\n",
    "---\nname: 'new'\ndescription: >-\n  Two\n  lines\ntools:\n  - Read\nmodel: sonnet\nskills: [design]\nhooks:\n  PreToolUse:\n    - matcher: Bash|Edit\n      hooks:\n        - { type: command, command: ./a.sh }\n---\n",
    '---\npaths: &p ["src/**/*.{ts,js}", "!a"]\nglobs: *p\n---\nTitle\n=====\n<!-- a -->\n```sh\n# b\n```\n',
    "---\nstatus: approved\n---\n# Strategy ##\n\n**Status:** draft\n\n- [ ] One `a`\n  1. [x] Two\n",
  ],
  tokens: [..."[]{}()*&!|>#:,-?`@<", "---", "\n---\n", ": ", "\n  ", "- ", "```", "<!--", "<<: ", "!!set "],
  run: (loop, root) =>
    withAllModes((session, commands) => {
      let count = 0;
      return loop(async (text) => {
        read(text, root);
        if (++count % SESSION_EVERY !== 0) return;
        await session.prompt("Go on.");
        for (const path of [...CLIENT_FILES, ...PROSE_FILES])
          expectNoFailure(await session.write(path, text));
        session.put(Object.fromEntries([...CLIENT_FILES, ...PROSE_FILES].map((path) => [path, text])));
        await commands.find("schema");
        expectNoFailure(await session.skill("new"));
        const agent = session.agent("developer");
        expectNoFailure(await agent.start());
        await agent.stop();
        expectNoFailure(await session.stop());
      });
    }),
};
