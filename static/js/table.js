import "./commands.js";
import "./drawer.js";
import "./keys.js";
import "./log.js";
import "./attention.js";
import "./conveniences.js";
