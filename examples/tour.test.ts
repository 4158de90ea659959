import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

test("the tour tells the whole story, with the real verdicts", () => {
  const output = execFileSync(process.execPath, ["--import", "tsx", "examples/tour.ts"], {
    encoding: "utf8",
  });
  const calls = [...output.matchAll(/^(?:claude|developer): +(.+?) {2,}(.+)$/gm)];

  expect(
    calls.filter(([, , verdict]) => verdict !== "ok").map(([, call, verdict]) => [call, verdict]),
  ).toEqual(
    [
      "Skill compose-services",
      "Write docker-compose.yml",
      "Bash echo … > docker-compose.yml",
      "Edit the status to approved",
      "Edit rule R1",
      "Write withdraw.ts with express",
      "Stop on red",
      "Close the spec with an open item",
      "Stop with the test skipped",
    ].map((call) => [call, call.endsWith("approved") ? "ASKS THE USER" : "REFUSED"]),
  );
  expect(output).toMatch(/Stop on green +ok/);
  expect(output).toContain("Idempotency key");
  expect(output).toContain("Nerviz formatted src/domain/withdraw.ts");
  expect(output.split("cjs audit")[1]).toContain("feature-developer");
  expect(output).toContain("weakened-tests: kept in 2 of 3 commits");
});
