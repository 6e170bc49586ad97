// What the editor asks the server. Each answer is null if the server cannot be reached.

async function ask(address, options = {}) {
  try {
    return await (await fetch(`editor/${address}`, { signal: AbortSignal.timeout(10000), ...options })).json();
  } catch {
    return null;
  }
}

export const fetchLayout = () => ask("layout");
export const fetchSources = (q) => ask(`sources?${new URLSearchParams({ q })}`);

export function fetchPreviews(powers, csrf) {
  const body = new URLSearchParams({ powers: JSON.stringify(powers), csrfmiddlewaretoken: csrf });
  return ask("preview", { method: "POST", body });
}
