// The state, the address that keeps it, and the controls that change it.

const DEFAULTS = { frame: 0, side: 0, agent: "", note: 0, step: 0, truth: 0, fog: 1, search: "" };

class Viewer {
  constructor() {
    this.sources = [...document.querySelectorAll("script[data-seat]")];
    this.games = [];
    this.state = { ...DEFAULTS };
    const redraw = () => this.redraw();
    this.map = new MapView(redraw, (mark) => this.selectMark(mark));
    this.tree = new Tree();
    this.timeline = new Timeline(() => this.timeline.drawRows(this.game, this.state));
    const seek = (frame) => this.set({ frame });
    this.charts = ["workers", "army supply", "income"].map((name) => new Chart(name, seek, redraw));
    this.panels = [
      (game, state) => this.tree.draw(game, state, this.alive),
      (game, state) => this.timeline.draw(game, state),
      (game, state) => this.charts.forEach((chart) => chart.draw(game, state.frame)),
      (game, state) => {
        drawWhy(game, state);
        if (this.mind) drawMind(game, state, this.mind);
        else drawStore(game, state);
      },
    ];
  }

  async start() {
    await this.readAddress();
    const { player, opponent, race, enemy_race: enemyRace } = this.game.header;
    const sides = [`${player} (${race})`, `${opponent} (${enemyRace})`];
    if (this.state.side) sides.reverse();
    byId("side").replaceChildren(...sides.map((name, side) => new Option(name, side)));
    byId("side-label").hidden = this.sources.length < 2;
    this.listen();
    cancelAnimationFrame(this.request);
    this.request = null;
    this.draw();
    document.body.dataset.ready = "";
  }

  async readAddress() {
    const given = new URLSearchParams(location.hash.slice(1));
    const read = ([key, usual]) =>
      [key, !given.has(key) ? usual : typeof usual === "number" ? parseInt(given.get(key)) || 0 : given.get(key)];
    await this.show(Object.fromEntries(Object.entries(DEFAULTS).map(read)));
  }

  writeAddress() {
    const changed = Object.entries(this.state).filter(([key, value]) => value !== DEFAULTS[key]);
    // A notebook's frame has no address to keep.
    if (location.protocol !== "about:") history.replaceState(null, "", `#${new URLSearchParams(changed)}`);
  }

  /** Like `set`, for changes that may name a side that is not unpacked yet. */
  async show(changes) {
    const side = this.sources[changes.side] ? changes.side : 0;
    const game = (this.games[side] ??= new Game(await unpack(this.sources[side])));
    const { header: h } = (this.game = game);
    document.title = byId("title").textContent =
      `${h.player} (${h.race}) against ${h.opponent ?? "nobody"} (${h.enemy_race}) on ${h.map}`;
    byId("about").textContent = [
      `${h.result ?? "unfinished"} at ${clock(game.frames)}`,
      h.opening && `opening ${h.opening}`,
      `hierarchy ${h.hierarchy}`,
      h.stopped && `the trace stopped early: ${h.stopped}`,
    ].filter(Boolean).join(", ");
    byId("scrub").max = game.frames;
    byId("truth").disabled = !game.hasTruth;
    this.set({ ...changes, side });
  }

  set(changes) {
    const state = Object.assign(this.state, changes);
    state.frame = Math.min(Math.max(Math.round(state.frame), 0), this.game.frames);
    if (!this.game.hasTruth) state.truth = 0;
    this.addressTimer ??= setTimeout(() => ((this.addressTimer = null), this.writeAddress()), 350);
    if (changes.note) byId("inspector").scrollTop = byId("why").scrollTop = 0;
    this.redraw(Object.keys(changes).join() === "frame");
  }

  /** When only time has moved, the panels take turns, which leaves the map its frame rate. */
  redraw(onlyTime = false) {
    this.turnsOwed = this.panels.length;
    this.allAtOnce ||= !onlyTime;
    this.moved = true;
    this.requestDraw();
  }

  requestDraw() {
    this.request ??= requestAnimationFrame(() => ((this.request = null), this.draw()));
  }

  draw() {
    // A row that was replaced between the press and the release would lose its click.
    if (this.pressing) return;
    if (this.moved) this.drawMoment();
    for (let turns = this.allAtOnce ? this.turnsOwed : 1; turns--; this.turnsOwed--) {
      this.panels.push(this.panels.shift());
      this.panels[0](this.game, this.state);
    }
    this.moved = this.allAtOnce = false;
    if (this.turnsOwed > 0) this.requestDraw();
  }

  drawMoment() {
    const { game, state } = this;
    this.alive = game.holding(game.births, state.frame);
    this.mind = state.agent && state.agent !== game.store ? game.mind(state.agent, state.frame) : null;
    this.map.draw(game, state, this.focus(this.mind));
    byId("clock").textContent = `${clock(state.frame)}, frame ${state.frame}`;
    byId("scrub").value = state.frame;
    byId("side").value = state.side;
    byId("truth").checked = state.truth;
    byId("fog").checked = state.fog;
    if (byId("search").value !== state.search) byId("search").value = state.search;
  }

