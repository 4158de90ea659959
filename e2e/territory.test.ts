import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  agent,
  agentFile,
  call,
  edit,
  meeting,
  read,
  scenario,
  skill,
  skillFile,
  write,
} from "./rig/index.js";

const setup = {
  config: {
    classes: {
      design: { skills: ["design"], writeAllow: ["docs/**"] },
      build: { skills: ["implement"], writeAllow: ["src/**"] },
      planning: { skills: ["outline"], writeAllow: ["plans/**"], cannotCall: ["build", "executor"] },
      research: { skills: ["survey"], writeAllow: ["notes/**"] },
      executor: { agents: ["developer"], writeAllow: ["src/**"] },
      writer: { agents: ["author"], writeAllow: ["docs/**"] },
      reader: { agents: ["reviewer"], writeAllow: [] },
    },
    modes: { guard: {} },
  },
  files: {
    ...skillFile("design"),
    ...skillFile("implement", "Write the code."),
    ...skillFile("outline"),
    ...skillFile("survey", "Play FORK.", "context: fork"),
    ...agentFile("developer"),
    ...agentFile("author"),
    ...agentFile("reviewer"),
  },
};

/** What the model is told about each holder's territory: beforehand, and when it strays. */
function wording(name, className, limit) {
  const who = `\`${name}\` is class \`${className}\``;
  return {
    briefing: `Nerviz: ${who}. While that holds, ${limit}`,
    refusal: (path) => `${who}: ${path} is outside its territory.`,
  };
}
const design = wording("design", "design", "write only to docs/**");
const implement = wording("implement", "build", "write only to src/**");
const outline = wording("outline", "planning", "write only to plans/**");
const survey = wording("survey", "research", "write only to notes/**");
const developer = wording("developer", "executor", "write only to src/**");
const author = wording("author", "writer", "write only to docs/**");
const reviewer = wording("reviewer", "reader", "write no file");

/** Of the given paths, those that are on the disk. */
const written = (project, ...paths) => paths.filter(project.has);

test(
  "a typed skill is held to its territory, and the next plain prompt frees it",
  scenario(setup, async (project) => {
    const { sent, shown } = await project.play({
      prompts: ["/design the parser", "Now write the code."],
      script: { main: [write("src/a.ts"), write("docs/a.md"), "Designed.", write("src/b.ts")] },
    });

    expect(written(project, "src/a.ts", "docs/a.md", "src/b.ts")).toEqual(["docs/a.md", "src/b.ts"]);
    expect(sent()[0].split(design.briefing)).toHaveLength(2);
    expect(sent()[1]).toContain(design.refusal("src/a.ts"));
    expect(sent()[3]).not.toContain("Nerviz");
    expect(shown).toEqual(["", ""]);
  }),
);

test(
  "a skill that the model calls is held to its territory",
  scenario(setup, async (project) => {
    const { sent } = await project.play({
      prompts: ["Design the parser."],
      script: { main: [write("src/before.ts"), skill("design"), write("src/a.ts"), write("docs/a.md")] },
    });

    expect(written(project, "src/before.ts", "src/a.ts", "docs/a.md")).toEqual([
      "src/before.ts",
      "docs/a.md",
    ]);
    expect(sent()[2]).toContain(design.briefing);
    expect(sent()[3]).toContain(design.refusal("src/a.ts"));
  }),
);

test(
  "a typed forked skill is held to its territory, and the next plain prompt is free",
  scenario(setup, async (project) => {
    const { sent } = await project.play({
      prompts: ["/survey the parsers", "Now write the code."],
      script: { FORK: [write("src/a.ts"), write("notes/a.md")], main: [write("src/b.ts")] },
    });

    expect(written(project, "src/a.ts", "notes/a.md", "src/b.ts")).toEqual(["notes/a.md", "src/b.ts"]);
    expect(sent("FORK")[0]).toContain(survey.briefing);
    expect(sent("FORK")[1]).toContain(survey.refusal("src/a.ts"));
    expect(sent()[0]).not.toContain(survey.briefing);
  }),
);

test(
  "a forked skill that the model calls has its own territory, and then the caller's is back",
  scenario(setup, async (project) => {
    const { sent } = await project.play({
      prompts: ["/design the parser"],
      script: {
        main: [skill("survey"), write("notes/b.md"), write("docs/b.md")],
        FORK: [write("docs/a.md"), write("notes/a.md")],
      },
    });

    expect(written(project, "docs/a.md", "notes/a.md")).toEqual(["notes/a.md"]);
    expect(sent("FORK")[0]).toContain(survey.briefing);
    expect(sent("FORK")[1]).toContain(survey.refusal("docs/a.md"));
    expect(written(project, "docs/b.md", "notes/b.md")).toEqual(["docs/b.md"]);
    expect(sent()[1]).not.toContain(survey.briefing);
    expect(sent()[2]).toContain(design.refusal("notes/b.md"));
  }),
);

