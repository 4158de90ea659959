// What a spec needs before the user is asked to approve it.
import { posix } from "node:path";
import { namesIn } from "@nerviz/basics";
import type { Finding, Location, ProjectContext } from "@nerviz/core";
import { contentLines, lackingSections, sectionsNamed } from "@nerviz/markdown";
import { undefinedNames } from "./diagrams.js";
import type { Options } from "./options.js";

export interface Spec extends Location {
  readonly text: string;
}

const SETTLED = /^([-*+] )?([*_]*(none|n\/a)[.*_]*|\[x\] .*|~~.*~~)$/i;

export function gapsBeforeApproval(spec: Spec, { options, read }: ProjectContext<Options>): Finding[] {
  const gap = (message: string, line?: number, path = spec.path): Finding => ({
    rule: "spec-incomplete",
    severity: "error",
    path,
    line,
    message,
  });
  const folder = posix.dirname(spec.absolutePath);
  const designs = namesIn(folder)
    .filter((name) => /\.md$/i.test(name) && `${folder}/${name}` !== spec.absolutePath)
    .map((name) => ({
      path: posix.join(posix.dirname(spec.path), name),
      text: read(`${folder}/${name}`) ?? "",
    }));
  const pages = [spec, ...designs];
  return [
    ...lackingSections(spec.text, options.sections).map(({ name, line }) =>
      gap(`The section "${name}" is ${line ? "empty" : "missing"}.`, line),
    ),
    ...sectionsNamed(spec.text, [options.questions]).flatMap(({ body, line }) =>
      contentLines(body).flatMap((text) =>
        SETTLED.test(text) ? [] : gap(`A question is open: ${text}`, line),
      ),
    ),
    ...undefinedNames(pages, options.requirement).map(({ name, line, path }) =>
      gap(`The diagram names "${name}", and the text never does.`, line, path),
    ),
  ];
}
