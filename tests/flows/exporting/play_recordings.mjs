// Plays each Chrome Recorder file with Puppeteer's own player, and prints whether it passed.
import { readFileSync } from "node:fs";
import { createRunner, PuppeteerRunnerExtension, parse } from "@puppeteer/replay";
import puppeteer from "puppeteer-core";

const [executablePath, ...files] = process.argv.slice(2);
const browser = await puppeteer.launch({ executablePath, args: ["--no-sandbox"] });
for (const file of files) {
  try {
    const extension = new PuppeteerRunnerExtension(browser, await browser.newPage());
    const runner = await createRunner(parse(JSON.parse(readFileSync(file, "utf8"))), extension);
    await runner.run();
    console.log(`PASSED ${file}`);
  } catch (error) {
    console.log(`FAILED ${file} ${error.message}`);
  }
}
await browser.close();