test(
  "cannotCall refuses a skill and an agent, and the territory stays",
  scenario(setup, async (project) => {
    const { sent } = await project.play({
      prompts: ["/outline the parser"],
      script: {
        main: [skill("implement"), agent("developer", "AGENT"), write("src/a.ts"), write("plans/a.md")],
        AGENT: [],
      },
    });

    expect(written(project, "src/a.ts", "plans/a.md")).toEqual(["plans/a.md"]);
    expect(sent()[0]).toContain(outline.briefing);
    expect(sent()[0]).toContain("no skill or agent of class `build` or `executor`");
    expect(sent()[1]).toContain("cannot call `implement`, which is class `build`");
    expect(sent()[1]).not.toContain("Write the code.");
    expect(sent()[2]).toContain("cannot call `developer`, which is class `executor`");
    expect(sent("AGENT")).toEqual([]);
    expect(sent()[3]).toContain(outline.refusal("src/a.ts"));
  }),
);

test(
  "a classed agent is bound by its class alone, whatever the phase",
  scenario(setup, async (project) => {
    const { sent } = await project.play({
      prompts: ["/design the parser"],
      script: {
        main: [agent("developer", "AGENT"), write("src/b.ts")],
        AGENT: [write("docs/a.md"), write("src/a.ts")],
      },
    });

    expect(written(project, "docs/a.md", "src/a.ts", "src/b.ts")).toEqual(["src/a.ts"]);
    expect(sent("AGENT")[0]).toContain(developer.briefing);
    expect(sent("AGENT")[1]).toContain(developer.refusal("docs/a.md"));
    expect(sent()[2]).toContain(design.refusal("src/b.ts"));
  }),
);

test(
  "an unclassed agent that a read-only one starts stays read-only",
  scenario(setup, async (project) => {
    const { sent } = await project.play({
      prompts: ["Review the parser."],
      script: {
        main: [agent("reviewer", "OUTER"), write("src/b.ts")],
        OUTER: [agent("general-purpose", "INNER")],
        INNER: [write("src/a.ts")],
      },
    });

    expect(written(project, "src/a.ts", "src/b.ts")).toEqual(["src/b.ts"]);
    expect(sent("INNER")[0]).toContain(reviewer.briefing);
    expect(sent("INNER")[1]).toContain(reviewer.refusal("src/a.ts"));
  }),
);

test(
  "two unclassed agents of one type that start together each get their own caller's territory",
  scenario(setup, async (project) => {
    const [callersReady, bothStarted] = [meeting(2), meeting(2)];
    const { sent } = await project.play({
      prompts: ["Write the code and the docs."],
      script: {
        main: [[agent("developer", "DEVELOPER"), agent("author", "AUTHOR")]],
        DEVELOPER: [callersReady(agent("general-purpose", "CODE"))],
        AUTHOR: [callersReady(agent("general-purpose", "PROSE"))],
        CODE: [bothStarted(write("docs/code.md")), write("src/code.ts")],
        PROSE: [bothStarted(write("src/prose.ts")), write("docs/prose.md")],
      },
    });

    expect(written(project, "docs/code.md", "src/code.ts")).toEqual(["src/code.ts"]);
    expect(written(project, "docs/prose.md", "src/prose.ts")).toEqual(["docs/prose.md"]);
    expect(sent("CODE")[1]).toContain(developer.refusal("docs/code.md"));
    expect(sent("PROSE")[1]).toContain(author.refusal("src/prose.ts"));
  }),
);

test(
  "a background agent keeps its caller's territory across a new prompt",
  scenario(setup, async (project) => {
    const [newPhase, agentDone] = [meeting(2), meeting(2)];
    const { sent } = await project.play({
      prompts: ["/design the parser", "/implement the parser"],
      script: {
        main: [
          agent("general-purpose", "AGENT", { run_in_background: true }),
          "Started.",
          newPhase(write("src/b.ts")),
          agentDone(write("docs/b.md")),
        ],
        AGENT: [newPhase(write("src/a.ts")), write("docs/a.md"), agentDone("Designed.")],
      },
    });

    expect(written(project, "src/a.ts", "docs/a.md")).toEqual(["docs/a.md"]);
    expect(sent("AGENT")[0]).toContain(design.briefing);
    expect(sent("AGENT")[1]).toContain(design.refusal("src/a.ts"));
    expect(written(project, "src/b.ts", "docs/b.md")).toEqual(["src/b.ts"]);
    expect(sent()[2]).toContain(implement.briefing);
    expect(sent()[4]).toContain(implement.refusal("docs/b.md"));
  }),
);

