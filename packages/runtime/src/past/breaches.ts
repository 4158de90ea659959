import type { Finding, Outcome } from "@nerviz/core";
import { maskSecrets } from "@nerviz/secrets";

/** A finding with the rule of the config that it falls under. A linter's finding has a `rule` of its own. */
export interface Breach {
  readonly mode: string;
  /** Nothing for a mode's own trouble, which breaks no rule. */
  readonly id: string | undefined;
  readonly finding: Finding;
}

/** What a rule only asks about or warns of is for a person to weigh, so it is no error. `path` is for a verdict that names no place. */
export function breachesIn({ results }: Outcome, path?: string): Breach[] {
  return results.flatMap(({ mode, verdicts, failure }): Breach[] => {
    if (failure !== undefined)
      return [
        {
          mode,
          id: undefined,
          finding: {
            rule: "mode-failed",
            severity: "error",
            path,
            message: maskSecrets(`Mode \`${mode}\` failed: ${failure}`),
          },
        },
      ];
    return verdicts.flatMap(({ kind, text, rule, findings }) => {
      if (kind === "note" || mode === "core") return [];
      const id = rule ?? (kind === "warn" ? undefined : mode);
      const severity = kind === "block" ? "error" : "warning";
      const message = maskSecrets(
        text.replace(/^Nerviz: (.* is set to warn.*\n)?/, "").replace(` [${id}]`, ""),
      );
      const all = findings ?? [{ rule: id ?? mode, severity, path, message }];
      return all.map(({ fingerprint: _, ...finding }: Finding) => ({
        mode,
        id,
        finding: { ...finding, severity },
      }));
    });
  });
}
