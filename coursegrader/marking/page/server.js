// Requests, which are the methods of desk.py's Desk. An offline copy answers the few that it needs by itself.

const SECONDS_TO_WAIT = 120;
const UNREACHABLE = "Jupyter cannot be reached.";

async function ask(request, body = {}) {
  if (isOffline) return offlineDesk[request](body);
  let response;
  try {
    response = await fetch(start.api + request, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-XSRFToken": start.xsrf },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(SECONDS_TO_WAIT * 1000),
    });
  } catch {
    throw new Error(UNREACHABLE);
  }
  if (response.status === 403) throw new Error("You are no longer logged in to Jupyter. Reload the page.");
  if (!response.ok) throw new Error(`Jupyter answered with error ${response.status}. Its log has the cause.`);
  const { reply, problem } = await response.json();
  if (problem) throw new Error(problem);
  return reply;
}

let lastTurn = Promise.resolve();

/** Work that reads or writes marks takes turns, so that an older reading never follows a newer one. */
function inTurn(work) {
  const turn = lastTurn.then(work);
  lastTurn = turn.catch(() => {});
  return turn;
}

const offlineDesk = {
  sheet: ({ key }) => start.share.sheets[positionOf(key)],
  answers: ({ ids }) => Object.fromEntries(ids.map((id) => [id, start.share.answers[id]])),
  visit: () => [],
  preview({ comment }) {
    const { previews } = start.share;
    const html = paragraphsOf(comment).map((text) => (Object.hasOwn(previews, text) ? previews[text] : plainly(text)));
    const note = comment.includes("$") ? '<p class="soft">Feedback typesets any $maths$.</p>' : "";
    return html.join("") + note;
  },
};

function sameKey(one, other) {
  return one[0] === other[0] && one[1] === other[1];
}

function positionOf(key) {
  return start.headings.findIndex((heading) => sameKey(heading.key, key));
}

function paragraphsOf(comment) {
  return comment
    .split(/\n\s*\n/)
    .map((text) => text.trim())
    .filter(Boolean);
}

/** Plain text as HTML, with its line breaks, and `backquoted` spans set as code. */
function plainly(text) {
  const escaped = make("p", {}, text).outerHTML;
  return escaped.replace(/`([^`]+)`/g, "<code>$1</code>").replaceAll("\n", "<br>");
}
