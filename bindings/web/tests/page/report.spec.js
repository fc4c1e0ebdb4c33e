import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { NATIVE } from "../support/native.js";

test.use({ viewport: { width: 360, height: 640 } });

test("the arena's report of a one-sided match with long names fits a phone", async ({ page }, {
  outputDir,
}) => {
  const names = ["strong", "weak"].map((it) => `a-long-name-that-differs-only-at-its-end-${it}`);
  mkdirSync(outputDir, { recursive: true });
  const arena = (...args) =>
    execFileSync(join(dirname(NATIVE), "arena"), args, { cwd: outputDir, stdio: "pipe" });
  const players = [`alphabeta:depth=6,name=${names[0]}`, `random:name=${names[1]}`];
  arena("run", ...players, "--rounds", "3", "--out", "run.jsonl");
  arena("report", "run.jsonl", "--html", "report.html");
  await page.goto(pathToFileURL(join(outputDir, "report.html")).href);

  await expect(page.locator("body")).not.toContainText("undefined", { useInnerText: true });
  const name = page.locator("#ratings td", { hasText: names[0] });
  expect(await name.evaluate((it) => it.scrollWidth <= it.clientWidth)).toBe(true);
  const score = await page.locator("#ratings td", { hasText: "100.0%" }).boundingBox();
  expect(score.x + score.width).toBeLessThan(360);
  await page.locator("#game-list tbody tr").first().click();
  await expect(page.locator("#board")).toBeInViewport({ ratio: 0.9 });
});
