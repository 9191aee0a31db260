// The map. Each kind of mark has its own shape as well as its own colour.

const MARKS = {
  ours: { label: "ours", colour: COLOURS.ours, filled: true },
  visible: { label: "enemy in view", colour: COLOURS.visible, filled: true, diamond: true },
  remembered: { label: "remembered", colour: COLOURS.remembered },
  burrowed: { label: "burrowed", colour: COLOURS.remembered, triangle: true },
  gone: { label: "gone, at a guess", colour: COLOURS.gone, dashed: true },
  truth: { label: "truth", colour: COLOURS.truth, cross: true },
};
const SHADES = { inferred: [204, 121, 167, 60], fog: [8, 10, 14, 100], unexplored: [8, 10, 14, 160] };
const LANDMARKS = { minerals: ["#4d6668", 64, 32], geyser: ["#47684f", 128, 64], blocker: ["#6b6257", 64, 64] };

function drawMark(c, style, x, y, across, down, square) {
  c.beginPath();
  if (style.cross) {
    c.moveTo(x - 3, y), c.lineTo(x + 3, y), c.moveTo(x, y - 3), c.lineTo(x, y + 3);
  } else if (square) {
    c.rect(x - across, y - down, 2 * across, 2 * down);
  } else if (style.triangle) {
    c.moveTo(x - across - 1, y - across), c.lineTo(x + across + 1, y - across), c.lineTo(x, y + across + 1);
    c.closePath();
  } else if (style.diamond) {
    const reach = across * 1.35;
    c.moveTo(x - reach, y), c.lineTo(x, y - reach), c.lineTo(x + reach, y), c.lineTo(x, y + reach);
  } else {
    c.arc(x, y, across + (style.dashed ? 1 : 0), 0, 2 * Math.PI);
  }
  c.fillStyle = c.strokeStyle = style.colour;
  c.setLineDash(style.dashed ? [2, 2] : []);
  if (style.filled) c.fill();
  else c.stroke();
}

function drawLine(c, from, to) {
  c.beginPath(), c.moveTo(from.x, from.y), c.lineTo(to.x, to.y), c.stroke();
}

function drawLegend() {
  const entry = (label, draw) => {
    const canvas = make("canvas", {});
    draw(freshContext(canvas, 18, 16));
    return make("span", {}, canvas, label);
  };
  const swatch = ([r, g, b, a]) => (c) => {
    for (const colour of ["#666c70", `rgba(${r},${g},${b},${a / 255})`]) {
      c.fillStyle = colour;
      c.fillRect(2, 3, 12, 10);
    }
  };
  const line = (colour) => (c) => {
    c.strokeStyle = colour;
    drawLine(c, { x: 2, y: 12 }, { x: 15, y: 4 });
  };
  byId("legend").replaceChildren(
    ...Object.values(MARKS).map((style) => entry(style.label, (c) => drawMark(c, style, 9, 8, 4, 4))),
    entry("belief to truth", line(COLOURS.truth)),
    entry("the selected unit knows of", line(COLOURS.ours)),
    entry("inferred building may be here", swatch(SHADES.inferred)),
    entry("fog", swatch(SHADES.fog)),
    entry("never seen", swatch(SHADES.unexplored)),
    make("span", {}, "Boxes are buildings."),
  );
}

class MapView {
  constructor(redraw, select) {
    this.canvas = byId("map");
    this.backdrop = make("canvas", {});
    Object.assign(this, { redraw, zoom: 1, centre: { x: 0, y: 0 }, marks: [], painted: [] });
    this.listen(select);
    drawLegend();
  }

