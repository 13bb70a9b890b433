// Talks to the server, and names its pages.

const query = (parameters) => new URLSearchParams(parameters).toString();

export const get = (route, parameters = {}) => request(`${route}?${query(parameters)}`);

export const send = (method, route, body = {}) =>
  request(route, {
    method,
    headers: { "Content-Type": "application/json" },
    // Half of an emoji, as a cut can leave, fits in no file.
    body: JSON.stringify(body, (_, value) => value?.toWellFormed?.() ?? value),
  });

async function request(route, options) {
  const response = await fetch(`/api/${route}`, options).catch(() => {
    throw new Error("The server does not answer. Start memops ui again, and retry.");
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.error ?? `The server answered ${response.status}.`);
  return answer;
}

export const viewAddress = (view, parameters = {}) => `/?${query({ view, ...parameters })}`;

export const reportAddress = (path, filters) =>
  `/report?${query({ path })}${filters ? `#questions?${query(filters)}` : ""}`;
