import { sentencesIn } from "../../../apps/cli/src/written/sentences.js";
import { wishIn } from "../../../apps/cli/src/written/shapes.js";
import { readRuleFile } from "../../../packages/mode-context/src/rule-file.js";
import type { Target } from "../target.js";

const SOURCE = { folder: "rules", name: /\.md$/, key: "globs", host: "cursor" };

function read(text: string): void {
  for (const sentence of sentencesIn("AGENTS.md", text)) wishIn(sentence, ".", () => true);
  readRuleFile("rules/a.md", text, SOURCE);
}

export const target: Target = {
  seeds: [
    "# Rules\n\n- **Never** run `npm install`, `yarn` or `bun add` unless asked (e.g. in CI).\n- Use pnpm, not npm or yarn.\n",
    "---\nglobs: *.ts, src/{a,b}/**\n---\n`gen/` is generated. Do not edit it.\n> Before committing, run `make lint`.\nNever push to `main` or master.\n",
  ],
  tokens: [..."`*_.,:;(){}", " or ", "never ", " run ", " unless ", "`a`", "\n- ", " before ", "⚠️"],
  run: (loop) => loop(read),
};
