// A folder of characters has only drawers. What would lead to the table leads to the lobby's list.
import "./second-tap.js";
import "./commands.js";
import "./drawer.js";
import "./drawer-assets.js";
import "./pictures.js";
import "./reading.js";
import "./conveniences.js";

document.addEventListener("table:routed", () => {
  if (document.body.dataset.pane !== "drawer") location.replace(document.getElementById("way-home").href);
});
