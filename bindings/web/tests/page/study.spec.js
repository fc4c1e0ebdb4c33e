import {
  advice,
  button,
  column,
  discs,
  expect,
  expectQuery,
  hints,
  open,
  status,
  test,
} from "../support/page.js";

const mistake = (page, name) => page.getByRole("listitem").filter({ hasText: name });

test("a move that is tried in a review is a variation, and a reload loses nothing", {
  tag: "@main",
}, async ({ page }) => {
  await open(page, "?pos=445544332");
  await expect(page.locator("#book-note")).toBeEmpty();
  const summary = page.locator("#summary");
  await expect(summary).toContainText("Mistakes: 1 by Red, 1 by Yellow.");
  await mistake(page, "4. Yellow played 5").getByRole("button").first().click();
  for (const number of [3, 3]) await column(page, number).click();
  await expectQuery(page, "?pos=445544332&var=44533&line=1");

  // With no book, only the memory can have these grades.
  await page.route("**/*.book", () => {});
  await page.reload();
  await expect(page.locator(".variation")).toHaveText("4. 35. 3");
  await expect(mistake(page, "3. Red played 5")).toContainText("wins in 20 → loses in 19");
  await button(page, "Back to the game").click();
  await expect(advice(page)).toContainText("Yellow played 5 (loses in 2), a mistake.");
  await expectQuery(page, "?pos=445544332&var=44533&shown=3");

  await page.locator(".variation button").last().click();
  await button(page, "Make this the game").click();
  await expectQuery(page, "?pos=44533&var=445544332&review=on");
  await page.locator(".variation button").last().click();
  await button(page, "Delete variation").click();
  await expect(page.locator(".variation")).toHaveCount(0);
});

test("Why? draws the explanation, and steps through its line", { tag: "@main" }, async ({
  page,
}) => {
  await open(page, "?pos=43445434436756556&hints=off");
  await button(page, "Why?").click();
  await expect(advice(page)).toContainText("After c4, Yellow has a forcing sequence");
  await expect(page.locator(".planned")).toHaveCount(5);
  await expect(page.locator("[data-name=f5] .threat, [data-name=f6] .threat")).toHaveCount(2);
  for (const count of [18, 19, 20, 21, 22]) {
    await button(page, "Next").click();
    await expect(discs(page)).toHaveCount(count);
  }
  await expect(button(page, "Next")).toBeDisabled();
  await button(page, "Close").click();
  await expect(discs(page)).toHaveCount(17);

  await column(page, 3).click();
  await page.getByLabel("Show threats").check();
  await expect(page.locator("[data-name=f4] .threat.second")).toHaveAttribute("data-label", "even");
  await expect(column(page, 6)).toHaveAccessibleName(/Yellow threatens row 4/);
});

test("Try again answers a wrong try, and takes the right one", { tag: "@main" }, async ({
  page,
}) => {
  await open(page, "?pos=4455326");
  await expect(page.locator("#book-note")).toBeEmpty();
  await mistake(page, "4. Yellow played 5").getByRole("button", { name: "Try again" }).click();
  await expect(advice(page)).toHaveText("Find a better move for Yellow.");
  await expect(hints(page)).toHaveText(Array(7).fill(""));
  await expect(page.locator(".better")).toHaveCount(0);
  await column(page, 1).click();
  await expect(advice(page)).toContainText(/^Not that one\..*Red has a double threat/);
  await column(page, 3).click();
  await expect(advice(page)).toHaveText("Right! Column 3: wins in 19.");
  await button(page, "Play it").click();
  await expectQuery(page, "?pos=4455326&var=4453&line=1");
});

test("a review says what a mistake allowed, and where the loser could have held out", async ({
  page,
}) => {
  await open(page, "?pos=4141414");
  await expect(mistake(page, "6. Yellow")).toContainText("could have held out 7 moves longer");
  await open(page, "?pos=4455326&shown=3");
  await button(page, "What did it allow?").click();
  await expect(advice(page)).toContainText("Red has a double threat");
});

test("a swap changes the players' colours, whoever takes it", { tag: "@main" }, async ({
  page,
}) => {
  await open(page, "?hints=off&level=3");
  const preset = page.getByRole("combobox", { name: "Game" });
  await preset.selectOption("CodinGame 9×7");
  await expect(advice(page)).toContainText("Place 1 disc.");
  await column(page, 5).click();
  await expect(page.locator("#seat")).toContainText("You are Yellow");
  await expectQuery(page, "?pos=5swap&size=9x7&swap=1&level=3&hints=off");

  await preset.selectOption("Board Game Arena 9×8");
  await page.getByLabel("You play").selectOption("Yellow");
  await button(page, "Swap").click();
  await expect(discs(page)).toHaveCount(4);
  await page.reload();
  await expect(page.locator("#seat")).toContainText("You are Red");
  await expect(status(page)).toContainText("Red to move");
  await button(page, "Review this game").click();
  await expect(page.locator("#summary")).toContainText("The choice of colour was");
});

test("five in a row starts with its sides filled, and so does each new game", async ({ page }) => {
  await open(page, "?hints=off");
  await page.getByRole("combobox", { name: "Game" }).selectOption("Hasbro’s five in a row");
  await expect(page.locator("#in-force")).toHaveText("9×6, 5 in a row");
  await column(page, 5).click();
  await expect(discs(page)).toHaveCount(13);
  await button(page, "New game").click();
  await expect(discs(page)).toHaveCount(12);
});

test("deep hints outlast Undo, Redo and a reload", async ({ page }) => {
  const depth = async () =>
    Number(/(\d+) moves deep/.exec(await page.locator("#caption").textContent())?.[1]);
  await open(page, "?pos=ff&size=12x9");
  await expect(page.locator("#downloads")).toHaveText("");
  await button(page, "Look deeper").click();
  await expect.poll(depth).toBeGreaterThan(12);
  await button(page, "Stop").click();
  const deep = await depth();
  for (const name of ["Undo", "Redo"]) await button(page, name).click();
  await expectQuery(page, "?pos=ff&size=12x9");
  expect(await depth()).toBeGreaterThanOrEqual(deep);
  await page.reload();
  await column(page, 1).waitFor();
  expect(await depth()).toBeGreaterThanOrEqual(deep);
});

test("hints come before the rest of a long review", async ({ page }) => {
  await open(
    page,
    `?pos=${"abcdefghijkl".repeat(2)}bdfhjlacegikbdfhjlaaaa&size=12x9&connect=6&review=on`,
  );
  await expect(page.locator("#chart rect").first()).toBeAttached();
  await button(page, "Undo").click();
  await expect(page.locator("#caption")).toContainText("Yellow’s");
  await expect(page.locator("#summary")).toHaveText("Checking every move…");
});
