// What holds for every prompt of a kit.
import { planFor } from "@nerviz/compiler";
import { matchesGlobs } from "@nerviz/core";
import { proseOf } from "@nerviz/markdown";
import { describe, expect, test } from "vitest";
import { builtInBlueprints, builtInStacks, mentorKit, workflowKit } from "../src/index.js";

const captures = (text, pattern) => [...text.matchAll(pattern)].map(([, captured]) => captured);
const FRESH = { requireClass: true, kept: {} };
const blueprint = builtInBlueprints().find(({ id }) => id === "hexagonal");
const WORKFLOWS = builtInStacks().map((stack) =>
  workflowKit({ blueprint, stack, basePackage: stack.defaultPackage }, { withStarter: true }),
);

describe.for([...WORKFLOWS, mentorKit({ withStarter: true })])("$title", ({ files, seeds, config }) => {
  const actors = Object.entries(config(FRESH).classes).flatMap(([className, each]) =>
    [
      ...(each.skills ?? []).map((name) => ({
        name,
        kind: "skill",
        path: `.claude/skills/${name}/SKILL.md`,
      })),
      ...(each.agents ?? []).map((name) => ({ name, kind: "agent", path: `.claude/agents/${name}.md` })),
    ].map((actor) => ({
      ...actor,
      className,
      text: files[actor.path],
      territory: (each.overrides?.[actor.name] ?? each).writeAllow,
      cannotCall: each.cannotCall ?? [],
    })),
  );
  const find = (kind, name) => actors.find((actor) => actor.kind === kind && actor.name === name);
  const prompts = Object.entries(files).filter(([path]) => path.endsWith(".md"));
  const all = prompts.map(([, text]) => text).join("\n");

  test("the classes list exactly its skills and agents", () => {
    const paths = Object.keys(files).filter((path) =>
      /^\.claude\/(skills\/.*\/SKILL|agents\/.*)\.md$/.test(path),
    );
    expect(actors.map(({ path }) => path).sort()).toEqual(paths.sort());
  });

  test("each path that a prompt says to write is in its actor's territory", () => {
    const writes = actors.flatMap((actor) =>
      captures(actor.text, /\b(?:[Ww]rite|[Ee]dit|Add a line to) ((?:[^`.:]|`[^`]*`)*)/g)
        .flatMap((sentence) => captures(sentence, /`([^`\s]*[./][^`\s]*)`/g))
        .map((path) => ({ actor, path })),
    );
    expect(writes.length).toBeGreaterThan(10);
    expect(
      writes
        .filter(({ actor, path }) => !matchesGlobs(path, actor.territory))
        .map(({ actor, path }) => `${actor.name}: ${path}`),
    ).toEqual([]);
  });

  test("each skill or agent that a prompt starts exists, and may be started", () => {
    const calls = actors.flatMap((caller) =>
      [...caller.text.matchAll(/`([\w-]+)`\s+(skill|agent)/g)].map(([, name, kind]) => ({
        caller,
        name,
        kind,
      })),
    );
    for (const { caller, name, kind } of calls) {
      const callee = find(kind, name);
      expect(callee?.text, name).toContain(`name: ${name}\n`);
      expect(callee.text, name).not.toContain("disable-model-invocation");
      // The limits of a skill that was called earlier hold to the end of the phase.
      const inPhase = calls.filter((call) => call.caller === caller && call.kind === "skill");
      const barred = [caller, ...inPhase.map((call) => find("skill", call.name))].flatMap(
        (each) => each.cannotCall,
      );
      expect(barred, `${caller.name} starts ${name}`).not.toContain(callee.className);
    }
    const unreached = actors.filter(({ name }) => !calls.some((call) => call.name === name));
    expect(captures(files["CLAUDE.md"], /`\/([\w-]+)/g).sort()).toEqual(
      unreached.map(({ name }) => name).sort(),
    );
  });

  test("each slash command, rule, exemplar and page that it names exists", () => {
    expect(captures(all, /`\/(?!health`)([\w-]+)/g).filter((name) => !find("skill", name))).toEqual([]);
    const paths = captures(all, /[`( ](\.(?:claude|github)\/[\w./-]+\.\w+)[`)]/g);
    expect(paths.filter((path) => !(path in files))).toEqual([]);
    const withPages = actors
      .filter(({ text }) => text.includes("(stack.md)"))
      .map(({ name }) => `.claude/skills/${name}/stack.md`);
    expect(withPages.sort()).toEqual(
      Object.keys(files)
        .filter((path) => path.endsWith("/stack.md"))
        .sort(),
    );
    expect(
      captures(all, /`((?:wiki\/\w+|RULES|docs\/(?:patterns|use-cases\/BACKLOG))\.md)`/g).filter(
        (path) => !files[path] && !seeds[path],
      ),
    ).toEqual([]);
  });

  test("what every session loads keeps to its budget", () => {
    const offered = actors.filter(({ text }) => !text.includes("disable-model-invocation"));
    const descriptions = offered.flatMap(({ text }) => captures(text, /^description: (.*)/gm));
    expect([files["CLAUDE.md"], ...descriptions].join("").length).toBeLessThan(4000);
  });
});

describe.for(WORKFLOWS)("the rules of $title", async ({ files, config }) => {
  const rules = Object.entries(files).filter(([path]) => path.startsWith(".claude/rules/"));
  const norms = rules.flatMap(([, text]) =>
    proseOf(text).flatMap((line) => (line.text.startsWith("- ") ? line.text : [])),
  );
  const { classes, modes } = config(FRESH);
  const loaded = await Promise.all(
    Object.keys(modes).map(async (key) => ({
      key,
      specifier: key,
      exported: (await import(`@nerviz/mode-${key}`)).default,
    })),
  );
  const plan = planFor(
    { classes, modes: Object.fromEntries(Object.entries(modes).map(([key, { options }]) => [key, options])) },
    loaded,
  );

  test("each line is judgement, or names rules that the config holds", () => {
    expect(norms.filter((line) => !/ \[(judgement|enforced: [\w, -]+)\]$/.test(line))).toEqual([]);
    const marked = captures(norms.join("\n"), /\[enforced: (.+)\]/g).flatMap((ids) => ids.split(", "));
    const held = plan.modes
      .flatMap((mode) => mode.rules ?? [])
      .flatMap(({ id, verdict }) => (verdict === "off" ? [] : id));
    expect(marked.filter((id) => !held.includes(id))).toEqual([]);
    for (const { id, reason, examples } of [
      ...modes.check.options.boundaries,
      ...modes.check.options.patterns,
      ...modes.guard.options.protect,
    ])
      expect(
        [marked.includes(id), reason?.length > 0, examples.refuses.length > 0, examples.passes.length > 0],
        id,
      ).not.toContain(false);
  });

  test("a norm has one owner, holds no code or version, and is short", () => {
    const sentences = norms
      .flatMap((line) =>
        line
          .slice(2)
          .replace(/ \[[^[]*\]$/, "")
          .split(/(?<=\.) /),
      )
      .filter((text) => text.length > 30);
    const everything = Object.entries(files)
      .flatMap(([path, text]) => (path.endsWith(".md") ? text : []))
      .join("\n");
    expect(sentences.filter((text) => everything.split(text).length > 2)).toEqual([]);
    expect(
      rules.filter(([, text]) => /```|\bv?\d+\.\d+/.test(text) || text.length > 2200).map(([path]) => path),
    ).toEqual([]);
  });
});
