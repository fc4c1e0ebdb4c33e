import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const folders = process.env.PATH.split(delimiter);
const onPath = (name) => folders.map((folder) => join(folder, name)).find(existsSync);

/** The browser that `CHROMIUM` names, or the one on the PATH, or else Playwright's own. */
export const launchOptions = { executablePath: process.env.CHROMIUM ?? onPath("chromium") };

/** An ordinary Firefox, which Playwright drives by WebDriver BiDi. Playwright 1.65 needs a newer one than Debian has. */
export const firefox = {
  browserName: "firefox",
  channel: "moz-firefox",
  launchOptions: { executablePath: process.env.FIREFOX ?? onPath("firefox-esr") },
};
