import { type Files, type KitClass, PLACES } from "./kit.js";
import { MIGRATIONS } from "./scopes.js";
import { type Choice, globsOf } from "./stack.js";

const TOPICS =
  "use-case domain api graphql messaging integration jobs llm security persistence search cache test";
const DESIGNS = ["docs/use-cases/**", "docs/decisions/**"];
const PROGRESS = ["docs/use-cases/UC-*/UC-*-spec.md", "docs/use-cases/UC-*/CHANGELOG.md"];
const COMPOSE = ["{compose,docker-compose}*.{yaml,yml}", "docker/**", ".env.example"];
const IMAGE = ["**/Dockerfile*", ".dockerignore"];
const PIPELINES = [".github/workflows/**", ".gitlab-ci.yml", ".circleci/**", "Jenkinsfile"];
const CONFIG = ["nerviz.config.*"];
const PROMPTS = [".claude/{skills,agents,rules}/**", "CLAUDE.md", "AGENTS.md", "docs/patterns.md"];
/** What a feature changes beside its code. */
const SERVICE = [
  "**/{openapi,asyncapi}*.{yaml,yml,json}",
  "**/*.{proto,graphql,avsc}",
  "{api,config,db}/**",
  ...MIGRATIONS,
  ".env.example",
  "README.md",
  "docs/{api,runbooks}/**",
  "!.claude/**",
];

/** None is sticky: the prompts interview through a tool, so the user's next words are free of their limits. */
export function classesFor(choice: Choice): Record<string, KitClass> {
  const code = [...globsOf(choice, "sources", "tests", "manifests"), ...SERVICE];
  const manifests = globsOf(choice, "manifests");
  const tools = [...globsOf(choice, "manifests", "toolSettings"), ".gitignore", ".editorconfig"];
  const acceptance = globsOf(choice, "acceptanceTests");
  return {
    orchestrator: {
      ...skillsWith({
        "init-project": ["docs/GENESIS.md"],
        "new-feature": DESIGNS,
        "new-feature-implement": [],
        "fix-bug": code,
        "small-change": code,
      }),
      cannotCall: ["build", "meta", "ops"],
    },
    design: {
      skills: TOPICS.split(" ").map((topic) => `${topic}-design`),
      writeAllow: DESIGNS,
      cannotCall: ["build", "meta", "ops", "driver", "tester", "executor", "installer"],
    },
    build: skillsWith({
      "compose-services": COMPOSE,
      "adopt-architecture": [...code, ...globsOf(choice, "toolSettings"), "docs/adoption.md"],
      "add-migration": [...MIGRATIONS, "{db,prisma,drizzle}/**", "!.claude/**"],
      containerize: [...IMAGE, ...COMPOSE],
      "setup-ci": PIPELINES,
      "upgrade-platform": [...code, ...globsOf(choice, "toolSettings"), ...IMAGE, ...COMPOSE, ...PIPELINES],
      "quality-gates": [...tools, ...CONFIG],
    }),
    observer: { skills: ["harness-doctor", "usage-report", "review-change"], writeAllow: [] },
    meta: { skills: ["extend-harness", "promote-rule"], writeAllow: [...PROMPTS, ...CONFIG] },
    ops: skillsWith({
      "publish-branch": [],
      "project-config": CONFIG,
      "update-harness": [],
      release: ["**/CHANGELOG.md", ".changeset/**", ...manifests],
    }),
    report: {
      skills: ["record-lesson", "record-decision"],
      writeAllow: ["docs/lessons-learned/**", "docs/decisions/**"],
    },
    driver: { agents: ["project-builder"], writeAllow: ["**", "!.claude/**", "!docs/use-cases/**"] },
    tester: { agents: ["test-author"], writeAllow: [...acceptance, "!.claude/**"] },
    executor: {
      agents: ["feature-developer"],
      writeAllow: [...code, ...PROGRESS, ...acceptance.map((glob) => `!${glob}`)],
    },
    installer: {
      agents: ["tool-installer", "service-installer"],
      writeAllow: tools,
      overrides: { "service-installer": { writeAllow: [...COMPOSE, ...manifests] } },
    },
    verifier: { agents: ["feature-reviewer", "spec-critic", "security-reviewer"], writeAllow: [] },
  };
}

/** A class whose skills each have a territory of their own. */
export function skillsWith(territories: Readonly<Record<string, readonly string[]>>): KitClass {
  const writers = Object.entries(territories).filter(([, globs]) => globs.length > 0);
  return {
    skills: Object.keys(territories),
    writeAllow: [],
    overrides: Object.fromEntries(writers.map(([name, writeAllow]) => [name, { writeAllow }])),
  };
}

const MAX_CHARS = 3000;
const DESIGN_SECTIONS = ["When", "Survey", "Questions", "Template", "Example"];
/** Reviews get the strongest model, and installs a cheaper one. All others run on the user's. */
const MODELS: Readonly<Record<string, string>> = { verifier: "opus", installer: "sonnet" };

/** What schema holds each class to. A class with a member that the user has given another form is left out. */
export function formsOf(classes: Readonly<Record<string, KitClass>>, kept: Files): Record<string, object> {
  const forms = Object.entries(classes).flatMap(([name, { skills = [], agents = [] }]) => {
    const sections =
      name === "design" ? DESIGN_SECTIONS : ["Steps", ...(agents.length > 0 ? ["Report"] : [])];
    const model = MODELS[name] ?? "inherit";
    const fits = (text: string): boolean =>
      text.length <= MAX_CHARS &&
      sections.every((title) => text.includes(`# ${title}`)) &&
      (/^model: *(\S+)/m.exec(text)?.[1] ?? "inherit") === model;
    const texts = [...skills.map(PLACES.skills), ...agents.map(PLACES.agents)].flatMap(
      (path) => kept[path] ?? [],
    );
    return texts.every(fits) ? [[name, { sections, models: [model], maxChars: MAX_CHARS }]] : [];
  });
  return Object.fromEntries(forms);
}
