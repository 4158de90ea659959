import { relative } from "node:path";
import { digestOf } from "@nerviz/basics";
import { shortened } from "@nerviz/basics/wording";
import { type Invocation, type Suite, Toolchains } from "@nerviz/toolchains";
import type { CommandRule, Moment } from "@nerviz/toolchains/commands";

const ABOUT_THE_PROJECT =
  /\.(md|rst|adoc)$|(^|\/)(licen[cs]e|notice|codeowners|\.gitignore|\.editorconfig)(\.txt)?$|^(\.(claude|github|vscode|idea|changeset)\/|nerviz\.(config|local)\.)|^docs?\/.*\.(png|jpe?g|gif|svg|pdf|txt)$/i;
const TEST_DATA = /(^|\/)(_*(tests?|fixtures?|snapshots?)_*|testdata|resources)\//i;

/** One run of a test command. */
export interface Job extends Invocation {
  /** For messages, with the place where it runs. */
  readonly title: string;
  /** The same in every copy of the project, whichever of its tests are picked. */
  readonly id: string;
  readonly root: string;
  readonly fallback?: Job;
  readonly lastStep?: Job;
  readonly suite?: Suite;
  readonly rule?: CommandRule;
}

/** Prose and the settings of other tools, which no test is expected to read. */
export function isInert(path: string): boolean {
  return ABOUT_THE_PROJECT.test(path) && !TEST_DATA.test(path);
}

export function jobsFor(
  root: string,
  changed: readonly string[],
  allFiles: readonly string[],
  rules: readonly CommandRule[] | undefined,
  moment: Moment,
): Job[] {
  const toolchains = new Toolchains(root);
  if (!rules) {
    const suites = toolchains.suitesAffectedBy(
      changed.filter((path) => !isInert(path)),
      allFiles,
    );
    return suites.map((suite) => jobOf(suite, root));
  }
  return toolchains.expand(rules, moment, changed).map(({ argv, cwd, rule }) => {
    const words = (rule.run.includes("{files}") ? rule.run.filter((word) => word !== "{files}") : argv).join(
      " ",
    );
    return {
      argv,
      cwd,
      rule,
      root,
      id: digestOf(JSON.stringify([relative(root, cwd), rule.run])),
      title: titleOf(shortened(words, 80), cwd, root),
    };
  });
}

/** Every test of the project. */
export function allJobs(
  root: string,
  allFiles: readonly string[],
  rules: readonly CommandRule[] | undefined,
): Job[] {
  if (rules) return jobsFor(root, allFiles, allFiles, atAnyMoment(rules), "stop");
  const toolchains = new Toolchains(root);
  const targets = toolchains.modules(allFiles).map((module) => ({ module }));
  return toolchains.suitesFor(targets, allFiles).map((suite) => jobOf(suite, root));
}

export function atAnyMoment(rules: readonly CommandRule[]): CommandRule[] {
  return rules.map((rule) => ({ ...rule, on: ["edit", "stop", "commit"] }));
}

function jobOf(suite: Suite, root: string): Job {
  const { name, argv, cwd, env, modules, fallback, lastStep } = suite;
  const id = digestOf(`${relative(root, cwd)} ${modules[0]?.toolchain}`);
  return {
    id,
    root,
    argv,
    cwd,
    env,
    suite,
    title: titleOf(name, cwd, root),
    fallback: fallback && jobOf(fallback, root),
    lastStep: lastStep && { ...jobOf(lastStep, root), id: `${id}-last` },
  };
}

function titleOf(command: string, cwd: string, root: string): string {
  const folder = relative(root, cwd).replaceAll("\\", "/");
  return `\`${command}\`${folder && ` in ${folder}`}`;
}
