import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { grant, offer, useGrant } from "./allowances.js";
import { sessionFolder } from "./folder.js";

test("a code, and the grant that it gives, end an hour after the refusal", () => {
  const root = mkdtempSync(join(tmpdir(), "nerviz-"));
  onTestFinished(() => [vi.useRealTimers(), rmSync(root, { recursive: true })]);
  const session = sessionFolder(root, "s");
  for (const code of ["a", "b"]) offer(session, code, "call");
  expect(useGrant(session, "a")).toBe(false);
  expect(grant(root, "a")).toBe("call");
  vi.setSystemTime(Date.now() + 61 * 60 * 1000);
  expect(useGrant(session, "a")).toBe(false);
  expect(grant(root, "b")).toBeUndefined();
});
