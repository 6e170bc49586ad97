import "./dragging.js";
import "./slots.js";
