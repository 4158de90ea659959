import fc from "fast-check";
import { expect, test } from "vitest";
import { sentencesIn } from "../src/written/sentences.js";
import { wishIn } from "../src/written/shapes.js";
import { scratch } from "./scratch.js";

const GLOBS = ["gen/**", "**/*.api", "web/schema.ts"];
const wishOf = (text, home = ".") => wishIn({ text, previous: "" }, home, (glob) => GLOBS.includes(glob));

test.for([
  ["**Never** run `npm install` - use `pnpm add`.", { kind: "ban", commands: ["npm install"], asks: false }],
  ["NEVER run: `npm run dev`, `make all`", { kind: "ban", commands: ["npm run dev", "make all"] }],
  ["Use pnpm, not npm or yarn.", { kind: "ban", commands: ["npm", "yarn"] }],
  [
    "Do not commit or push unless the user asks.",
    { kind: "ban", commands: ["git commit", "git push"], asks: true },
  ],
  ["Don’t edit `gen/` by hand.", { kind: "protect", paths: ["gen/**"], generated: true }],
  ["Never modify `.api` files unless asked.", { kind: "protect", paths: ["**/*.api"], asks: true }],
  ["Never commit directly to `main`.", { kind: "branch", branches: ["main"] }],
  ["Always run the tests before committing.", { kind: "tests" }],
  ["Run `make lint` before pushing.", { kind: "before", command: "git push", run: ["make", "lint"] }],
])("%s has a plain shape", ([text, wish]) => expect(wishOf(text)).toMatchObject(wish));

test.for([
  "Never run `npm test` in watch mode.",
  "When releasing, never run `npm version`.",
  "Never run `pytest`; use `pytest -x`.",
  "Never use `any`.",
  "Do not edit `missing/`.",
  "Run `npm run format` before committing.",
])("%s is listed with no proposal", (text) => expect(wishOf(text).kind).toBe("other"));

test.for([
  "Run `npm install` first.",
  "Do not forget to run `npm test`.",
  "The build does not use `make`.",
  "Never commit to a plan early.",
])("%s is no rule", (text) => expect(wishOf(text)).toBeUndefined());

test("a file in a subfolder speaks of that folder only", () => {
  expect(wishOf("Never edit `schema.ts`.", "web").paths).toEqual(["web/schema.ts"]);
  expect(wishOf("Never run `npm test`.", "web").kind).toBe("other");
});

test("each sentence is found at the line on which it starts", () =>
  fc.assert(
    fc.property(
      fc.array(fc.constantFrom("Never ", "run ", "`a. b` ", "it. ", "\n", "\n\n", "\n- ", "\n# "), {
        maxLength: 40,
      }),
      (parts) => {
        const lines = parts.join("").split("\n");
        for (const { line, text } of sentencesIn("AGENTS.md", lines.join("\n")))
          expect(lines[line - 1]).toContain(text.split(" ")[0]);
      },
    ),
  ));

test("a proposal loads, and its sentence is then no longer listed", () => {
  const text =
    "\uFEFF# Rules\r\n\r\n- Never run `yarn`.\r\n- Never force-push.\r\n\r\n```\r\nNever run `make`.\r\n```\r\n";
  const project = scratch({
    "nerviz.config.json": { modes: { guard: {} } },
    "AGENTS.md": text,
    "CLAUDE.md": text,
  });
  const unenforced = () => JSON.parse(project.nerviz("rules", "--json").stdout).unenforced;
  const [found, ...more] = unenforced();
  expect([found, more]).toMatchObject([{ file: "AGENTS.md", line: 3, text: "Never run `yarn`." }, []]);
  project.put({ "nerviz.config.json": found.proposal });
  expect(unenforced()).toEqual([]);
});
