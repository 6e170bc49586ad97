import "./commands.js";
import "./drawer.js";
import "./uploads.js";
import "./keys.js";
import "./log.js";
import "./attention.js";
import "./conveniences.js";
import "./map/map.js";
