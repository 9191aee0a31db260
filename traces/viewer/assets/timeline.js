// The list of belief events. Only the rows in view exist.

const ROW_HEIGHT = 20;

class Timeline {
  constructor(onScroll) {
    this.box = byId("timeline");
    this.box.onscroll = onScroll;
  }

  search(game, query) {
    if (this.game === game && this.query === query) return;
    Object.assign(this, { game, query, passed: -1 });
    const terms = query.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (place) => {
      const words = game.say(game.note(place)).toLowerCase();
      return terms.every((term) => words.includes(term));
    };
    this.places = terms.length ? game.searchable.filter(matches) : game.events;
    byId("found").textContent = `${this.places.length} ${terms.length ? "found" : "events"}`;
    byId("timeline-rows").style.height = `${this.places.length * ROW_HEIGHT}px`;
    this.drawTicks();
  }

  /** Over the slider: a bar for each battle, and a tick for each row of the list. */
  drawTicks() {
    const { game } = this;
    const canvas = byId("ticks");
    const [c, scale] = [freshContext(canvas), canvas.clientWidth / Math.max(game.frames, 1)];
    c.fillStyle = COLOURS.visible;
    for (const [start, end] of game.battles) c.fillRect(start * scale, 0, Math.max((end - start) * scale, 2), 3);
    c.fillStyle = COLOURS.dim;
    for (const place of this.places) c.fillRect(game.notes.frame[place] * scale, 4, 1, 6);
  }

  draw(game, state) {
    const { box } = this;
    this.search(game, state.search);
    const passed = game.countUpTo(this.places, state.frame);
    const [top, height] = [passed * ROW_HEIGHT, box.clientHeight];
    if (passed !== this.passed && (top <= box.scrollTop || top > box.scrollTop + height)) {
      box.scrollTop = top - height * 0.7;
    }
    this.passed = passed;
    this.drawRows(game, state);
  }

  drawRows(game, state) {
    const first = Math.floor(this.box.scrollTop / ROW_HEIGHT);
    const count = Math.ceil(this.box.clientHeight / ROW_HEIGHT) + 1;
    const rows = this.places.slice(first, first + count).map((place) => {
      const note = game.note(place);
      const classes = (note.frame > state.frame ? ".future" : "") + (note.id === state.note ? ".on" : "");
      return noteRow(note, game.say(note), { note: note.id, step: note.id }, classes);
    });
    byId("timeline-rows").style.paddingTop = `${first * ROW_HEIGHT}px`;
    fill(byId("timeline-rows"), rows);
  }
}
