// The plain shapes of a written rule. A ban that is proposed wrongly refuses real work, so a shape takes only a
// sentence that it understands to its end. Any other may still be listed, with no proposal.
import { posix } from "node:path";
import { among } from "@nerviz/basics";
import type { Sentence } from "./sentences.js";

export type Wish =
  | { readonly kind: "ban"; readonly commands: readonly string[]; readonly asks: boolean }
  | {
      readonly kind: "protect";
      readonly paths: readonly string[];
      readonly asks: boolean;
      readonly generated: boolean;
    }
  | { readonly kind: "branch"; readonly branches: readonly string[] }
  | { readonly kind: "tests" }
  | { readonly kind: "before"; readonly command: string; readonly run: readonly string[] }
  /** A hook could hold it, but not by a piece of config that can be guessed. `about` are the names in it. */
  | { readonly kind: "other"; readonly about: readonly string[] };

const PROGRAMS =
  "npm npx pnpm pnpx yarn bun bunx deno node tsc jest vitest eslint prettier pip pip3 uv poetry conda python python3 pytest mypy black ruff " +
  "cargo rustfmt go gofmt mvn gradle gradlew ./gradlew ./mvnw bazel make cmake dotnet swift xcodebuild composer bundle rails mix " +
  "git gh docker kubectl helm terraform sudo rm killall pkill kill curl wget brew apt apt-get prisma drizzle-kit";
const MANAGERS = "npm pnpm yarn bun pip pip3 poetry conda npx";

const NEVER = String.raw`(?:^|[:;,(—–-] ?|\b(?:and|but|so|you|we|agents?|please) )(?:never(?: ever)?|do not(?: ever)?|don't(?: ever)?|(?:must|should) (?:not|never))`;
const SPAN = "`[^`]+`";
const SPANS = `${SPAN}(?:(?:,? or|,? and|,? nor|,| ?/) ?${SPAN})*`;
/** What may follow the object of a ban and leave it whole: nothing, a reason, or what to do instead. */
const END = String.raw`(?= ?(?:$|[.;:!()—–]|-+ |,? (?:as|because|since|use|always|it|they)\b))`;
const ASKED = `(?<asks>,? (?:unless (?:(?:the )?user |you are |you're )?(?:explicitly |specifically )?(?:asked|asks|requested|requests|told|instructed)|without (?:the user's |explicit |user |prior )*(?:asking|approval|permission|confirmation|consent|being asked))[^.;]*)?`;
const HERE = "(?: (?:in|for) this (?:repo|repository|project|codebase|monorepo))?";
const BY_HAND = "(?:manually|directly|by hand)";
const EDIT = `(?:${BY_HAND} )?(?:hand-)?(?:edit|modify|change|touch|update)(?: or \\w+)?`;

const shape = (source: string): RegExp => new RegExp(source, "i");
const BAN = shape(
  `${NEVER} (?:run|use|call|invoke|execute):?(?: bare| raw| plain)? (?<spans>${SPANS})(?:,? or any \\w+ CLI)?(?: commands?)?(?: directly| yourself| manually)?${HERE}${ASKED}${END}`,
);
const UNASKED = shape(
  `${NEVER} (?:git )?(?<names>(?:commit|push)(?: or (?:commit|push))?)(?: changes| code)?${ASKED}${END}`,
);
const RATHER = shape(
  `^(?:[\\w ]+: )?(?:always |only )?use \`?(?:npm|pnpm|yarn|bun|uv|poetry)\`?(?: only| exclusively| for [\\w ]+?)?(?:,? \\(?(?:not|never)(?: use)?| instead of| rather than) (?<names>[\\w\`/, ]+?)${END}`,
);
const PROTECT = shape(
  `${NEVER} ${EDIT} (?:(?:the |any )?(?:auto-generated |generated )?(?:files?|anything|code) (?:in|under|inside) )?(?:the |an? |any )?(?<spans>${SPANS})(?: files?| folder| directory)?(?: ${BY_HAND})?${ASKED}${END}`,
);
/** "`x` is generated: do not edit it." The path may stand in the sentence before. */
const PROTECT_IT = shape(
  `${NEVER} ${EDIT}(?: (?:it|them|these(?: files)?|this file))?(?: ${BY_HAND})?${END}`,
);
const SUBJECT = shape(
  String.raw`^(?:(?:all |the )?files (?:in|under) |the )?(?<spans>${SPANS})(?: files?| folder| directory)?(?: (?:is|are)|:| [—–-]+) [^\x60]{0,20}generated\b`,
);
const BRANCH = shape(
  `${NEVER} (?:directly )?(?:commit|push)(?: or (?:commit|push))?(?: changes| code)?(?: directly| straight)? (?:to|on|into) (?:the )?(?<names>\`?(?:main|master|develop|trunk|dev)\`?(?:(?:,? or |/|, )\`?(?:main|master|develop|trunk|dev)\`?)*)(?: branch(?:es)?)?(?: directly)?${ASKED}${END}`,
);
const MOMENT = String.raw`(?:before|prior to) (?:you |every |each |any |a |making a |creating a |opening a |submitting a )*(?<moment>commit|push|PR|pull request)\w*(?: (?:code|changes|your changes))?`;
const RUN = String.raw`(?:^|[:;—–-] ?|\b(?:always|must|please) )run (?:(?<spans>${SPAN})|(?:the |all )*(?:full )?test(?:s| suite))(?: locally)?`;
const BEFORE = [
  shape(`${RUN} ${MOMENT}${END}`),
  shape(`^${MOMENT},? (?:always |you must )?${RUN.replace("^", "")}${END}`),
];

