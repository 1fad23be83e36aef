// Calls the service, shows that it is working, and asks for the token when it wants one.

const [form, progress] = ["token", "progress"].map((id) => document.getElementById(id));
const QUIET_MS = 400;
const waitingSince = new Map();
let unlocking, clock;

class Failure extends Error {
  constructor({ message, suggestions = [] }, status) {
    super(message);
    Object.assign(this, { suggestions, status });
  }
}

export const token = () => sessionStorage.getItem("token");

/** GET a path, or POST a body to it. The service drops the work of a request that `signal` aborts. */
export async function ask(path, body, signal) {
  for (;;) {
    const sent = token();
    const headers = { "Content-Type": "application/json", ...(sent && { Authorization: `Bearer ${sent}` }) };
    const { status, answer } = await send(path, {
      method: body ? "POST" : "GET",
      headers,
      body: body && JSON.stringify(body),
      signal,
    });
    if (status === 200) return answer;
    if (status !== 401) throw new Failure(answer, status);
    if (sent === token()) await (unlocking ??= unlock(sent));
  }
}

/** A function that GETs a path until it has one answer, and then keeps it. */
export function askOnce(path) {
  let answer;
  const forget = (error) => {
    answer = undefined;
    throw error;
  };
  return () => (answer ??= ask(path).catch(forget));
}

async function send(path, request) {
  waitingSince.set(request, performance.now());
  clock ??= setInterval(showProgress, QUIET_MS / 2);
  try {
    const response = await fetch(path, request);
    return { status: response.status, answer: await response.json() };
  } catch {
    throw new Failure({ message: "The service does not answer. Check that `lexwalk serve` is running." }, 503);
  } finally {
    waitingSince.delete(request);
    showProgress();
  }
}

function showProgress() {
  const waited = performance.now() - Math.min(...waitingSince.values());
  progress.hidden = waited < QUIET_MS;
  progress.textContent = waited < 2000 ? "Working …" : `Working … ${Math.floor(waited / 1000)} s`;
  if (!waitingSince.size) clock = clearInterval(clock);
}

function unlock(refused) {
  form.querySelector(".hint").textContent = refused
    ? "That token is wrong. Try again."
    : "This service needs its token. It is kept until you close the tab, and is never part of a link.";
  form.hidden = false;
  form.elements.token.focus();
  return new Promise((resolve) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      sessionStorage.setItem("token", form.elements.token.value.trim());
      form.reset();
      form.hidden = true;
      unlocking = undefined;
      resolve();
    };
  });
}
