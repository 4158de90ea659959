// A hooks module runs inside the client, which drops a faulty one without a word.

import { lineFinder } from "@nerviz/basics";
import { importReaderOf, Sources } from "@nerviz/toolchains/imports";
import { error, type Fault } from "../fault.js";

const STRING_OR_COMMENT =
  /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`|\/\/[^\n]*|\/\*.*?\*\//gs;
const EXPORTS_REGISTER =
  /\bexport\s+((async\s+)?function\s+|const\s+|let\s+|var\s+)register\b|\bexport\s*(\{[^}]*\bregister\s*[,}]|\*)/;

export function checkModule(text: string): Fault[] {
  const code = text.replace(STRING_OR_COMMENT, "");
  const lineAt = lineFinder(text);
  const imports = (importReaderOf("module.ts")?.importsOf(text, "module.ts", new Sources(".")) ?? [])
    .filter(({ isTypeOnly, specifier }) => !isTypeOnly && !/^(\.|claude-code(\/|$))/.test(specifier))
    .map(({ specifier: from, offset: index }) =>
      error(
        "module-import",
        lineAt(index),
        `The client drops a hooks module that imports \`${from}\`.`,
        "Import only the plugin's own files and `claude-code`.",
      ),
    );
  if (EXPORTS_REGISTER.test(code)) return imports;
  return [
    error(
      "module-export",
      1,
      "The client drops a hooks module that exports no `register`.",
      "Add `export function register(on) { ... }`.",
    ),
    ...imports,
  ];
}
