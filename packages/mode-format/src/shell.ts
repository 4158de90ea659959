// A heredoc or `sed -i` is an edit like any other. A copy, a download or a restored file is not.

import { resolve, sep } from "node:path";
import { groupBy } from "@nerviz/basics";
import type { Program, ShellEvent, WriteEvent } from "@nerviz/core";
import { Git } from "@nerviz/git";
import type { FormatContext } from "./options.js";

/** They bring content from elsewhere, or leave it as it is. */
const CARRIERS = /^(cp|mv|ln|install|rsync|scp|dd|tar|unzip|chmod|chown|copy-item|move-item)$/i;
const DOWNLOADERS = /^(curl|wget)$/;

export async function authoredAmong(
  writes: readonly WriteEvent[],
  { programs }: ShellEvent,
  { run }: FormatContext,
): Promise<WriteEvent[]> {
  const own = writes.filter((write) => !programs.some((program) => carries(program, write)));
  const lists = [...groupBy(own, ({ root }) => root)].map(async ([root, group]) => {
    // What git ignores is output, and what equals the index has been staged or restored by this very command.
    const pathspecs = group.map(({ path }) => `:(literal)${path}`);
    const flags = ["-z", "--modified", "--others", "--exclude-standard"];
    const listed = await new Git(run, root).answer("ls-files", ...flags, "--", ...pathspecs);
    return group.filter(({ path }) => listed?.split("\0").includes(path) ?? true);
  });
  return (await Promise.all(lists)).flat();
}

function carries({ name, argv, cwd = "." }: Program, { absolutePath }: WriteEvent): boolean {
  // A download may be named by its address, or by a redirection.
  if (DOWNLOADERS.test(name)) return true;
  const leadsThere = (word: string): boolean =>
    `${resolve(absolutePath)}${sep}`.startsWith(resolve(cwd, word) + sep);
  return CARRIERS.test(name) && argv.slice(1).some(leadsThere);
}
