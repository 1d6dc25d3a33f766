// Files that go to and from the page.
import { readFileSync } from "node:fs";
import { file } from "./harness.js";

/** Writes a file in the tests' folder, and opens it. */
export async function pick(page, name, contents) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#open")]);
  await chooser.setFiles(file(name, contents));
}

/** The name and the bytes of what a button downloads. */
export async function save(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return [download.suggestedFilename(), readFileSync(await download.path())];
}
