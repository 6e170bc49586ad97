// What only the GM needs, so that players do not load it.
import "./adventure-preview.js";
import "./editor/editor.js";
import "./library.js";
import "./paste.js";
import "./rehearsal.js";
import "./map/brushes.js";
import "./map/building.js";
import "./map/from-picture.js";
import "./map/keying.js";
