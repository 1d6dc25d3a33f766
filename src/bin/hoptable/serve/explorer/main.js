// Starts the page. An edit goes to editor.js, which tells the fields, the address bar and answers.js;
// that asks the service, and tells the board and the readout.
import { followLink, watchAddress } from "./address.js";
import { ask, onOutcome } from "./answers.js";
import { report, watchBanner } from "./banner.js";
import { watchBoard } from "./board.js";
import { watchButtons } from "./buttons.js";
import { canvas, element } from "./dom.js";
import { current, onEdit } from "./editor.js";
import { loadLists, showFields, watchFields } from "./fields.js";
import { drawRamp } from "./heat.js";
import { watchKeys } from "./keys.js";
import { watchFiles } from "./open.js";
import { watchPointers } from "./pointers.js";
import { showAnswer } from "./readout.js";
import { watchSaves } from "./save.js";

onEdit(ask);
onOutcome(showAnswer);
// Whoever comes back to the page may have baked the map again meanwhile.
addEventListener("focus", () => current().map && ask());
for (const watch of [watchBanner, watchBoard, watchPointers, watchKeys, watchFields, watchButtons, watchFiles, watchSaves, watchAddress]) watch();
drawRamp(canvas("ramp"));

await loadLists().catch(report);
await followLink({ isFirst: true });
showFields();
// A link that could not be read made no edit, so nothing has been asked yet.
if (!element("board").ariaBusy) ask();