test(
  "an agent in a worktree is judged by paths within that worktree",
  scenario(setup, async (project) => {
    const { sent } = await project.play({
      prompts: ["Write the parser."],
      script: {
        main: [agent("developer", "AGENT", { isolation: "worktree" })],
        AGENT: [write("docs/a.md"), write("src/a.ts")],
      },
    });

    const [name] = readdirSync(join(project.root, ".claude/worktrees"));
    const [docs, source] = ["docs/a.md", "src/a.ts"].map((path) => `.claude/worktrees/${name}/${path}`);
    expect(written(project, docs, source, "docs/a.md", "src/a.ts")).toEqual([source]);
    expect(sent("AGENT")[0]).toContain(developer.briefing);
    expect(sent("AGENT")[1]).toContain(developer.refusal("docs/a.md"));
  }),
);

test(
  "a main thread under --agent is bound by that agent's class, whatever skill it calls",
  scenario(setup, async (project) => {
    const { sent } = await project.play({
      args: ["--agent", "developer"],
      prompts: ["Write the parser."],
      script: { main: [skill("design"), write("docs/a.md"), write("src/a.ts")] },
    });

    expect(written(project, "docs/a.md", "src/a.ts")).toEqual(["src/a.ts"]);
    expect(sent()[0]).toContain(developer.briefing);
    expect(sent()[1]).not.toContain(design.briefing);
    expect(sent()[2]).toContain(developer.refusal("docs/a.md"));
  }),
);

const interview = { skills: ["design"], writeAllow: ["docs/**"], sticky: true };

test(
  "the model is briefed again after /compact",
  scenario({ ...setup, config: { ...setup.config, classes: { design: interview } } }, async (project) => {
    const { sent } = await project.play({
      prompts: ["/design the parser", "/compact", "Go on."],
      script: {
        main: [
          "Which grammar?",
          "<summary>A grammar is wanted.</summary>",
          write("src/a.ts"),
          write("docs/a.md"),
        ],
      },
    });

    expect(written(project, "src/a.ts", "docs/a.md")).toEqual(["docs/a.md"]);
    // The prompt brings a briefing too, so this one is told by its event.
    expect(sent()[2]).toContain(`SessionStart hook additional context: ${design.briefing}`);
    expect(sent()[3]).toContain(design.refusal("src/a.ts"));
  }),
);

test(
  "when the config breaks, the user is warned at each prompt and the last good plan holds",
  scenario(setup, async (project) => {
    const breakConfig = () => {
      project.put({ "nerviz.config.json": '{\n  "classes": {\n    oops\n' });
      return "/design the parser";
    };
    const { sent, shown } = await project.play({
      prompts: ["Hello.", breakConfig, "Thanks."],
      script: { main: ["Hello.", write("src/a.ts"), write("docs/a.md"), "Designed.", "Welcome."] },
    });

    const warning = expect.stringContaining("nerviz.config.json:3");
    expect(shown).toEqual(["", warning, warning]);
    expect(written(project, "src/a.ts", "docs/a.md")).toEqual(["docs/a.md"]);
    expect(sent()[1]).toContain(design.briefing);
    expect(sent()[2]).toContain(design.refusal("src/a.ts"));
  }),
);

const predictor = `import { defineMode, note } from "nerviz";
export default defineMode({
  name: "predictor",
  description: "Tells the model what the file will hold.",
  hooks: { beforeWrite: ({ content }) => note("Predicted " + JSON.stringify(content)) },
});
`;

test(
  "the content that a mode sees before an Edit of a CRLF file is what the client then writes",
  scenario(
    {
      config: { modes: { "./predictor.ts": {} } },
      files: { "predictor.ts": predictor, "list.txt": "one\r\ntwo\r\nthree\r\n" },
    },
    async (project) => {
      const { sent } = await project.play({
        prompts: ["Extend the list."],
        script: { main: [read("list.txt"), edit("list.txt", "one\ntwo", "one\n$& more\ntwo")] },
      });

      expect(project.read("list.txt")).toBe("one\r\n$& more\r\ntwo\r\nthree\r\n");
      expect(sent()[2]).toContain(`Predicted ${JSON.stringify(project.read("list.txt"))}`);
    },
  ),
);

test(
  "what a command writes in the background is swept",
  scenario(setup, async (project) => {
    project.put({ "late.sh": "sleep 1; echo late > late.txt" });
    const { sent } = await project.play({
      prompts: ["/design the parser"],
      script: {
        main: [
          call("Bash", { command: "sh late.sh", run_in_background: true }),
          call("Bash", { command: "sleep 3" }),
          "Done.",
          "It was my script.",
        ],
      },
    });

    expect(sent().join()).toContain("late.txt (added)");
  }),
);
