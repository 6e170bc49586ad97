// A second tap on "Take a seat" would abandon the first answer, and with it the seat.
let lastPosted = -Infinity;

addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.method !== "post") return;
  if (performance.now() - lastPosted < 5000) event.preventDefault();
  else lastPosted = performance.now();
});
