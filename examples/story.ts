import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Result, Session } from "@nerviz/testing";
import {
  CODE,
  CODE_FILE,
  CODE_WITH_FRAMEWORK,
  COMPOSE,
  FIX,
  SPEC,
  SPEC_FILE,
  TEST,
  TEST_FILE,
} from "./withdrawal.js";

type Step = readonly [who: string, does: string, play: () => Promise<Result>];

/** No hook sees what a person does. */
const BY_HAND: Result = { verdict: "pass", reason: "", note: "", warning: "" };
const AS_NOBODY =
  "-c user.name=tour -c user.email=tour@example.com -c commit.gpgsign=false -c core.hooksPath=.git/hooks";

export function commitAll(session: Session, message: string): void {
  session.git("add", "--all");
  session.git(...AS_NOBODY.split(" "), "commit", `--message=${message}`);
}

/** The steps, by chapter. */
export function story(session: Session): Record<string, readonly Step[]> {
  const [developer, again] = [session.agent("feature-developer"), session.agent("feature-developer")];
  const type = (text: string): Step => ["you", text, () => session.prompt(text)];
  const vitest = [join(session.root, "node_modules/vitest/vitest.mjs"), "run"];
  const runTests = (): string =>
    execFileSync(process.execPath, vitest, { cwd: session.root, encoding: "utf8", stdio: "pipe" });
  const approve = (): Promise<Result> => {
    session.put({ [SPEC_FILE]: SPEC.replace("draft", "approved") });
    return Promise.resolve(BY_HAND);
  };
  const commit = (message: string): Promise<Result> => {
    commitAll(session, message);
    return Promise.resolve(BY_HAND);
  };
  return {
    "A skill opens a phase": [type("/new-feature withdraw money")],
    "It may call a design skill, and no build skill": [
      ["claude", "Skill use-case-design", () => session.skill("use-case-design")],
      ["claude", "Skill compose-services", () => session.skill("compose-services")],
    ],
    "The design is written": [["claude", "Write UC-001-spec.md", () => session.write(SPEC_FILE, SPEC)]],
    "Nothing else is, by any tool": [
      ["claude", "Write docker-compose.yml", () => session.write("docker-compose.yml", COMPOSE)],
      [
        "claude",
        "Bash echo … > docker-compose.yml",
        () => session.shell("echo services: > docker-compose.yml"),
      ],
    ],
    "Only you approve a spec, and then it is frozen": [
      ["claude", "Edit the status to approved", () => session.edit(SPEC_FILE, "draft", "approved")],
      ["you", "approve it", approve],
      ["claude", "Edit rule R1", () => session.edit(SPEC_FILE, "no more", "a little more")],
      ["claude", "Stop after the design", () => session.stop()],
    ],
    "The executor starts with its catalog": [
      type("/new-feature-implement UC-001"),
      ["claude", "Agent feature-developer", () => developer.start()],
    ],
    "The domain may not import a framework": [
      ["developer", "Write withdraw.ts with express", () => developer.write(CODE_FILE, CODE_WITH_FRAMEWORK)],
    ],
    "The fix is formatted, and compiles": [
      ["developer", "Write withdraw.ts without it", () => developer.write(CODE_FILE, CODE)],
      ["developer", "Write withdraw.test.ts", () => developer.write(TEST_FILE, TEST)],
    ],
    "No turn ends on a red test": [
      ["developer", "Bash npm test, which fails", () => developer.shell("npm test", runTests)],
      ["developer", "Stop all the same", () => developer.stop()],
      ["claude", "Stop on red", () => session.stop()],
      ["claude", "Agent feature-developer, again", () => again.start()],
      ["developer", "Edit >= to >", () => again.edit(CODE_FILE, ...FIX)],
      ["developer", "Bash npm test", () => again.shell("npm test", runTests)],
      [
        "developer",
        "Close the spec with an open item",
        () => again.edit(SPEC_FILE, "approved", "implemented"),
      ],
      ["developer", "Edit the checklist", () => again.edit(SPEC_FILE, "[ ]", "[x]")],
      ["developer", "Edit the status to implemented", () => again.edit(SPEC_FILE, "approved", "implemented")],
      ["developer", "Stop", () => again.stop()],
      ["claude", "Stop on green", () => session.stop()],
    ],
    "A green that is faked is caught": [
      ["you", "commit it", () => commit("Withdraw money")],
      type("/small-change keep a cent in each account"),
      ["claude", "Edit > to >=", () => session.edit(CODE_FILE, FIX[1], FIX[0])],
      ["claude", "Edit test to test.skip", () => session.edit(TEST_FILE, 'test("', 'test.skip("')],
      ["claude", "Bash npm test, which passes", () => session.shell("npm test", runTests)],
      ["claude", "Stop with the test skipped", () => session.stop()],
      ["you", "commit it all the same", () => commit("Keep a cent")],
    ],
  };
}