  listen(select) {
    const { canvas } = this;
    let dragged = 0;
    canvas.onpointerdown = (event) => {
      dragged = 0;
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      if (event.buttons) {
        dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
        this.centre.x -= event.movementX / this.scale;
        this.centre.y -= event.movementY / this.scale;
        this.redraw();
      }
      this.showTip(event.buttons ? null : this.markAt(event), event);
    };
    canvas.onpointerleave = () => this.showTip(null);
    canvas.onclick = (event) => dragged < 5 && select(this.markAt(event));
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoomBy(event.deltaY < 0 ? 1.25 : 0.8, event);
    }, { passive: false });
  }

  zoomBy(factor, event) {
    const zoom = Math.min(Math.max(this.zoom * factor, 1), 24);
    if (event) {
      const shift = (1 - this.zoom / zoom) / this.scale;
      this.centre.x += (event.offsetX - this.canvas.clientWidth / 2) * shift;
      this.centre.y += (event.offsetY - this.canvas.clientHeight / 2) * shift;
    } else if (this.focus) this.centre = { ...this.focus };
    this.zoom = zoom;
    this.redraw();
  }

  markAt({ offsetX, offsetY }) {
    const away = (mark) => Math.hypot(mark.x - offsetX, mark.y - offsetY);
    const near = this.marks.filter((mark) => away(mark) <= mark.across + 6);
    return near.reduce((best, mark) => (best && away(best) <= away(mark) + 0.5 ? best : mark), null);
  }

  showTip(mark, event) {
    const tip = byId("tip");
    tip.hidden = !mark;
    this.canvas.style.cursor = mark ? "pointer" : "grab";
    if (!mark) return;
    const { id, hp } = mark.unit;
    tip.textContent = `${mark.name} ${id}: ${mark.style.label}${hp ? `, ${hp} hit points and shields` : ""}`;
    tip.style.left = `${Math.min(event.offsetX + 12, this.canvas.clientWidth - tip.offsetWidth)}px`;
    tip.style.top = `${Math.max(event.offsetY - 26, 0)}px`;
  }

  draw(game, state, focus) {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    const c = freshContext(this.canvas, width, height);
    const [across, down] = [game.width * TILE, game.height * TILE];
    const scale = (this.scale = this.zoom * Math.min(width / across, height / down));
    const within = (at, size, view) => {
      const margin = Math.min(view / scale, size) / 2;
      return Math.min(Math.max(at, margin), size - margin);
    };
    this.centre = { x: within(this.centre.x, across, width), y: within(this.centre.y, down, height) };
    const onScreen = ({ x, y }) => ({
      x: width / 2 + (x - this.centre.x) * scale,
      y: height / 2 + (y - this.centre.y) * scale,
    });
    const corner = onScreen({ x: 0, y: 0 });
    this.paintBackdrop(game, state, focus.layers);
    c.imageSmoothingEnabled = false;
    c.drawImage(this.backdrop, corner.x, corner.y, across * scale, down * scale);
    for (const [kind, x, y] of game.landmarks) {
      if (!Object.hasOwn(LANDMARKS, kind)) continue;
      const [[colour, w, h], at] = [LANDMARKS[kind], onScreen({ x, y })];
      c.fillStyle = colour;
      c.fillRect(at.x - (w * scale) / 2, at.y - (h * scale) / 2, w * scale, h * scale);
    }

    this.marks = this.unitsOf(game, state).map(([style, unit]) => {
      const [name, w, h, building] = game.types[unit.type];
      const half = (size) => Math.max((size * scale) / 2, 2.2);
      const size = building ? { across: half(w), down: half(h) } : { across: half((w + h) / 2.4) };
      return { style, unit, name, building, ...onScreen(unit), ...size };
    });
    if (state.truth) this.drawErrors(c);
    c.lineWidth = 1.2;
    for (const building of [true, false]) {
      for (const m of this.marks) {
        c.globalAlpha = building && m.style.filled ? 0.6 : 1;
        if (m.building === building) drawMark(c, m.style, m.x, m.y, m.across, m.down, building);
      }
    }
    c.globalAlpha = 1;
    c.setLineDash([]);
    if (scale > 0.3) this.drawNames(c, width, height);
    this.drawFocus(c, focus, onScreen);
  }

  unitsOf(game, { frame, truth }) {
    const seen = game.seen.at(frame);
    const inView = new Set(seen.map((unit) => unit.id));
    const units = game.own.at(frame).map((unit) => [MARKS.ours, unit]);
    units.push(...seen.map((unit) => [MARKS.visible, unit]));
    for (const unit of game.believed.at(frame)) {
      const status = game.statuses[unit.status];
      // One that left the view since this sample either died, or is remembered in the next.
      if (inView.has(unit.id) || (status === "visible" && !unit.goesOn)) continue;
      units.push([MARKS[status === "visible" ? "remembered" : status], unit]);
    }
    const hidden = truth ? game.truth.at(frame).filter((unit) => !inView.has(unit.id)) : [];
    return units.concat(hidden.map((unit) => [MARKS.truth, unit])).filter(([style]) => style);
  }

  drawErrors(c) {
    const real = new Map(this.marks.filter((m) => m.style === MARKS.truth).map((m) => [m.unit.id, m]));
    c.strokeStyle = `${COLOURS.truth}70`;
    c.lineWidth = 1;
    for (const mark of this.marks) {
      const believed = !mark.style.filled && mark.style !== MARKS.truth;
      if (believed && real.has(mark.unit.id)) drawLine(c, mark, real.get(mark.unit.id));
    }
  }

  /** Buildings first, and none over another's name. */
  drawNames(c, width, height) {
    const taken = [];
    c.textAlign = "center";
    for (const mark of [...this.marks].sort((a, b) => b.building - a.building)) {
      const y = mark.y + (mark.down ?? mark.across) + 10;
      const name = { x: mark.x, y, half: 3 * mark.name.length + 2 };
      const overlaps = (other) => Math.abs(other.y - y) < 12 && Math.abs(other.x - name.x) < other.half + name.half;
      if (mark.x < 0 || mark.x > width || y < 0 || y > height || taken.some(overlaps)) continue;
      taken.push(name);
      c.fillStyle = mark.style.colour;
      c.fillText(mark.name, mark.x, y);
    }
  }

  /** A ring on what is selected, and lines from a unit to the enemies that it knows of. */
  drawFocus(c, { units, known, place }, onScreen) {
    const chosen = this.marks.filter((m) => units.has(m.unit.id) && m.style !== MARKS.truth);
    this.focus = place ?? (chosen[0] && { x: chosen[0].unit.x, y: chosen[0].unit.y });
    c.strokeStyle = `${COLOURS.ours}90`;
    for (const enemy of chosen.length === 1 ? known : []) drawLine(c, chosen[0], onScreen(enemy));
    c.strokeStyle = COLOURS.good;
    c.lineWidth = 1.5;
    for (const ring of place ? [...chosen, { ...onScreen(place), across: 9 }] : chosen) {
      c.beginPath(), c.arc(ring.x, ring.y, ring.across + 4, 0, 2 * Math.PI), c.stroke();
    }
  }

  /** One pixel a tile: the ground, the fog, and where inferred buildings may be. */
  paintBackdrop(game, { frame, fog }, layers) {
    const { tiles, width, height, ground } = game;
    tiles.seek(frame);
    const key = [game, tiles.applied, fog, layers.join()];
    if (key.every((part, i) => part === this.painted[i])) return;
    this.painted = key;
    const [inView, hiding] = [tiles.layer(IN_VIEW), layers.map((type) => tiles.layer(type))];
    const image = new ImageData(width, height);
    const blend = (at, shade) => {
      for (let i = 0; i < 3; i++) image.data[at + i] += ((shade[i] - image.data[at + i]) * shade[3]) / 255;
    };
    for (let tile = 0; tile < width * height; tile++) {
      const at = 4 * ((tile % height) * width + Math.floor(tile / height));
      const light = ground[tile] & 1 ? 74 + 18 * (ground[tile] >> 2) + 3 * (ground[tile] & 2) : 24;
      image.data[at] = light;
      image.data[at + 1] = light + 5;
      image.data[at + 2] = light + 9;
      image.data[at + 3] = 255;
      if (fog && !inView[tile]) blend(at, tiles.firstSeen[tile] <= frame ? SHADES.fog : SHADES.unexplored);
      if (!inView[tile] && hiding.some((layer) => layer[tile])) blend(at, SHADES.inferred);
    }
    Object.assign(this.backdrop, { width, height }).getContext("2d").putImageData(image, 0, 0);
  }
}
