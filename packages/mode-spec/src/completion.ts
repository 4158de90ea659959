// What a spec needs before it is implemented.
import { uniqueBy } from "@nerviz/basics";
import type { Finding, ProjectContext } from "@nerviz/core";
import { Git } from "@nerviz/git";
import { checkboxesOf, proseOf } from "@nerviz/markdown";
import { isTestFile } from "@nerviz/toolchains";
import { idIn, type Options } from "./options.js";
import type { Spec } from "./readiness.js";

export async function gapsBeforeImplemented(
  spec: Spec,
  context: ProjectContext<Options>,
): Promise<Finding[]> {
  const { path, text } = spec;
  const gap = (message: string, line: number): Finding => ({
    rule: "spec-unfinished",
    severity: "error",
    path,
    line,
    message,
  });
  const open = checkboxesOf(text).flatMap((box) =>
    box.checked ? [] : gap(`An item is open: ${box.text}`, box.line),
  );
  const requirements = requirementsIn(text, context.options);
  const id = idIn(path, context.options) ?? "";
  const tests = requirements.length > 0 ? await testsOf(id, spec.root, context) : [];
  const untested = requirements.filter(({ name }) => !tests.some((each) => namesRequirement(each, name)));
  return [
    ...open,
    ...untested.map(({ name, line }) => gap(`No test file names both ${id} and ${name}.`, line)),
  ];
}

function requirementsIn(text: string, { requirement }: Options): { name: string; line: number }[] {
  const definition = new RegExp(`^[\\s>|#*+_-]*(?:\\d+[.)] )?[*_]*(${requirement})\\b`);
  return uniqueBy(
    proseOf(text).flatMap(({ number, text: line }) =>
      (definition.exec(line)?.slice(1, 2) ?? []).map((name) => ({ name, line: number })),
    ),
    ({ name }) => name,
  );
}

/** The texts of the test files that name the spec, in their path or inside. */
async function testsOf(id: string, root: string, context: ProjectContext): Promise<string[]> {
  const files =
    root === context.root
      ? await context.files()
      : await new Git(context.run, root).lines(
          "ls-files",
          "-z",
          "--cached",
          "--others",
          "--exclude-standard",
        );
  const mention = mentionOf(id);
  // A spec's own name looks like a test's.
  return files
    .filter((path) => isTestFile(path) && !/\.(md|txt)$/i.test(path))
    .flatMap((path) => {
      const text = context.read(`${root}/${path}`) ?? "";
      return mention.test(path) || mention.test(text) ? text : [];
    });
}

/** As a test's name can spell it: `UC-001`, `uc_001`, `Uc001`. */
function mentionOf(id: string): RegExp {
  return new RegExp(`(?<![a-z])${spellingsOf(id)}`, "i");
}

/** As the spec writes it, or in any letter case inside a test's name. A variable such as `r1` is neither. */
function namesRequirement(test: string, id: string): boolean {
  const inName = new RegExp(
    `(?<=_|test|\\b(?:it|test|describe)\\(["'\`](?:[^"'\`\\n]{0,200}\\W)?)${spellingsOf(id)}`,
    "i",
  );
  return new RegExp(`(?<![A-Z])${spellingsOf(id)}`).test(test) || inName.test(test);
}

function spellingsOf(id: string): string {
  return `${id.replace(/\W+/g, "[-_. ]?")}(?!\\d)`;
}
