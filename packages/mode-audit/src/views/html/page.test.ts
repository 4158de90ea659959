import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect, test } from "vitest";
import { skipBecause } from "../../../../../e2e/rig/needs.js";
import { audited, spend } from "../../../test/audited.js";

const MARKUP = `</q></title><script>document.title="ran"</script><img src=x>`;
const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);

test("the page shows text as text, fits a phone, follows the theme and works by keyboard", async (context) => {
  if (!executablePath) skipBecause(context, "chromium is not on the PATH.");
  await audited(async (session, _, commands) => {
    await session.prompt("/older");
    await session.prompt(`/feature ${MARKUP} ${"long".repeat(80)}`);
    await spend(session, 1e6, { input: 100 });
    await session.agent(MARKUP).start();
    await session.write("locked.ts");
    await spend(session, 1, { input: 900 });
    await commands.run("audit report", { operands: ["page.html"] });

    const browser = await chromium.launch({ executablePath });
    context.onTestFinished(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 360, height: 700 }, offline: true });
    await page.goto(pathToFileURL(join(session.root, "page.html")).href);

    expect(await page.locator("script, img, link").count()).toBe(0);
    expect(await page.locator("q").first().innerText()).toContain(MARKUP);
    expect(await page.locator("dd").first().innerText()).toBe("$15.00");
    expect(await page.locator(".timeline .mark.bad").count()).toBe(1);
    expect(await page.getByRole("img", { name: "from 100 tokens to a peak of 900" }).isVisible()).toBe(true);
    expect(await page.getByRole("row", { name: "no-locked judge 1 0" }).isVisible()).toBe(true);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);

    const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await background()).not.toBe(light);

    for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
    expect(await page.locator("details[open]").count()).toBe(2);
  })();
});
