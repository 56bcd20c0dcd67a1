function (plot, widget, story) {
  const state = { time: story.times.length - 1, chosen: -1, timer: null };
  const everyone = story.actors.map((_, actor) => actor);
  const MILLISECONDS_PER_TIME = 900;
  const FRAMES_PER_TIME = 18;
  const MOST_NAMED = 30;

  // plotly reads tags and entities in text, in some versions even after decoding. A space of no width breaks both.
  const plain = (text) => text.replace(/[<&]/g, "$&\u200b");
  const make = (parent, tag, properties, style) => {
    const element = Object.assign(parent.appendChild(document.createElement(tag)), properties);
    element.style.cssText = style || "";
    return element;
  };

  const panel = make(plot.parentNode, "div", { className: "dlspc-controls" }, "font: 14px sans-serif; padding: 12px 16px 0");
  plot.before(panel);
  make(panel, "h2", { textContent: story.title }, "margin: 0 0 10px; font-size: 20px");
  if (document.title === "dlspc") document.title = story.title;
  const row = make(panel, "div", {}, "display: flex; flex-wrap: wrap; gap: 12px; align-items: center");
  const play = make(row, "button", { textContent: "Play", disabled: story.times.length < 2 }, "width: 5em");
  const slider = make(row, "input", {
    type: "range", min: 0, max: story.times.length - 1, value: state.time, ariaLabel: "Time",
  }, "flex: 1");
  const clock = make(row, "output", {}, "min-width: 6em; font-weight: bold");
  const search = make(row, "input", { type: "search", placeholder: "Find an actor", ariaLabel: "Find an actor" });
  const names = make(row, "datalist", { id: plot.id + "-actors" });
  search.setAttribute("list", names.id);
  story.actors.forEach((name) => make(names, "option", { value: name }));
  const detail = make(panel, "p", { role: "status" }, "min-height: 1.3em; margin: 8px 0 0");
  make(panel, "p", { textContent: story.note }, "margin: 4px 0 0; color: #595959; font-size: 12px");

  const limits = (rows) => {
    const values = rows.flat();
    const [least, most] = [Math.min, Math.max].map((pick) => values.reduce((a, b) => pick(a, b)));
    const margin = 0.06 * (most - least) || 1;
    return [least - margin, most + margin];
  };
  const axis = (rows) => ({ range: limits(rows), zeroline: false });
  // Axis titles are written differently in each of the versions of plotly that R's builds ship.
  const label = (text, place) => ({ text: plain(text), showarrow: false, xref: "paper", yref: "paper", ...place });
  const layout = {
    xaxis: { ...axis(story.x), showticklabels: story.flat },
    yaxis: { ...axis(story.y), ...(story.flat && { scaleanchor: "x" }) },
    annotations: [
      label(story.axes[0], { x: 0.5, y: 0, yanchor: "top", yshift: -25 }),
      label(story.axes[1], { x: 0, y: 0.5, xanchor: "right", xshift: -40, textangle: -90 }),
    ],
    hovermode: "closest", margin: { t: 10, r: 10, b: 50, l: 70 }, height: plot.layout.height,
    showlegend: story.colours.length > 1,
  };
  const blank = (name, mode, rest) => ({ name, mode, x: [null], y: [null], showlegend: false, hoverinfo: "skip", ...rest });
  const traces = [
    blank("ties", "lines", { line: { color: "#999", width: 1 } }),
    blank("path", "lines+markers", { line: { color: "#222", width: 1.5 } }),
    blank("actors", "markers", { hoverinfo: "text" }),
    blank("names", "text", { textposition: "top center", textfont: { size: 11 } }),
    ...story.colours.map((color, cluster) => (
      blank("Cluster " + (cluster + 1), "markers", { showlegend: true, marker: { color, size: 10 } })
    )),
  ];

  // Between two times, actors glide along straight lines.
  function draw() {
    const { time, chosen } = state;
    const now = Math.round(time);
    const partners = chosen < 0 ? [] : story.ties[now][chosen];
    const lit = chosen < 0 ? everyone : [chosen, ...partners];
    const named = chosen >= 0 || everyone.length <= MOST_NAMED ? lit : [];
    const places = (rows) => {
      const [before, after] = [rows[Math.floor(time)], rows[Math.ceil(time)]];
      const at = (actor) => before[actor] + (time % 1) * (after[actor] - before[actor]);
      return [
        partners.flatMap((other) => [at(chosen), at(other), null]),
        chosen < 0 ? [] : rows.map((row) => row[chosen]),
        everyone.map(at),
        named.map(at),
      ];
    };
    const marker = {
      size: story.size, line: { width: 0.5, color: "white" },
      color: story.cluster[now].map((cluster) => story.colours[cluster]),
      symbol: story.observed[now].map((seen, actor) => (story.receives[actor] ? "square" : "circle") + (seen ? "" : "-open")),
      opacity: everyone.map((actor) => (chosen < 0 || lit.includes(actor) ? 0.95 : 0.25)),
    };
    Plotly.restyle(plot, {
      x: places(story.x), y: places(story.y), marker: [{}, { size: 4 }, marker, {}],
      text: [[], [], story.actors.map(plain), named.map((actor) => plain(story.actors[actor]) + "<br> ")],
    }, [0, 1, 2, 3]);
    slider.value = now;
    clock.textContent = story.times[now];
    const ties = partners.map((other) => story.actors[other]).join(", ") || "none observed";
    detail.textContent = chosen < 0
      ? "Click an actor, or find one by name, for its path and its strongest ties."
      : `${story.actors[chosen]}. Strongest ties: ${ties}.`;
  }

  function pause() {
    clearInterval(state.timer);
    Object.assign(state, { timer: null, time: Math.round(state.time) });
    play.textContent = "Play";
  }

  function advance() {
    state.time = Math.min(state.time + 1 / FRAMES_PER_TIME, story.times.length - 1);
    if (state.time === story.times.length - 1) pause();
    draw();
  }

  play.onclick = () => {
    if (state.timer !== null) {
      pause();
    } else {
      if (state.time === story.times.length - 1) state.time = 0;
      state.timer = setInterval(advance, MILLISECONDS_PER_TIME / FRAMES_PER_TIME);
      play.textContent = "Pause";
    }
    draw();
  };
  slider.oninput = () => {
    pause();
    state.time = Number(slider.value);
    draw();
  };
  search.oninput = () => {
    const text = search.value.trim().toLowerCase();
    const folded = story.actors.map((name) => name.toLowerCase());
    const places = [story.actors.indexOf(search.value), folded.indexOf(text), folded.findIndex((name) => name.includes(text))];
    state.chosen = text === "" ? -1 : places.find((place) => place >= 0) ?? -1;
    draw();
  };
  Plotly.newPlot(plot, traces, layout, widget.config);
  plot.on("plotly_click", ({ points: [{ pointNumber }] }) => {
    state.chosen = pointNumber === state.chosen ? -1 : pointNumber;
    search.value = story.actors[state.chosen] ?? "";
    draw();
  });
  draw();
}
