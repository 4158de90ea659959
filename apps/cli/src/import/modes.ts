import { headingOf, type NamedClass, namesWhere } from "./classes.js";
import { convertGlobs, globOfDenial } from "./globs.js";
import { AUDIT_FOLDER, type JavaProject } from "./source.js";

/** A mode's options. Nothing leaves the mode off. */
type Conversion = (java: JavaProject, classes: readonly NamedClass[]) => object | undefined;

export const MODES: Readonly<Record<string, Conversion>> = {
  guard({ extensions: { guard }, denials }) {
    const secrets = [...denials, ...guard.secret_paths.map((path) => `Read(${path})`)].flatMap(
      (rule) => globOfDenial(rule) ?? [],
    );
    const freeze = {
      folders: `${guard.use_cases_dir?.replace(/\/$/, "") ?? "docs/use-cases"}/UC-*`,
      spec: "UC-*-spec.md",
      statuses: guard.frozen_statuses,
      transitions: guard.status_transitions,
      tickWhile: guard.checklist_toggle_statuses,
      exempt: guard.frozen_exempt_basenames,
    };
    return {
      secrets: unlessEmpty([...new Set(secrets)]),
      // The jar refuses every read of them, and a switch must loosen nothing.
      secretReads: secrets.length > 0 ? "any" : undefined,
      sweep: guard.sweep_exempt.length > 0 ? { ignore: convertGlobs(guard.sweep_exempt) } : undefined,
      freeze: guard.frozen_statuses.length > 0 ? [freeze] : undefined,
    };
  },

  check: ({ boundaries }) => ({ boundaries: unlessEmpty(boundariesIn(boundaries)) }),

  format: () => ({}),

  tests({ extensions: { tests }, has }) {
    const run = ["./mvnw", "-q", "-o", "-pl", "{module}", "-am", ...tests.stop_maven_args];
    return has("mvnw") && tests.stop_maven_args.length > 0 ? { commands: [{ files: "**/*.java", run }] } : {};
  },

  schema: ({ extensions: { settings } }, classes) => ({
    requireClass: classes.length > 0 || undefined,
    classes: Object.fromEntries(
      classes.map(({ name, sections, allowed_models }) => [
        name,
        { sections: unlessEmpty(sections), models: allowed_models },
      ]),
    ),
    blockedPlugins: unlessEmpty(settings.blocked_plugins),
  }),

  compose: ({ exited }) => ({ exited }),

  context({ extensions: { subagent_context: context } }, classes) {
    const to = namesWhere(
      classes,
      (name, own) => own.overrides[name]?.pattern_catalog ?? own.pattern_catalog ?? false,
    );
    if (!context || to.length === 0) return undefined;
    const header = [context.header, context.pointer].filter(Boolean).join("\n") || undefined;
    return {
      inject: [{ to, file: context.file, sections: context.sections.map(headingOf), header }],
      maxChars: context.max_chars,
    };
  },

  audit({ audited, has }, classes) {
    if (!has(AUDIT_FOLDER)) return undefined;
    const isSkipped = (name: string, own: NamedClass): boolean =>
      (own.overrides[name]?.audited ?? audited[own.list][name] ?? own.audited) === false;
    const unclassed = Object.entries({ ...audited.skills, ...audited.agents })
      .filter(([name, isOn]) => !isOn && !classes.some(({ members }) => members.includes(name)))
      .map(([name]) => name);
    // The old trail was in git, so the new one is too.
    return { dir: ".claude/audit", skip: unlessEmpty([...namesWhere(classes, isSkipped), ...unclassed]) };
  },
};

/** Lines of `<folder>|<package prefix>`. Folders with the same bans share a rule. */
function boundariesIn(text: string): object[] {
  const bans = new Map<string, Set<string>>();
  for (const line of text.split(/\r?\n/)) {
    const [, folder, prefix] = /^\s*([^#|\s][^|]*?)[\s/]*\|\s*(\S+?)\.*\s*$/.exec(line) ?? [];
    if (folder && prefix) bans.set(folder, (bans.get(folder) ?? new Set<string>()).add(prefix));
  }
  const rules = new Map<string, { in: string[]; forbidPackages: string[] }>();
  for (const [folder, prefixes] of bans) {
    const key = JSON.stringify([folder.includes("{module}"), ...[...prefixes].sort()]);
    rules.set(key, { in: [...(rules.get(key)?.in ?? []), `${folder}/**`], forbidPackages: [...prefixes] });
  }
  return [...rules.values()];
}

function unlessEmpty<Item>(list: readonly Item[]): readonly Item[] | undefined {
  return list.length > 0 ? list : undefined;
}