  /** What the map should point out. */
  focus(mind) {
    const { game, state } = this;
    const under = this.alive.filter(({ agent, subject }) => state.agent && [agent, subject].includes(state.agent));
    const place = game.byId(state.step || state.note);
    const note = place === null ? null : game.note(place);
    const [, x, y] = note?.claim.match(/#\d+[^#(]* at \((\d+), (\d+)\)/) ?? [];
    return {
      units: new Set([...under.map((agent) => agent.unit), note?.unit]),
      known: [...(mind?.beliefs.values() ?? [])].filter((belief) => "x" in belief),
      place: x && { x: +x, y: +y },
      layers: drawInferred(game, state),
    };
  }

  selectMark(mark) {
    if (!mark) return this.set({ agent: "", note: 0, step: 0 });
    const { game, state } = this;
    if (mark.style === MARKS.ours) {
      const agent = this.alive.find((each) => each.unit === mark.unit.id);
      return agent && this.set({ agent: agent.agent, note: 0, step: 0 });
    }
    this.set({ note: game.notes.id[game.beliefAbout(mark.unit.id, state.frame)] ?? 0, step: 0 });
  }

  /** Does what a clicked element's data-* attributes ask for. */
  act({ agent, note, step, group, close }) {
    if (agent) this.set({ agent, note: 0, step: 0 });
    if (note) this.set({ note: +note, step: 0 });
    if (step) this.set({ step: +step, frame: this.game.note(this.game.byId(+step)).frame });
    if (close) this.set({ [close]: DEFAULTS[close], step: 0 });
    if (group) this.tree.toggle(group), this.redraw();
  }

  stepToNote(direction) {
    const { game, state } = this;
    const places = state.agent ? game.notesOf(state.agent) : this.timeline.places;
    const place = direction > 0
      ? places[game.countUpTo(places, state.frame)]
      : places[game.countUpTo(places, state.frame - 1) - 1];
    if (place !== undefined) this.act({ note: game.notes.id[place], step: game.notes.id[place] });
  }

  togglePlay() {
    cancelAnimationFrame(this.playing);
    byId("play").textContent = this.playing ? "Play" : "Pause";
    if (this.playing) return void (this.playing = null);
    if (this.state.frame === this.game.frames) this.set({ frame: 0 });
    let [before, owed] = [performance.now(), 0];
    const tick = (now) => {
      owed += (Math.min(Math.max(now - before, 0), 250) / 1000) * SECOND * byId("speed").value;
      before = now;
      if (owed >= 1) this.set({ frame: this.state.frame + Math.floor(owed) });
      owed %= 1;
      if (this.state.frame < this.game.frames) this.playing = requestAnimationFrame(tick);
      else this.togglePlay();
    };
    this.playing = requestAnimationFrame(tick);
  }

  listen() {
    const { state, map } = this;
    const move = (frames) => this.set({ frame: state.frame + frames });
    const switchTo = (side) => this.show({ side, agent: "", note: 0, step: 0 });
    const keys = new Map(Object.entries({
      " ": () => this.togglePlay(),
      arrowleft: (event) => move(event.shiftKey ? -10 * SECOND : -SECOND),
      arrowright: (event) => move(event.shiftKey ? 10 * SECOND : SECOND),
      ",": () => move(-1),
      ".": () => move(1),
      "[": () => this.stepToNote(-1),
      "]": () => this.stepToNote(1),
      home: () => this.set({ frame: 0 }),
      end: () => this.set({ frame: this.game.frames }),
      "+": () => map.zoomBy(1.5),
      "=": () => map.zoomBy(1.5),
      "-": () => map.zoomBy(1 / 1.5),
      0: () => map.zoomBy(0),
      t: () => this.set({ truth: +!state.truth }),
      f: () => this.set({ fog: +!state.fog }),
      p: () => this.sources.length > 1 && switchTo(1 - state.side),
      "/": () => byId("search").focus(),
      escape: () => this.selectMark(null),
    }));
    const buttons = {
      play: " ", back: "arrowleft", forward: "arrowright", "zoom-in": "+", "zoom-out": "-", "zoom-fit": "0",
    };
    for (const [id, key] of Object.entries(buttons)) byId(id).onclick = keys.get(key);
    addEventListener("keydown", (event) => {
      const action = keys.get(event.key.toLowerCase());
      if (event.target === byId("search")) return event.key === "Escape" && event.target.blur();
      if (!action || event.metaKey || event.ctrlKey !== event.altKey) return;
      event.preventDefault();
      action(event);
    });
    addEventListener("click", (event) => this.act(event.target.closest("button")?.dataset ?? {}));
    addEventListener("pointerdown", (event) => (this.pressing = Boolean(event.target.closest("button"))));
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => ((this.pressing = false), this.redraw()));
    }
    addEventListener("hashchange", () => this.readAddress());
    addEventListener("resize", () => {
      this.timeline.drawTicks();
      for (const chart of this.charts) chart.series = null;
      this.redraw();
    });
    byId("scrub").oninput = ({ target }) => this.set({ frame: +target.value });
    byId("search").oninput = ({ target }) => this.set({ search: target.value });
    byId("truth").onchange = ({ target }) => this.set({ truth: +target.checked });
    byId("fog").onchange = ({ target }) => this.set({ fog: +target.checked });
    byId("side").onchange = ({ target }) => switchTo(+target.value);
  }
}

const viewer = new Viewer();
viewer.start().catch((error) => {
  byId("title").textContent = `This page cannot be shown: ${error.message}`;
  throw error;
});
