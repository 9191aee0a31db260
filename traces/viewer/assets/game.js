// One player's side of a game, at any frame. A note is known by its place in the columns.

const SECOND = 24;
const TILE = 32;
const IN_VIEW = -1;

function clock(frame) {
  const seconds = Math.floor(frame / SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Samples of units, stored unit by unit, and looked up by frame. */
class Tracks {
  constructor(table, period, frames) {
    Object.assign(this, { table, period });
    this.phase = table.rows ? table.frame[0] % period : 0;
    const sample = (row) => Math.floor(table.frame[row] / period);
    this.starts = new Int32Array(Math.floor(frames / period) + 2);
    for (let row = 0; row < table.rows; row++) this.starts[sample(row) + 1]++;
    for (let i = 1; i < this.starts.length; i++) this.starts[i] += this.starts[i - 1];
    const next = this.starts.slice();
    this.order = new Int32Array(table.rows);
    for (let row = 0; row < table.rows; row++) this.order[next[sample(row)]++] = row;
  }

  at(frame) {
    const { table: t, period } = this;
    const sample = Math.floor(Math.max(frame - this.phase, 0) / period);
    return Array.from(this.order.subarray(this.starts[sample], this.starts[sample + 1]), (row) => {
      const unit = { id: t.unit[row], type: t.type[row], x: t.x[row], y: t.y[row] };
      const [dx, dy] = [t.x[row + 1] - unit.x, t.y[row + 1] - unit.y];
      const goesOn = t.unit[row + 1] === unit.id && t.frame[row + 1] === t.frame[row] + period;
      if (goesOn && Math.hypot(dx, dy) < 12 * period) {
        const share = Math.max(frame - t.frame[row], 0) / period;
        unit.x += dx * share;
        unit.y += dy * share;
      }
      unit.goesOn = goesOn;
      unit.status = t.status?.[row];
      unit.hp = t.hp?.[row];
      return unit;
    });
  }
}

/** Sets of tiles. Each row flips one tile, so they replay in both directions. */
class TileLayers {
  constructor(table, tiles) {
    Object.assign(this, { table, tiles, applied: 0, layers: new Map() });
    this.firstSeen = new Int32Array(tiles).fill(2 ** 31 - 1);
    for (let row = table.rows; row--; ) {
      if (table.layer[row] === IN_VIEW) this.firstSeen[table.tile[row]] = table.frame[row];
    }
  }

  layer(number) {
    if (!this.layers.has(number)) this.layers.set(number, new Uint8Array(this.tiles));
    return this.layers.get(number);
  }

  seek(frame) {
    const { table } = this;
    const target = lastAt(table.frame, Math.max(frame, SECOND)) + 1;
    let [number, layer] = [];
    for (let row = Math.min(target, this.applied); row < Math.max(target, this.applied); row++) {
      if (table.layer[row] !== number) layer = this.layer((number = table.layer[row]));
      layer[table.tile[row]] ^= 1;
    }
    this.applied = target;
  }
}

class Game {
  constructor({ facts, tables }) {
    Object.assign(this, facts);
    const { frames, width, height } = this.header;
    Object.assign(this, { frames, width, height, notes: tables.notes });
    this.ground = tables.terrain.ground;
    this.tiles = new TileLayers(tables.tiles, width * height);
    this.own = new Tracks(tables.own, this.periods.positions, frames);
    this.seen = new Tracks(tables.seen, this.periods.positions, frames);
    this.believed = new Tracks(tables.believed, this.periods.beliefs, frames);
    this.truth = new Tracks(tables.truth, this.periods.beliefs, frames);
    this.hasTruth = this.trueFrames.length > 0;

    this.distances = tables.causes.distance;
    this.causesStart = new Int32Array(this.notes.rows + 1);
    this.notes.causes.forEach((count, i) => (this.causesStart[i + 1] = this.causesStart[i] + count));
    const [store, local] = [this.store, "local"].map((word) => this.words.indexOf(word));
    const [birth, mail, sighting, decision] = ["birth", "mail", "sighting", "decision"].map(
      (kind) => this.kinds.indexOf(kind),
    );
    const { kind, agent, rule } = this.notes;
    this.births = this.where((i) => kind[i] === birth);
    this.mail = this.where((i) => kind[i] === mail || (kind[i] === sighting && rule[i] !== local));
    this.shared = this.where((i) => agent[i] === store);
    this.searchable = this.where((i) => agent[i] === store || kind[i] === decision);
    this.events = this.events.map((id) => this.byId(id));
    this.inferred = this.inferred.map((id) => this.byId(id));
    this.dead = new Set(this.dead);
    this.agentNotes = new Map();
  }

  where(test) {
    const found = [];
    for (let i = 0; i < this.notes.rows; i++) if (test(i)) found.push(i);
    return found;
  }

  byId(id) {
    const place = lastAt(this.notes.id, id);
    return this.notes.id[place] === id ? place : null;
  }

  note(place) {
    const { notes: n, words } = this;
    return {
      place, id: n.id[place], frame: n.frame[place], kind: this.kinds[n.kind[place]],
      agent: words[n.agent[place]], subject: words[n.subject[place]],
      claim: words[n.claim[place]], rule: words[n.rule[place]], unit: n.unit[place],
    };
  }

  say(note) {
    const local = note.rule === "local" && note.agent !== this.store;
    const words = this.wording[local ? "local" : note.kind].replace(/\{(\w+)\}/g, (_, k) => note[k]);
    return words.replace(/( \[\]| under )$/, "");
  }

  causesOf(place) {
    const distances = this.distances.subarray(this.causesStart[place], this.causesStart[place + 1]);
    return [...new Set(distances)].map((distance) => place - distance);
  }

  /** For a birth, an adopted goal or a shared belief. */
  holds(place, frame) {
    const [age, lasts] = [frame - this.notes.frame[place], this.notes.lasts[place]];
    return age >= 0 && (lasts < 0 || age < lasts);
  }

  countUpTo(places, frame) {
    return countUpTo(places.length, (i) => this.notes.frame[places[i]], frame);
  }

  holding(places, frame) {
    return places.filter((place) => this.holds(place, frame)).map((place) => this.note(place));
  }

  channelsOf(birth) {
    return Object.hasOwn(this.channels, birth.rule) ? this.channels[birth.rule] : [];
  }

  /** What an agent noted, and the mail addressed to it or to its channels. */
  notesOf(name) {
    if (!this.agentNotes.has(name)) {
      const [word, mail] = [this.words.indexOf(name), this.kinds.indexOf("mail")];
      const { agent, subject, kind } = this.notes;
      const born = this.births.find((place) => agent[place] === word);
      const channels = born === undefined ? [] : this.channelsOf(this.note(born));
      const addresses = [word, ...channels.map((channel) => this.words.indexOf(channel))];
      const mine = (i) => agent[i] === word || (kind[i] === mail && addresses.includes(subject[i]));
      this.agentNotes.set(name, this.where(mine));
    }
    return this.agentNotes.get(name);
  }

  /** The store's note on an enemy unit: the latest by then, or else the one about to come. */
  beliefAbout(id, frame) {
    const mine = this.shared.filter((place) => this.notes.unit[place] === id);
    return mine[Math.max(this.countUpTo(mine, frame) - 1, 0)] ?? null;
  }

  mind(name, frame) {
    const places = this.notesOf(name);
    const mind = { birth: null, alive: false, beliefs: new Map(), goals: [], thoughts: [], deeds: [] };
    for (const place of places.slice(0, this.countUpTo(places, frame))) {
      const kind = this.kinds[this.notes.kind[place]];
      if (kind === "birth") {
        if (!mind.alive) Object.assign(mind, { beliefs: new Map(), thoughts: [], deeds: [] });
        Object.assign(mind, { birth: this.note(place), alive: true });
      } else if (kind === "death") mind.alive = false;
      else if (kind === "thought") mind.thoughts.push(place);
      else if (kind === "goal") this.holds(place, frame) && mind.goals.push(this.note(place));
      else if (["sighting", "belief", "retraction"].includes(kind)) this.revise(mind.beliefs, place);
      else mind.deeds.push(place);
    }
    return mind;
  }

  revise(beliefs, place) {
    const note = this.note(place);
    if (note.kind === "sighting" && note.rule !== "local") return;
    if (note.subject !== "enemies") {
      if (note.kind === "retraction") beliefs.delete(note.subject);
      else beliefs.set(note.subject, { words: note.claim, note });
    } else if (note.kind === "retraction") {
      for (const [, id] of note.claim.matchAll(/#(\d+)/g)) beliefs.delete(id);
    } else {
      const enemies = note.claim.matchAll(/(?:^sees |, )([^,#]+ #(\d+) at \((-?\d+), (-?\d+)\))/g);
      for (const [, words, id, x, y] of enemies) beliefs.set(id, { words, note, x: +x, y: +y });
    }
  }
}
