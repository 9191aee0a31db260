// An agent's mind, and the chain of causes behind a note.

const DEEPEST_CHAIN = 40;
const MOST_BELIEFS = 60;
const LATEST_DEEDS = 6;

function heading(words, closes) {
  const close = closes && make("button", { close: closes }, "×");
  if (close) close.ariaLabel = "Close";
  return make("h2", {}, words, close);
}

function part(title, rows) {
  return rows.length ? [make("h3", {}, title), ...rows] : [];
}

function drawWhy(game, state) {
  const place = game.byId(state.note);
  if (place === null) return fill(byId("why"));
  const shown = new Set();
  const step = (place, depth) => {
    const [note, causes] = [game.note(place), game.causesOf(place)];
    const ending = !causes.length ? "" : shown.has(place) ? " (as above)" : depth > DEEPEST_CHAIN ? " (and so on)" : "";
    shown.add(place);
    const words = `${depth ? "because " : ""}${game.say(note)}${ending}`;
    return make("div", {},
      noteRow(note, words, { step: note.id }, state.step === note.id ? ".on" : ""),
      !ending && make("div.causes", {}, causes.map((cause) => step(cause, depth + 1))));
  };
  fill(byId("why"), heading("Why", "note"), step(place, 0));
}

function beliefRows(beliefs, state) {
  const rows = beliefs.slice(-MOST_BELIEFS).reverse().map(({ note, words }) =>
    noteRow(note, words ?? note.claim, undefined, note.id === state.note ? ".on" : ""));
  const more = beliefs.length - rows.length;
  return more ? [...rows, make("div.dim", {}, `and ${more} older; search the timeline for them`)] : rows;
}

function drawStore(game, state) {
  const held = game.holding(game.shared, state.frame).filter((note) => !game.dead.has(note.id));
  const rows = (test) => beliefRows(held.filter(test).map((note) => ({ note })), state);
  const [, ...books] = game.economy.map((column) => column[Math.max(lastAt(game.economy[0], state.frame), 0)]);
  const [minerals, gas, used, total, workers] = books;
  fill(byId("mind"), heading("Shared beliefs"),
    minerals !== undefined && make("div.dim", {},
      `We have ${minerals} minerals, ${gas} gas, ${used}/${total} supply and ${workers} workers.`),
    part("The enemy", rows((note) => note.unit < 0)),
    part("Units", rows((note) => note.unit >= 0)));
}

function ruleRows(game, mind) {
  if (!mind.thoughts.length) return [];
  const thought = game.note(mind.thoughts.at(-1));
  const tried = new Map(thought.claim.split("; ").filter(Boolean).map((verdict) => {
    const colon = verdict.lastIndexOf(": ");
    return [verdict.slice(0, colon), verdict.slice(colon + 2)];
  }));
  const rows = [...tried].map(([rule, verdict]) => make("div.row", {},
    make(verdict === game.fired ? "span.fired" : "span", {}, rule), make("span.dim", {}, verdict)));
  const program = Object.hasOwn(game.programs, mind.birth.rule) ? game.programs[mind.birth.rule] : [];
  const last = program.indexOf([...tried.keys()].at(-1));
  const rest = program.slice(last + 1).filter((rule) => !tried.has(rule));
  return rest.length ? [...rows, make("div.row.dim", {}, `Not reached: ${rest.join(", ")}`)] : rows;
}

function drawMind(game, state, mind) {
  const { birth } = mind;
  const title = heading(state.agent, "agent");
  if (!birth) return fill(byId("mind"), title, make("div.dim", {}, "Not born yet."));
  const deeds = mind.deeds.slice(-LATEST_DEEDS).reverse().map((place) => game.note(place));
  fill(byId("mind"), title,
    make("div.dim", {}, mind.alive ? "" : "No longer alive. ", birth.claim, birth.subject && " under ",
      birth.subject && make("button.chip", { agent: birth.subject }, birth.subject)),
    part("Goals", mind.goals.map((note) => noteRow(note, note.subject))),
    part("Last rules", ruleRows(game, mind)),
    part("Lately", deeds.map((note) => noteRow(note, game.say(note)))),
    part("Its own beliefs", beliefRows([...mind.beliefs.values()], state)));
}

/** Lists what is inferred, and returns the layers of tiles to shade: the selected one's, or all. */
function drawInferred(game, state) {
  const inferred = game.holding(game.inferred, state.frame);
  const typeOf = (note) => game.types.findIndex(([name]) => name === note.subject);
  const units = inferred.filter((note) => typeOf(note) >= 0);
  fill(byId("inferred"), units.map((note) =>
    make(`button.chip${note.id === state.note ? ".on" : ""}`, { note: note.id }, `${note.subject}?`)));
  const buildings = units.filter((note) => game.types[typeOf(note)][3]);
  const chosen = buildings.filter((note) => note.id === state.note);
  return (chosen.length ? chosen : buildings).map(typeOf);
}
