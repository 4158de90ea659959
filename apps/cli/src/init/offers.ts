import { listOf } from "@nerviz/basics/wording";
import type { Survey } from "./survey.js";

export interface Offer {
  readonly mode: string;
  readonly does: string;
  /** Whether the project has what the mode is for. */
  readonly fits: boolean;
  /** The tools or the file that it would use. */
  readonly found?: string;
}

const MOST_NAMED = 3;

export function offersFor({ tools, linters, skills, agents, composeFile, hasRuleFiles }: Survey): Offer[] {
  const hasHarness = skills.length + agents.length > 0;
  const using = (found: readonly { readonly name: string }[]): Pick<Offer, "fits" | "found"> => ({
    fits: found.length > 0,
    found:
      listOf(
        found.map(({ name }) => name),
        MOST_NAMED,
      ) || undefined,
  });
  return [
    { mode: "guard", does: "Holds territories; stops force pushes, wipes and leaked secrets", fits: true },
    { mode: "format", does: "Formats each edited file", ...using(tools.formatters) },
    { mode: "check", does: "Compiles after an edit, and holds import boundaries", ...using(tools.compilers) },
    { mode: "lint", does: "Holds the stop and the commit on new lint findings", ...using(linters) },
    { mode: "tests", does: "No turn ends red, and no commit is made red", ...using(tools.suites) },
    {
      mode: "compose",
      does: "No turn ends on a broken stack",
      fits: composeFile !== undefined,
      found: composeFile,
    },
    { mode: "schema", does: "Keeps skills, agents and settings valid", fits: hasHarness },
    { mode: "audit", does: "Reports what each skill and agent did and cost", fits: hasHarness },
    {
      mode: "context",
      does: "Hands an agent a file's rules when it first touches that file",
      fits: hasRuleFiles,
    },
    { mode: "require", does: "Holds files that change together, and checks before a command", fits: false },
    { mode: "proof", does: "Code that was written must have been run", fits: false },
  ];
}

export const RESIDENT_OFFER =
  "It cuts the hook's delay from about 90 ms a call to 12, but a client that does not start the project's MCP servers then refuses every call.";
