// The kit that goes with a blueprint: from a use case's design to its tested code.
import { sectionsOf } from "@nerviz/markdown";
import { parse } from "yaml";
import { boundariesFor, describeImports } from "./boundaries.js";
import { configFor } from "./config.js";
import { type Files, type Kit, LAUNCHER_COMMAND, mapTexts, promptsIn } from "./kit.js";
import { ownText } from "./own-files.js";
import { foldersOf, namedLike } from "./scopes.js";
import { type Choice, inPackage } from "./stack.js";
import { Starter } from "./starter.js";
import { filled, type Values } from "./template.js";

export function workflowKit(
  choice: Choice,
  { withStarter = false }: { readonly withStarter?: boolean } = {},
): Kit {
  const { blueprint, stack, basePackage } = choice;
  const starter = new Starter(choice);
  const values = valuesFor(choice, starter);
  const templates = {
    ...promptsIn("kit"),
    ...stackPagesFor(choice),
    ".claude/skills/init-project/copy-starter.mjs": ownText("kit/copy-starter.mjs.txt"),
    ".github/workflows/nerviz.yml": ownText("kit/workflow.yml.txt"),
    "docs/patterns.md": ownText("kit/patterns.md"),
  };
  const base = basePackage ? `, with the layers under ${basePackage} (--package changes that)` : "";
  return {
    title: `The ${blueprint.id} blueprint for ${stack.name}${base}`,
    files: { ...mapTexts(templates, (text) => filled(text, values)), ...starter.exemplars() },
    seeds: { "docs/use-cases/BACKLOG.md": ownText("kit/backlog.md"), ...(withStarter && starter.files()) },
    next: "Type /init-project in a new project, or /adopt-architecture in one with code. Then /new-feature.",
    upgrades: parse(ownText("kit/upgrades.yaml")),
    config: (project) => configFor(choice, project),
  };
}

/** A stack's page has a section for each skill that differs by language. */
function stackPagesFor({ stack }: Choice): Files {
  return Object.fromEntries(
    sectionsOf(ownText(`kit/stacks/${stack.id}.md`)).map(({ title, body }) => [
      `.claude/skills/${title}/stack.md`,
      `# In ${stack.name}\n\n${body}\n`,
    ]),
  );
}

function valuesFor(choice: Choice, starter: Starter): Values {
  const { blueprint, stack, basePackage = "" } = choice;
  const { layers } = blueprint;
  const rows = layers.map((layer) => [
    layer.name,
    `\`${layer.folder}\``,
    layer.holds.replace(/\s+/g, " ").replaceAll("|", "\\|"),
    describeImports(layer, layers),
    layer.frameworkFree ? "no" : "yes",
  ]);
  const listed = (globs: readonly string[]): string =>
    globs.map((glob) => `  - ${JSON.stringify(glob)}`).join("\n");
  return {
    nerviz: LAUNCHER_COMMAND,
    blueprint: blueprint.id,
    summary: blueprint.summary,
    stack: stack.name,
    tools: stack.tools,
    starterTools: stack.starter.tools,
    layout: stack.layout.replace("{package}", basePackage),
    layerRows: rows.map((cells) => `| ${cells.join(" | ")} |`).join("\n"),
    boundaryIds: boundariesFor(choice)
      .map(({ id }) => id)
      .join(", "),
    acceptanceFolder: `${inPackage(stack.starter.tests, choice)}/acceptance/`,
    buildSteps: stack.buildSteps.trimEnd().replace(/^/gm, "      "),
    paths: (...scopes) => listed(foldersOf(scopes, choice)),
    named: (...words) => listed(namedLike(words, choice)),
    exemplar: (name) => `[the ${name} exemplar](${starter.exemplarOf(name)})`,
  };
}
