// The files of secrets that a search of a folder would come upon.
import { posix } from "node:path";
import { among, once } from "@nerviz/basics";
import { code } from "@nerviz/basics/wording";
import { matchesGlobs, type Program } from "@nerviz/core";
import { Git } from "@nerviz/git";
import type { GuardContext } from "../verdicts.js";
import { foldersSearchedBy, secretFilesIn } from "./files.js";
import { grepOptions, isRipgrep, pathsGivenTo } from "./grep-options.js";
import { type Line, linesOfFile } from "./lines.js";

/** As grep and ripgrep read a glob: one with no slash holds at any depth. */
export function isNamedBy(globs: readonly string[], file: string): boolean {
  return globs.some((glob) =>
    matchesGlobs(file, [glob.includes("/") ? glob.replace(/^\//, "") : `**/${glob}`]),
  );
}

/** `insteadFor` words the same search without one file. */
export function linesSearchedBy(
  program: Program,
  insteadFor: (name: string) => string,
  context: GuardContext,
): Line[] {
  const { cwd, git } = program;
  const options = grepOptions(program);
  const given = pathsGivenTo(options);
  const readsInput = given.length === 0 && program.stdin && isRipgrep(program);
  if (cwd === undefined || readsInput || options.has("files-with-matches")) return [];

  const globs = options.values("glob");
  const includes = [...options.values("include"), ...globs.filter((glob) => !glob.startsWith("!"))];
  const excludes = [
    ...options.values("exclude", "exclude-dir"),
    ...globs.flatMap((glob) => /^!(.+)/.exec(glob)?.[1] ?? []),
  ];
  const unrestricted = options.given.filter(({ name }) => name === "unrestricted").length;
  const seesHidden = !isRipgrep(program) || options.has("hidden") || unrestricted > 1;
  const seesIgnored = !isRipgrep(program) || options.has("no-ignore") || unrestricted > 0;
  const types = options.values("type");
  const isOfType = (file: string): boolean =>
    types.length === 0 ||
    types.some((type) => file.endsWith(`.${type}`) || (among("sh all", type) && file.endsWith(".env")));
  // A glob that names a file overrides ripgrep's own reasons to skip it.
  const isSearched = (file: string): boolean =>
    !isNamedBy(excludes, file) &&
    (includes.length > 0
      ? isNamedBy(includes, file)
      : isOfType(file) && (seesHidden || !posix.basename(file).startsWith(".")));

  return foldersSearchedBy(program).flatMap((folder) =>
    secretFilesIn(folder, context, (name) => seesHidden || !name.startsWith("."))
      .filter(isSearched)
      .flatMap((file) => {
        const repository = new Git(context.run, folder);
        const isHarmless = once(async () => {
          if (git) return !options.has("untracked", "no-index") && !(await repository.tracks(file));
          const skipped = includes.length > 0 ? posix.dirname(file) : file;
          return (
            !seesIgnored &&
            skipped !== "." &&
            Boolean(await repository.answer("check-ignore", "--no-index", "--", skipped))
          );
        });
        return linesOfFile(context.locate(`${folder}/${file}`), context, {
          instead: insteadFor(posix.basename(file)),
          isHarmless,
        });
      }),
  );
}

/** The command with an option added to its search. */
export function searchWithout(name: string, { argv, git }: Program, command: string): string {
  const spelled = git ? "grep" : (argv[0] ?? "");
  const patterns = name.startsWith(".env") ? ".env*" : name;
  if (git) return `Leave the file out, with the pathspec ${code(`':!*${name}'`)}.`;
  const flag = among("rg ag ack", posix.basename(spelled))
    ? `--glob='!${patterns}'`
    : `--exclude='${patterns}'`;
  // Of two globs that match, ripgrep follows the later, so the flag goes after all others where it can.
  const whole =
    command.trim().startsWith(spelled) && !/[|;&<>\n]| -- /.test(command)
      ? `${command.trim()} ${flag}`
      : undefined;
  return `Leave the file out: ${code(whole ?? command.replace(`${spelled} `, () => `${spelled} ${flag} `))}`;
}
