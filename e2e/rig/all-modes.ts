// A small project in which each of nine modes has something to do. None of them starts a program but git.
export const CLASSES = {
  design: { skills: ["design"], writeAllow: ["docs/**"] },
  executor: { agents: ["developer"], writeAllow: ["src/**"] },
};

export const MODES = {
  guard: {
    deny: [{ run: "npm install", reason: "Use pnpm." }],
    freeze: [{ folders: "docs/specs/*", spec: "spec.md", statuses: ["approved"] }],
  },
  check: {
    boundaries: [{ in: "src/domain/**", forbid: "src/infra/**" }],
    patterns: [{ in: "src/**", forbid: "process\\.env" }],
    commands: [],
  },
  format: { commands: [] },
  tests: { commands: [] },
  proof: { execution: false, todo: { file: "TODO.md" } },
  schema: {},
  compose: {},
  context: { inject: [{ to: "executor", file: "docs/patterns.md", sections: ["Strategy"] }] },
  audit: {},
};

export const FILES = {
  "package.json": "{}\n",
  ".gitignore": "node_modules\n",
  ".claude/skills/design/SKILL.md": "---\nname: design\ndescription: Writes a spec.\n---\nWrite it.\n",
  ".claude/agents/developer.md": "---\nname: developer\ndescription: Writes code.\n---\nWrite it.\n",
  "docs/patterns.md": "# Strategy\n\nOne class for each way.\n",
  "docs/specs/order/spec.md": "---\nstatus: approved\n---\n# Order\n",
  "src/domain/order.ts": "export const order = 1;\n",
  "src/infra/db.ts": "export const db = 1;\n",
  "TODO.md": "- [x] Start\n",
};
