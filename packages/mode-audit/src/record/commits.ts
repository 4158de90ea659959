import type { Context, ShellEvent } from "@nerviz/core";

const REFLOG = ["git", "log", "-g", "-50", "--no-show-signature", "--date=unix", "--format=%h %gd %gs%x00%s"];
const GIT_SECONDS = 5;
/** A line of the reflog that made a commit here, which a pull or a fast-forward does not. */
const MADE = /^(\w+) \S*@\{(\d+)\} (?:commit|cherry-pick|revert|am|merge (?!.*Fast-forward))[^\0]*\0(.*)$/;

export interface Commit {
  readonly hash: string;
  readonly title: string;
}

/** The commits that a command made, oldest first. One that fails may have made some too. */
export async function commitsBy({ programs }: ShellEvent, context: Context): Promise<Commit[]> {
  const calls = programs.flatMap(({ git, commits }) => (commits && git) || []);
  const commits: Commit[] = [];
  for (const cwd of new Set(calls.map((call) => call.cwd))) {
    const here = calls.filter((call) => call.cwd === cwd);
    const makesOneEach = here.every(({ command }) => command === "commit" || command === "merge");
    commits.push(...(await commitsOfTurn(cwd, context)).slice(makesOneEach ? -here.length : 0));
  }
  return commits;
}

async function commitsOfTurn(cwd: string | undefined, context: Context): Promise<Commit[]> {
  const timeoutSeconds = Math.min(GIT_SECONDS, context.secondsLeft() / 2);
  const { stdout } = await context.run(REFLOG, { cwd, timeoutSeconds });
  return stdout
    .split("\n")
    .reverse()
    .flatMap((line) => {
      const [, hash, seconds, title = ""] = MADE.exec(line) ?? [];
      return hash && Number(seconds) >= Math.floor(context.session.turn / 1000) ? { hash, title } : [];
    });
}
