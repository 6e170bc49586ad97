// The log follows its newest line, unless the reader has scrolled back. Its oldest lines make way, and can be
// fetched again.

const MOST_LINES = 200;
// So that a log which is left scrolled back does not grow for ever.
const MOST_UNFOLLOWED_UPDATES = 500;
const log = () => document.getElementById("log");
const follow = () => (log().scrollTop = log().scrollHeight);
let following = true;
let unfollowed = 0;

function trim() {
  const lines = [...log().querySelectorAll(".line")];
  if (lines.length <= MOST_LINES) return;
  for (const each of [...lines.slice(0, -MOST_LINES), ...log().querySelectorAll(".earlier")]) each.remove();
  const oldest = lines.at(-MOST_LINES);
  const markup = document.getElementById("earlier-button").innerHTML;
  oldest.insertAdjacentHTML("beforebegin", markup.replaceAll("LINE", oldest.id.replace("line-", "")));
  htmx.process(oldest.previousElementSibling);
}

document.addEventListener("table:updating", () => {
  following = log().scrollHeight - log().scrollTop - log().clientHeight < 60;
});
document.addEventListener("table:updated", () => {
  if (!following && ++unfollowed < MOST_UNFOLLOWED_UPDATES) return;
  unfollowed = 0;
  trim();
  follow();
});
document.addEventListener("table:routed", follow);
addEventListener("resize", follow);
follow();
