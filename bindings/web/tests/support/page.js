import { test as base, expect } from "@playwright/test";

export { expect };

/** Every test also fails on an uncaught error, or a request to another site. */
export const test = base.extend({
  page: async ({ page, context, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    context.on("request", (it) => it.url().startsWith(baseURL) || faults.push(it.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const column = (page, number) =>
  page.getByRole("button", { name: RegExp(`^Column ${number}\\b`) });
export const status = (page) => page.locator("#status");
export const advice = (page) => page.locator("#advice");
export const hints = (page) => page.locator(".hint");
export const discs = (page) => page.locator(".cell.first, .cell.second");
export const expectQuery = (page, query) => expect(page).toHaveURL((url) => url.search === query);

export async function open(page, query = "") {
  await page.goto(`./${query}`);
  await column(page, 1).waitFor();
}

export async function load(page, text) {
  await page.getByLabel("Moves, a FEN, a grid or a link").fill(text);
  await button(page, "Load").click();
}

export async function setRules(page, fields) {
  for (const [name, value] of Object.entries(fields)) {
    await page.getByRole("spinbutton", { name }).fill(`${value}`);
  }
  await button(page, "Apply").click();
}
