import { mentorKit } from "@nerviz/blueprints";
import type { ProjectContext } from "@nerviz/core";
import { faultsOfOutput, quotedIn } from "../../../packages/mode-proof/src/output/quoted.js";
import { undefinedNames } from "../../../packages/mode-spec/src/diagrams.js";
import { Corpus } from "../../../packages/mode-wiki/src/corpus.js";
import { faultsOf } from "../../../packages/mode-wiki/src/faults.js";
import type { Options } from "../../../packages/mode-wiki/src/options.js";
import type { Target } from "../target.js";

const FILES = mentorKit({ withStarter: true }).seeds;
const OPTIONS: Options = { raw: "raw", pages: "wiki", rules: "RULES.md", complete: [] };

function read(text: string, root: string): void {
  const context = { options: OPTIONS, read: () => undefined } as unknown as ProjectContext<Options>;
  for (const paths of [
    ["RULES.md", "wiki/sources/on-examples.md"],
    ["raw/on-examples.md", "raw/manifest.jsonl"],
  ])
    faultsOf(
      new Corpus(
        root,
        context,
        new Map([...Object.entries(FILES), ...paths.map((path) => [path, text] as const)]),
      ),
    );
  undefinedNames([{ path: "spec.md", text }], "[RF]\\d+");
  faultsOfOutput(quotedIn(text, ["Real output"]), [text]);
}

export const target: Target = {
  seeds: [
    ...Object.values(FILES),
    "## Real output\n```\n$ node a.js\n1 [… 2 lines] 3\n```\n**Real output:** `4`\n```mermaid\nsequenceDiagram\nactor A as B\nA->>C: R1\n```\n",
  ],
  tokens: [..."[]()>#*`%…", "[[", "]]", "\n> ", "#L9", "[…]", "\n## R1", "State: active", "../", "```"],
  run: (loop, root) => loop((text) => read(text, root)),
};
