// What a newer revision of a kit means for a project that has an older one.
import type { Upgrade } from "@nerviz/blueprints";
import { matchesGlobs } from "@nerviz/core";
import { isMap, isSeq, parseDocument } from "yaml";

export function notesFor(
  upgrades: readonly Upgrade[],
  files: readonly string[],
  kept: readonly string[],
): string[] {
  const holds = (glob: string | undefined, paths: readonly string[]): boolean =>
    !glob || paths.some((path) => matchesGlobs(path, [glob, `${glob}/**`]));
  return upgrades.flatMap(({ notes }) =>
    notes.filter(({ when, whenKept }) => holds(when, files) && holds(whenKept, kept)).map(({ text }) => text),
  );
}

/**
 * The user's config, with what the new skills and rules need. Without that they would be in no class, and held by no hook.
 * It changes no value of the user's, and keeps their comments. Nothing for a config that is no valid YAML.
 */
export function withAdditions(
  edited: string,
  exported: string,
  upgrades: readonly Upgrade[],
): string | undefined {
  const [own, fresh] = [parseDocument(edited), parseDocument(exported)];
  if (own.errors.length > 0) return undefined;
  const classed = Object.values<Record<string, unknown>>(own.toJS()?.classes ?? {}).flatMap((each) =>
    [each?.skills, each?.agents].flat(),
  );

  const add = (path: readonly string[]): void => {
    const [present, wanted, key] = [own.getIn(path), fresh.getIn(path), path.at(-1)];
    // What the user has taken out or switched off stays so.
    if (!isMap(own.getIn(path.slice(0, -1)))) return;
    const isMembers = key === "skills" || key === "agents";
    if (isMembers && isSeq(wanted))
      wanted.items = wanted.items.filter((name) => !classed.includes(String(name)));
    if (present === undefined) {
      // A class with no territory has no limit, and a mode's default is a choice too.
      if (key !== "writeAllow" && key !== "cannotCall") own.setIn(path, wanted);
    } else if (isMap(present) && isMap(wanted))
      for (const { key: name } of wanted.items) add([...path, String(name)]);
    else if (isSeq(present) && isSeq(wanted)) {
      const ids = present.items.map((item) => isMap(item) && item.get("id"));
      present.items.push(
        ...wanted.items.filter((item) => isMembers || (isMap(item) && !ids.includes(item.get("id")))),
      );
    }
  };
  for (const path of upgrades.flatMap(({ adds }) => adds)) add(path.split("."));
  return own.toString({ lineWidth: 110, flowCollectionPadding: false });
}
