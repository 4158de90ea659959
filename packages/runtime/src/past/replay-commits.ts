import type { Engine } from "@nerviz/core/engine";
import { askGit } from "../ask-git.js";
import { inHistory } from "./history.js";
import { review } from "./review.js";
import { Score } from "./score.js";
import { withStatelessEngine } from "./stateless.js";

const EVIDENCE = ["diff", "commit"] as const;

export function replayCommits(
  count: number,
  engine: Engine,
  progress: (text: string) => void,
): Promise<Score> {
  return inHistory(engine.root, (history) =>
    withStatelessEngine({ ...engine, run: askGit, dryRun: true }, async (stateless) => {
      const [score, ids] = [new Score(EVIDENCE, engine), await history.latest(count)];
      for (const id of ids) {
        progress(`Commit ${score.total + 1} of ${ids.length}`);
        const commit = await history.commit(id);
        score.add(
          await review(commit, EVIDENCE, stateless),
          () => `${id.slice(0, 8)} ${commit.message.trim().split("\n")[0]}`,
        );
      }
      return score;
    }),
  );
}
