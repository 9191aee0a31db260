// An estimate over time: its best guess, its bounds, and the truth.

class Chart {
  constructor(name, seek, redraw) {
    this.name = name;
    this.choice = make("select", {});
    this.choice.ariaLabel = "Estimate";
    this.choice.onchange = () => ((this.name = this.choice.value), redraw());
    this.readout = make("output", {});
    this.canvas = make("canvas", {});
    this.cursor = make("div.cursor", {});
    const plot = make("div.plot", {}, this.canvas, this.cursor);
    plot.onpointerdown = plot.onpointermove = (event) => {
      if (event.buttons) seek((event.offsetX / plot.clientWidth) * this.game.frames);
    };
    byId("charts").append(make("div.chart", {}, make("div", {}, this.choice, this.readout), plot));
  }

  draw(game, frame) {
    if (this.game !== game) {
      const names = Object.keys(game.estimates);
      this.choice.replaceChildren(...names.map((name) => new Option(`their ${name}`, name)));
      this.choice.value = this.name = names.includes(this.name) ? this.name : names[0];
    }
    const series = game.estimates[this.name];
    if (series && series !== this.series) this.plot(game, series);
    Object.assign(this, { game, series });
    if (!series) return;
    this.cursor.style.left = `${(100 * frame) / game.frames}%`;
    const [, low, best, high] = series.believed.map((column) => column[lastAt(series.believed[0], frame)]);
    const truth = series.truth?.[lastAt(game.trueFrames, frame)];
    const short = (figure) => +figure.toFixed(figure < 1 ? 2 : 0);
    const parts = [best != null && `${short(best)}`, low != null && high != null && ` (${short(low)}–${short(high)})`];
    this.readout.textContent = [...parts, truth != null && `${best == null ? "" : ", "}true ${short(truth)}`]
      .filter(Boolean).join("");
  }

  plot(game, { believed: [frames, low, best, high], truth }) {
    const [width, height] = [this.canvas.clientWidth, this.canvas.clientHeight - 14];
    const c = freshContext(this.canvas);
    const most = (values) => (values ?? []).reduce((a, b) => Math.max(a, b ?? 0), 0);
    // A loose upper bound runs off the top, and does not flatten the lines.
    const lines = Math.max(most(best), most(truth), 1);
    const top = Math.min(Math.max(lines, most(high)), 1.5 * lines);
    const x = (frame) => (frame / game.frames) * width;
    const y = (value) => height - (Math.min(value, top) / top) * (height - 16);
    const until = (i) => frames[i + 1] ?? game.frames;
    c.fillStyle = `${COLOURS.remembered}30`;
    c.beginPath();
    frames.forEach((frame, i) => {
      if (low[i] !== null) c.rect(x(frame), y(high[i]), x(until(i)) - x(frame), y(low[i]) - y(high[i]));
    });
    c.fill();
    const stroke = (points, colour, dash) => {
      c.strokeStyle = colour, c.lineWidth = 1.4, c.setLineDash(dash), c.beginPath();
      for (const [frame, value] of points) c.lineTo(x(frame), y(value));
      c.stroke();
    };
    if (truth) stroke(truth.map((value, i) => [game.trueFrames[i], value]), COLOURS.truth, [3, 2]);
    stroke(frames.flatMap((frame, i) => [[frame, best[i]], [until(i), best[i]]]), COLOURS.remembered, []);
    c.fillStyle = COLOURS.dim;
    c.fillRect(0, height, width, 1);
    c.textAlign = "left";
    c.fillText("0:00", 0, height + 12);
    c.fillText(`${+top.toPrecision(3)}`, 0, 13);
    c.textAlign = "right";
    c.fillText(clock(game.frames), width, height + 12);
    c.fillText(`— believed${low[0] === null ? "" : "   ▒ bounds"}${truth ? "   ┄ truth" : ""}`, width, 13);
  }
}
