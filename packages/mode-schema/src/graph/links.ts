import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { linkTargetsOn, proseOf } from "@nerviz/markdown";
import type { Checked } from "../check.js";
import { error, type Fault, warning } from "../fault.js";

/** A URL, an absolute path, or a template for the model to fill in. */
const NO_RELATIVE_PATH = /^([a-z][\w+.-]*:|[/~]|www\.)|[$<>{}*|[\]]|\.\.\.|path\/to\//i;

export function checkLinks({ text, absolutePath, home }: Checked, root: string): Fault[] {
  if (!/\]\((?!https?:|#)|\]: /.test(text)) return [];
  // The model also finds what is named from the project's root.
  const bases = [dirname(absolutePath), dirname(home), root];
  return proseOf(text).flatMap(({ number, text: line }) =>
    linkTargetsOn(line)
      .map(({ path }) => path.replace(/:\d+$/, ""))
      .filter((target) => /[./]/.test(target) && !NO_RELATIVE_PATH.test(target))
      .filter((target) => !bases.some((base) => existsSync(join(base, target))))
      .map((target) => {
        // The model is sent to read a document. A picture is more often part of an example.
        const report = /\.(png|jpe?g|gif|svg|webp)$/i.test(target) ? warning : error;
        return report(
          "dead-link",
          number,
          `The link to ${target} leads nowhere.`,
          "Correct the path, add the file, or remove the link.",
        );
      }),
  );
}
