import { scenario } from "@nerviz/testing";
import { test } from "vitest";
import mode from "./index.js";

const limits = [
  { id: "short", in: "src", lines: 2 },
  { id: "short-docs", in: "docs", lines: 1, verdict: "warn" },
];

test(
  "a file may not grow past its limit, and one that is past it may shrink",
  scenario(
    { modes: [mode], options: { "max-lines": { limits } }, files: { "src/old.ts": "1\n2\n3\n4\n" } },
    async (session) => {
      await session.write("src/new.ts", "1\n2\n3\n").blocks("3 lines", "[short]");
      await session.shell("echo 5 >> src/old.ts").blocks("5 lines");
      await session.write("src/old.ts", "1\n2\n3\n").passes();
      await session.write("docs/a.md", "1\n2\n").warns("[short-docs]");
    },
  ),
);
