// hx-swap="redraw" is innerMorph for a part of the page that has fields in it: their drafts and the cursor are kept.
// "redraw anew" replaces everything, which is quicker where little would stay.
import { redraw } from "./drafts.js";

addEventListener("DOMContentLoaded", () => {
  let morph;
  htmx.registerExtension("redraw", {
    init: (api) => ({ morph } = api),
    handle_swap(style, target, fragment, { anew }) {
      if (style !== "redraw") return false;
      redraw(() => (anew ? target.replaceChildren(fragment) : morph(target, fragment, true)));
      return [...target.childNodes];
    },
  });
});
