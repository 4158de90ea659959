export const BLUEPRINT_FLAGS = {
  blueprint: { type: "string", description: "The architecture: an id from `nerviz blueprints`, or a file." },
  stack: { type: "string", description: "typescript, java or python. Left out, it is detected." },
  package: {
    type: "string",
    description: "The base package, for Java and Python. Left out, it is detected.",
  },
  kit: {
    type: "string",
    description: "`mentor`, for a teacher built from an expert's material instead of a blueprint.",
  },
  starter: {
    type: "boolean",
    description: "Also write a small working service, or for the mentor, an example corpus.",
  },
  hosts: {
    type: "string",
    description: "The coding agents, with commas between them. Left out, Claude Code.",
  },
} as const;