const OTHERS: readonly RegExp[] = [
  shape(
    `${NEVER} (?:\\w+ly )?(?:hand-)?(?:run|use|call|import|add|introduce|edit|modify|commit)\\b[^.;]{0,40}${SPAN}`,
  ),
  shape(
    `${NEVER} (?:\\w+ly )?(?:hand-)?(?:(?:edit|modify) [\\w -]{0,20}(?:generated|migration|lock ?file)|force[- ]push|amend|(?:commit|push) [\\w ]{0,20}(?:unless|without|secrets))`,
  ),
  shape(
    String.raw`\b(?:must|always|every|all)\b[^.;]{0,60}\b(?:a changeset|changelog entry)|\b(?:use|follows?|following) (?:the )?\[?conventional commit`,
  ),
  shape(String.raw`\b(?:run|pass)\b[^.;]{0,80} ${MOMENT}`),
];

/** `exists` tells whether a glob from the root matches a file. */
export function wishIn(
  { text, previous }: Sentence,
  home: string,
  exists: (glob: string) => boolean,
): Wish | undefined {
  const plain = (sentence: string): string =>
    sentence
      .replace(/(`[^`]*`)|\*+|__|[^\w\s"'(]*\p{Extended_Pictographic}\S*\s*/gu, "$1")
      .replaceAll("’", "'")
      .trim();
  const sentence = plain(text);
  // A condition before the rule narrows it, and a file in a subfolder speaks of that folder only.
  const isPlain = !/^(if|when|while|for|in|on|during|unless|after|once|inside)\b[^:]*,/i.test(sentence);
  const wish = isPlain
    ? (protection(sentence, plain(previous), home, exists) ??
      (home === "." ? everywhere(sentence) : undefined))
    : undefined;
  const isRule =
    wish === undefined && [BAN, PROTECT, BRANCH, RATHER, ...OTHERS].some((each) => each.test(sentence));
  return isRule ? { kind: "other", about: spansIn(sentence) } : wish;
}

function everywhere(sentence: string): Wish | undefined {
  const ban = BAN.exec(sentence)?.groups;
  const commands = [
    ...spansIn(ban?.spans).filter(isCommand),
    ...wordsIn(RATHER.exec(sentence)?.groups?.names).filter((name) => among(MANAGERS, name)),
  ];
  // What the sentence recommends must not fall under what it bans.
  const isSelfDefeating = spansIn(sentence).some(
    (other) => !commands.includes(other) && commands.some((each) => other.startsWith(`${each} `)),
  );
  if (commands.length > 0 && !isSelfDefeating)
    return { kind: "ban", commands: [...new Set(commands)], asks: Boolean(ban?.asks) };
  const unasked = UNASKED.exec(sentence)?.groups;
  if (unasked?.asks)
    return {
      kind: "ban",
      commands: unasked.names?.split(" or ").map((name) => `git ${name.toLowerCase()}`) ?? [],
      asks: true,
    };

  const branches = wordsIn(BRANCH.exec(sentence)?.groups?.names).filter((name) => name !== "or");
  if (branches.length > 0) return { kind: "branch", branches };
  const before = BEFORE.map((each) => each.exec(sentence)?.groups).find(Boolean);
  return before && obligation(spansIn(before.spans)[0], before.moment?.toLowerCase() ?? "");
}

function obligation(run: string | undefined, moment: string): Wish | undefined {
  if (run === undefined) return { kind: "tests" };
  // A check must pass or fail, and not rewrite the files under the command that waits for it.
  if (
    !/^[\w./][\w./:= -]*$/.test(run) ||
    (/fmt|format|fix|apply|write|generate/i.test(run) && !/check/i.test(run))
  )
    return undefined;
  return {
    kind: "before",
    command: { commit: "git commit", push: "git push" }[moment] ?? "gh pr create",
    run: run.split(" "),
  };
}

function protection(
  sentence: string,
  previous: string,
  home: string,
  exists: (glob: string) => boolean,
): Wish | undefined {
  const named = PROTECT.exec(sentence)?.groups;
  const subject = PROTECT_IT.test(sentence)
    ? (SUBJECT.exec(sentence) ?? (sentence.includes("`") ? null : SUBJECT.exec(previous)))?.groups
    : undefined;
  const paths = spansIn((named ?? subject)?.spans).flatMap((span) => {
    const glob = span.replace(/\/$/, "/**");
    const anywhere = [glob, ...(/^\.\w+$/.test(glob) ? [`*${glob}`] : [])].map((name) =>
      posix.join(home, "**", name),
    );
    const readings = [
      posix.join(home, glob),
      ...(glob.includes("/") && !glob.startsWith("*") ? [glob] : anywhere),
    ];
    return /\s|^\/|\.\./.test(span) ? [] : (readings.find(exists) ?? []);
  });
  const generated = subject !== undefined || shape(`${BY_HAND}|hand-|generated`).test(sentence);
  return paths.length > 0 ? { kind: "protect", paths, asks: Boolean(named?.asks), generated } : undefined;
}

function isCommand(span: string): boolean {
  return among(PROGRAMS, span.split(" ")[0]) && /^[\w./][\w./:=@ -]*$/.test(span) && !span.includes("...");
}

function spansIn(text = ""): string[] {
  return [...text.matchAll(/`([^`]+)`/g)].map(([, span = ""]) => span.trim());
}

function wordsIn(text = ""): string[] {
  return text.toLowerCase().match(/\w+/g) ?? [];
}
