// The comment box. Every paragraph that a marker has written on this question is offered again, commonest first.

const MOST_SUGGESTIONS = 6;
const PREVIEW_DELAY_MS = 150;
const commenting = { suggestions: [], chosen: -1, timer: 0 };

function reusable() {
  const uses = new Map(Object.keys(start.share?.previews ?? {}).map((text) => [text, 0]));
  for (const id of view.rows.keys()) {
    for (const text of paragraphsOf(rowOf(id).mark.comment)) uses.set(text, (uses.get(text) ?? 0) + 1);
  }
  return [...uses].sort((one, other) => other[1] - one[1]).map(([text]) => text);
}

function lastParagraph() {
  return $("comment")
    .value.split(/\n\s*\n/)
    .at(-1);
}

function suggest() {
  const words = lastParagraph().toLowerCase().split(/\s+/);
  const written = paragraphsOf($("comment").value);
  const fits = (text) => !written.includes(text) && words.every((word) => text.toLowerCase().includes(word));
  const isWriting = document.activeElement === $("comment");
  commenting.suggestions = isWriting ? reusable().filter(fits).slice(0, MOST_SUGGESTIONS) : [];
  commenting.chosen = -1;
  drawSuggestions();
}

function drawSuggestions() {
  const options = commenting.suggestions.map((text, position) => {
    const option = make(
      "div",
      { role: "option", ariaSelected: String(position === commenting.chosen), title: text },
      text,
    );
    option.onmousedown = (event) => {
      event.preventDefault();
      reuse(text);
    };
    return option;
  });
  $("suggestions").replaceChildren(...options, make("p", { className: "soft" }, "Reuse one: ↑, then Enter"));
  $("suggestions").hidden = !options.length;
}

function reuse(text) {
  const typed = $("comment").value;
  $("comment").value = typed.slice(0, typed.length - lastParagraph().length) + text;
  commentTyped();
  $("comment").blur();
}

function commentTyped() {
  draft({ comment: $("comment").value.trim() });
  suggest();
  clearTimeout(commenting.timer);
  commenting.timer = setTimeout(preview, PREVIEW_DELAY_MS);
}

/** A further comment starts a paragraph of its own, so that it too can be reused. */
function startComment() {
  const written = $("comment").value.trim();
  $("comment").value = written && `${written}\n\n`;
  $("comment").focus();
}

async function preview() {
  const comment = $("comment").value.trim();
  const html = comment && (await ask("preview", { comment }).catch(() => plainly(comment)));
  if (comment !== $("comment").value.trim()) return;
  $("preview").innerHTML = html;
  $("preview").hidden = !html;
}

function commentKey(event) {
  const { suggestions, chosen } = commenting;
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (step && suggestions.length) {
    commenting.chosen = Math.min(Math.max(chosen + step, -1), suggestions.length - 1);
    drawSuggestions();
  } else if (event.key === "Enter" && chosen >= 0) {
    reuse(suggestions[chosen]);
  } else {
    return;
  }
  event.preventDefault();
  event.stopPropagation();
}
