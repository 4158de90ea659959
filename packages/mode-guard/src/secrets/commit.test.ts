import { scenario } from "@nerviz/testing";
import { expect, test } from "vitest";
import guard from "../index.js";

const token = ["ghp", "Zq81mXc04LkTr7VbN2sYd5HgE9uJw3PaF6oi"].join("_");
const leak = `const key = "${token}";\n`;
const project = (files, options) => ({ modes: [guard], files, options: { guard: options ?? {} } });

test.for([
  [".env", "SMTP_PW=k8s0Fq2x\n"],
  [".npmrc", "//registry.example.com/:_authToken=k8s0Fq2x\n"],
  ["prod.tfvars", 'db_password = "k8s0Fq2x"\n'],
  ["store.p12", "0\u0082\0\u0001k8s0Fq2x"],
])("%s is not committed while it may not be read", ([name, text]) =>
  scenario(project({}), async (session) => {
    session.put({ [name]: text, "web/.npmrc": "save-exact=true\n" });
    await session.shell("git add -A && git commit -m x").blocks(name, "[secret-commit]");
    await session.shell("git add web && git commit -m x").passes();
  })(),
);

test(
  "a commit is judged by what it would hold, and the index is left alone",
  scenario(project({ "src/a.ts": "1\n", ".gitignore": "local.ts" }), async (session) => {
    session.put({ "src/a.ts": `1\n${leak}`, "new é.ts": leak, "local.ts": leak, "ok.ts": "2" });
    for (const [command, place] of [
      ["git add -A && git commit -m x", "new é.ts:1"],
      ["git commit -am x", "src/a.ts:2"],
      ["git commit src -m x", "src/a.ts:2"],
      ["cd src && git add . && git commit -m x", "src/a.ts:2"],
      ["git add -f local.ts; git commit -m x", "local.ts:1"],
      [`git commit --allow-empty -m 'use ${token}'`, "the commit message"],
      [`echo '${token}' > b.txt && git add b.txt && git commit -m x`, "b.txt:1"],
    ]) {
      expect((await session.shell(command).blocks(place)).reason).not.toContain(token);
    }
    await session.shell("git add ok.ts && git commit -m x").passes();
    await session.shell("git add -A && git reset src 'new é.ts' && git commit -m x").passes();
    await session.shell("git commit -m x && git add -A").passes();
    expect(session.git("diff", "--cached", "--name-only")).toBe("");
  }),
);

test(
  "a partly staged file is judged by its staged part, and an old credential is not this commit's",
  scenario(project({ "old.ts": leak }), async (session) => {
    session.put({ "a.ts": leak, "old.ts": `${leak}more\n` });
    session.git("add", "-A");
    session.put({ "a.ts": "clean\n" });
    await session.shell("git commit -m x").blocks("a.ts:1");
    await session.shell("git commit -am x").passes();
    session.put({ ".env": "DB_PASSWORD=k8s0-Fq2x\n" });
    await session.shell("git add . && git commit -m x").blocks(".env");
  }),
);
