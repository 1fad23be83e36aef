// Calls the service, and asks for the token when it wants one.

const form = document.getElementById("token");
let unlocking;

class Failure extends Error {
  constructor({ message, suggestions = [] }) {
    super(message);
    this.suggestions = suggestions;
  }
}

/** GET a path, or POST a body to it. */
export async function ask(path, body) {
  for (;;) {
    const token = sessionStorage.getItem("token");
    const headers = { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) };
    let response, answer;
    try {
      response = await fetch(path, { method: body ? "POST" : "GET", headers, body: body && JSON.stringify(body) });
      answer = await response.json();
    } catch {
      throw new Failure({ message: "The service does not answer. Check that `lexwalk serve` is running." });
    }
    if (response.ok) return answer;
    if (response.status !== 401) throw new Failure(answer);
    await (unlocking ??= unlock(token));
  }
}

function unlock(refused) {
  form.hidden = false;
  form.querySelector(".hint").textContent = refused
    ? "That token is wrong. Try again."
    : "This service needs its token. It is kept until you close the tab, and is never part of a link.";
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
