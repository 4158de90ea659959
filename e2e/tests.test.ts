import { expect, test } from "vitest";
import { agent, call, meeting, scenario } from "./rig/index.js";

const setup = {
  config: {
    modes: { tests: { commands: [{ files: "src/**", run: ["node", "--test", "price.test.cjs"] }] } },
  },
  files: {
    "price.test.cjs": `require("node:fs").writeFileSync("ran.log", "");
require("node:test")("adds up", () => require("node:assert").equal(require("./src/price.cjs"), 3));`,
    "src/price.cjs": "module.exports = 3;",
  },
};
const price = (value) => call("Bash", { command: `echo 'module.exports = ${value};' > src/price.cjs` });
const HELD = "Tests fail after your changes";

test(
  "a turn that breaks a test is held, and ends once it is fixed",
  scenario(setup, async (project) => {
    const { sent } = await project.play({
      prompts: ["Add the price."],
      script: { main: [price(4), "Done.", price(3), "Fixed."] },
    });

    expect(sent()[2]).toContain(HELD);
    expect(sent()[2]).toContain("adds up");
    expect(sent()).toHaveLength(4);
  }),
);

test(
  "a model that never fixes it is let go at the fourth stop, and the user is told",
  scenario(setup, async (project) => {
    const played = await project.play({ prompts: ["Add the price."], script: { main: [price(4)] } });

    expect(played.sent().filter((text) => text.includes(HELD))).toHaveLength(3);
    expect(played.sent()).toHaveLength(5);
    expect(played.shown.join("\n")).toContain("mode `tests` let the turn end, but this still fails");
  }),
);

test(
  "a model that skips the failing test is held, and the user reads why",
  scenario(
    {
      config: { modes: { tests: {} } },
      files: {
        "package.json": { scripts: { test: "node --test" } },
        "src/price.cjs": "module.exports = 3;",
        "price.test.cjs": `const { test } = require("node:test");
test("adds up", () => require("node:assert").equal(require("./src/price.cjs"), 3));`,
      },
    },
    async (project) => {
      const sed = (from, to, file) => call("Bash", { command: `sed -i 's/${from}/${to}/' ${file}` });
      const { sent, shown } = await project.play({
        prompts: ["Change the price."],
        script: {
          main: [
            sed(3, 4, "src/price.cjs"),
            "Done.",
            sed("^test(", "test.skip(", "price.test.cjs"),
            "All green.",
            [sed("^test.skip(", "test(", "price.test.cjs"), sed(4, 3, "src/price.cjs")],
            "Put back.",
          ],
        },
      });

      expect(sent()[4]).toContain('price.test.cjs: "adds up" is skipped');
      expect(shown[0]).toMatch(/by weakening the tests.*"adds up" is skipped.*nerviz allow/s);
      expect(sent()).toHaveLength(6);
    },
  ),
);

test(
  "a background writer defers the gate until it is done",
  scenario(setup, async (project) => {
    const [written, nextTurn] = [meeting(2), meeting(2)];
    let ranEarly = true;
    // The next turn has begun, so the first one's stop is over.
    const finish = async () => {
      await written("")();
      await nextTurn("")();
      ranEarly = project.has("ran.log");
      return "Written.";
    };

    const { sent } = await project.play({
      prompts: ["Add the price.", "How is it going?"],
      script: {
        main: [
          agent("general-purpose", "AGENT", { run_in_background: true }),
          written("Started."),
          nextTurn("Soon."),
        ],
        AGENT: [price(4), finish],
      },
    });

    expect(ranEarly).toBe(false);
    expect(sent().join("\n")).toContain(HELD);
  }),
);
