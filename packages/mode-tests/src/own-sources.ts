// An editable install of a Python project leads to the main checkout. In a copy or a worktree, its own sources must come first.
import { delimiter, join, posix } from "node:path";
import { foldersUpFrom, isFile } from "@nerviz/basics";
import type { ProjectContext } from "@nerviz/core";
import { isTestFile, languageOf, Toolchains } from "@nerviz/toolchains";
import type { Job } from "./jobs.js";

/** `paths` are the files that differ from the main checkout's. */
export function onOwnSources(job: Job, paths: readonly string[], context: ProjectContext): Job {
  const toolchains = new Toolchains(job.root);
  const starts = paths
    .filter((path) => languageOf(path) === "python")
    .flatMap((path) => {
      const module = toolchains.moduleOf(path)?.folder ?? ".";
      if (isTestFile(path)) return `${module}/src`;
      const top = foldersUpFrom(posix.dirname(path)).findLast((folder) =>
        isFile(join(job.root, folder, "__init__.py")),
      );
      return [...(top ? [posix.dirname(top)] : []), `${module}/src`, module];
    });
  const folders = [...new Set(starts)].map((folder) => join(job.root, folder));
  const PYTHONPATH = [...folders, context.env.PYTHONPATH].filter(Boolean).join(delimiter);
  return {
    ...job,
    env: { ...job.env, PYTHONPATH },
    fallback: job.fallback && onOwnSources(job.fallback, paths, context),
  };
}
