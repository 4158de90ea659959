// A teacher built from an expert's own material.
import { formsOf, skillsWith } from "./classes.js";
import { type Kit, type KitConfig, LAUNCHER_COMMAND, mapTexts, promptsIn, type Surroundings } from "./kit.js";
import { ownTree } from "./own-files.js";
import { filled } from "./template.js";

const LESSON = {
  sections: ["Done criterion", "Smallest version", "Prediction", "Real output", "Broken version", "Report"],
  output: ["Real output", "Broken version"],
};
const REVIEW = {
  sections: ["Prediction", "Reproduction", "Fix", "Side by side", "Report"],
  output: ["Reproduction", "Side by side"],
};

export function mentorKit({ withStarter = false }: { readonly withStarter?: boolean } = {}): Kit {
  return {
    title: "The mentor kit",
    files: mapTexts(promptsIn("mentor"), (text) => filled(text, { nerviz: LAUNCHER_COMMAND })),
    seeds: { ...ownTree("mentor/empty"), ...(withStarter && ownTree("mentor/example")) },
    next: withStarter
      ? "Type /mentor-teach and a question."
      : "Type /mentor-collect with your sources, then /mentor-compile and /mentor-derive-rules.",
    upgrades: [],
    config,
  };
}

function config({ requireClass, kept }: Surroundings): KitConfig {
  const classes = {
    curator: {
      ...skillsWith({
        "mentor-collect": ["raw/**", "wiki/log.md"],
        "mentor-compile": ["wiki/**"],
        "mentor-derive-rules": ["RULES.md", "wiki/log.md", "wiki/hot.md"],
        "mentor-ingest": ["raw/**", "wiki/**", "RULES.md"],
      }),
      cannotCall: ["teacher"],
    },
    lesson: {
      skills: ["mentor-teach", "mentor-review"],
      writeAllow: ["answers/**"],
      cannotCall: ["curator"],
    },
    teacher: { agents: ["mentor"], writeAllow: ["lessons/**"] },
  };
  return {
    classes,
    modes: {
      guard: { does: "Holds the territories, so that a review leaves the original alone.", options: {} },
      wiki: {
        does: "Sources never change, the log is only added to, and each quote stands in its source.",
        options: { complete: ["mentor-compile", "mentor-ingest"] },
      },
      proof: {
        does: "A lesson predicts, runs its code, and quotes only what was printed. To translate the headings, change them here.",
        options: {
          for: ["teacher", "lesson"],
          prediction: true,
          ...LESSON,
          profiles: { "mentor-review": REVIEW },
          cite: { file: "RULES.md", atLeast: 1 },
        },
      },
      context: {
        does: "Hands the mentor the rules and the hot page as it starts.",
        options: { inject: ["RULES.md", "wiki/hot.md"].map((file) => ({ to: ["teacher"], file })) },
      },
      schema: {
        does: "Keeps prompts and settings valid.",
        options: { requireClass, classes: formsOf(classes, kept) },
      },
    },
  };
}
