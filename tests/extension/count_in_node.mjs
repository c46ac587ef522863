// Reads [url, [code]] pairs. Prints, for each match of each code, whether it is the element that is meant.

import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";

const [executablePath, ...args] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args });
const page = await browser.newPage();
const found = [];
for (const [url, codes] of JSON.parse(readFileSync(0, "utf8"))) {
  await page.goto(url);
  const marks = [];
  for (const code of codes) {
    const locator = new Function("page", `return ${code}`)(page);
    marks.push(await locator.evaluateAll((all) => all.map((each) => each.isMeant === true)));
  }
  found.push(marks);
}
await browser.close();
console.log(JSON.stringify(found));
