import { join } from "node:path";
import type { Config } from "@nerviz/core";
import type { Case } from "../case.js";
import { Project } from "../project.js";

const CLI = "node_modules/nerviz/dist/cli/bin/nerviz.js";
const CONFIG: Config = {
  modes: {
    check: {
      boundaries: [
        { in: "src/{module}/domain/**", forbid: "src/*/infra/**", forbidPackages: ["express", "jakarta"] },
      ],
      commands: [],
    },
  },
};
const TSCONFIG = { "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }' };

const times = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join("");

/** Five lines for each function. */
const typescript = (functions: number): string =>
  `import { z } from "zod";\nimport type { A } from "@/m0/domain/f0";\nimport { b } from "./f1.js";\n${times(
    functions,
    (n) =>
      `/** Totals the order. */\nexport function total${n}(lines: readonly A[], tax: number): string {\n  const sum = lines.reduce((all, { price }) => all + price / 100, ${n});\n  return \`\${b(sum) * tax} EUR\`;\n}\n`,
  )}`;

const JAVA = `package shop.domain;\nimport java.util.List;\nclass Order {\n${times(
  60,
  (n) =>
    `  /** Totals the order. */\n  String total${n}(List<Line> lines, int tax) {\n    int sum = lines.stream().mapToInt(line -> line.price() / 100).sum();\n    return sum * tax + " EUR";\n  }\n`,
)}}\n`;

function checkOf(count: number, folder: string): Case {
  const files = Array.from({ length: count }, (_, n) => [
    `src/m${Math.floor(n / 50)}/domain/f${n % 50}.ts`,
    typescript(6),
  ]);
  const { root } = new Project(join(folder, `checked-${count}`), CONFIG, {
    ...TSCONFIG,
    ...Object.fromEntries(files),
  });
  return {
    name: `nerviz check, ${count.toLocaleString("en")} files`,
    subject: { args: [CLI, "check"], cwd: root, prints: true, maxRounds: 5 },
  };
}

export function casesIn(folder: string): Case[] {
  const project = new Project(join(folder, "checked"), CONFIG, {
    ...TSCONFIG,
    "src/m0/domain/f0.ts": "",
    "src/m0/domain/f1.ts": "",
  });
  project.send(project.event("check", "UserPromptSubmit", { prompt: "go on" }));
  const write = (path: string, content: string): Case["subject"] => project.write("check", path, content);
  const thousand = checkOf(1000, folder);
  return [
    { name: "Write under no rule of check", subject: write("src/m0/infra/a.ts", typescript(60)), limit: 1.5 },
    {
      name: "300 lines of TypeScript under a boundary",
      subject: write("src/m0/domain/a.ts", typescript(60)),
      limit: 3,
    },
    {
      name: "300 lines of Java under a boundary",
      subject: write("src/m0/domain/Order.java", JAVA),
      limit: 3,
    },
    {
      name: "300 lines that cross a boundary",
      subject: {
        ...write("src/m0/domain/a.ts", `${typescript(60)}import "@/m0/infra/db";`),
        exitCode: 2,
        prints: true,
      },
      limit: 3,
    },
    thousand,
    { ...checkOf(10_000, folder), against: { other: thousand, limit: 10 } },
  ];
}
