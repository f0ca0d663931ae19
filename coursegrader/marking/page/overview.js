// The class at a glance: each marker's mean, and a list from which any answer can be opened.

function tableRow(tag, ...cells) {
  return make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
}

function mean(numbers) {
  return numbers.reduce((sum, number) => sum + number, 0) / numbers.length;
}

function standardError(numbers) {
  const centre = mean(numbers);
  return Math.sqrt(mean(numbers.map((number) => (number - centre) ** 2)) / (numbers.length - 1));
}

function drawMarkers() {
  const scores = new Map();
  for (const row of [...view.rows.keys()].map(rowOf).filter((row) => row.mark.state === "marked")) {
    if (!scores.has(row.marker)) scores.set(row.marker, []);
    scores.get(row.marker).push(row.score);
  }
  const lines = [...scores]
    .sort((one, other) => mean(one[1]) - mean(other[1]))
    .map(([marker, given]) => {
      const bar = make("progress", { max: view.sheet.scheme.points || 1, value: mean(given) });
      const error = given.length > 1 ? standardError(given).toFixed(2) : "";
      return tableRow("td", marker, String(given.length), mean(given).toFixed(2), error, bar);
    });
  $("markers").replaceChildren(tableRow("th", "Marker", "Marked", "Mean", "Standard error", ""), ...lines);
}

function drawClass() {
  const sought = $("find").value.toLowerCase();
  const lines = [...view.rows.keys()].map((id, position) => {
    const row = rowOf(id);
    const open = () => {
      $("class-dialog").close();
      showAnswer(id);
    };
    return tableRow("td", button(labelOf(row, position), open, "link"), stateOf(row), row.mark.comment.slice(0, 200));
  });
  $("class").replaceChildren(...lines.filter((line) => line.textContent.toLowerCase().includes(sought)));
}

function openClass() {
  drawMarkers();
  drawClass();
  $("class-dialog").showModal();
}

function toggleNames() {
  view.showsNames = $("names").checked = !view.showsNames;
  showState();
  if ($("class-dialog").open) drawClass();
}
