// Keeps the address bar and the state in step, and copies the link.
import { refusal } from "./answers.js";
import { note, report } from "./banner.js";
import { onClick, say } from "./dom.js";
import { current, onEdit, open } from "./editor.js";
import { welcome } from "./examples.js";
import { decode, encode } from "./link.js";

/** Browsers limit how often a page may rewrite its URL. */
const REWRITE_DELAY_MS = 250;
/** Chromium opens no URL of over 2 MiB. */
const LONGEST_FRAGMENT = 2_000_000;

let timer = 0;

/** Gives the state's link, if it is short enough to have one. */
async function rewrite() {
  const state = current();
  const before = location.hash;
  const hash = await encode(state);
  const link = hash.length <= LONGEST_FRAGMENT ? new URL(hash, location.href).href : null;
  if (state !== current() || before !== location.hash) return link;
  history.replaceState(null, "", link ?? location.pathname);
  if (before && !link) note("This map has too much detail for the address bar, so reloading the page would lose it. Keep it with Save text.");
  return link;
}

async function copyLink() {
  // The click may itself have committed a value, which the service has yet to take or refuse.
  const refused = await refusal();
  if (refused) return report(`no link was copied: ${refused.message}`);
  const link = await rewrite();
  if (!link) return report("this map has too much detail for a link: use Save text");
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    // Pages served over plain HTTP have no clipboard, except on loopback.
    return void prompt("Copy this link", link);
  }
  say("share", "Copied");
  say("live", "Link copied");
  setTimeout(() => say("share", "Copy link"), 1500);
}

/** A bad link stays in the address bar, above a board that works. @param {{isFirst?: boolean}} [options] */
export function followLink(options) {
  clearTimeout(timer);
  // The API's queries start with "?", so a link may too.
  const link = location.hash || location.search.replace("?", "#");
  return open(() => (link ? decode(link) : welcome()), options);
}

export function watchAddress() {
  onEdit(() => {
    clearTimeout(timer);
    timer = setTimeout(rewrite, REWRITE_DELAY_MS);
  });
  addEventListener("hashchange", () => followLink());
  onClick("share", copyLink);
}
