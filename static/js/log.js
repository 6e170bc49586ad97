// The log follows its newest line, unless the reader has scrolled back.

const log = () => document.getElementById("log");
const follow = () => (log().scrollTop = log().scrollHeight);
let following = true;

document.addEventListener("table:updating", () => {
  following = log().scrollHeight - log().scrollTop - log().clientHeight < 60;
});
document.addEventListener("table:updated", () => following && follow());
document.addEventListener("table:routed", follow);
addEventListener("resize", follow);
follow();
