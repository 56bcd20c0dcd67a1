function (plot, _widget, story) {
  const state = { time: story.times.length - 1, chosen: -1, timer: null };
  const everyone = story.actors.map((_, actor) => actor);
  const MILLISECONDS_PER_TIME = 900;
  const FRAMES_PER_TIME = 18;
  const MOST_NAMED = 30;

  // plotly reads tags in text, and decodes these entities.
  const plain = (text) => text.replace(/&/g, "&amp;").replace(/</g, "&lt;").replace(/>/g, "&gt;");
  const make = (parent, tag, properties, style) => {
    const element = Object.assign(parent.appendChild(document.createElement(tag)), properties);
    element.style.cssText = style || "";
    return element;
  };

  const panel = make(plot.parentNode, "div", { className: "dlspc-controls" }, "font: 14px sans-serif");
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
  const axis = (rows, title) => ({ range: limits(rows), title: { text: plain(title) }, zeroline: false });
  const layout = {
    xaxis: { ...axis(story.x, story.axes[0]), showticklabels: story.flat },
    yaxis: { ...axis(story.y, story.axes[1]), scaleanchor: story.flat ? "x" : undefined },
    hovermode: "closest", margin: { t: 10, r: 10 }, height: plot.layout.height,
    showlegend: story.colours.length > 1, legend: { itemclick: false, itemdoubleclick: false },
  };

  // Between two times, actors glide along straight lines.
  function draw() {
    const { time, chosen } = state;
    const now = Math.round(time);
    const at = (rows) => (actor) => {
      const before = rows[Math.floor(time)][actor];
      return before + (time % 1) * (rows[Math.ceil(time)][actor] - before);
    };
    const [x, y] = [at(story.x), at(story.y)];
    const partners = chosen < 0 ? [] : story.ties[now][chosen];
    const lit = chosen < 0 ? everyone : [chosen, ...partners];
    const named = chosen >= 0 || everyone.length <= MOST_NAMED ? lit : [];
    const spokes = (place) => partners.flatMap((other) => [place(chosen), place(other), null]);
    const path = (rows) => (chosen < 0 ? [] : rows.map((places) => places[chosen]));
    const aside = { showlegend: false, hoverinfo: "skip" };
    Plotly.react(plot, [
      { ...aside, name: "ties", mode: "lines", x: spokes(x), y: spokes(y), line: { color: "#999", width: 1 } },
      {
        ...aside, name: "path", mode: "lines+markers", x: path(story.x), y: path(story.y),
        line: { color: "#222", width: 1.5 }, marker: { size: 4 },
      },
      {
        name: "actors", mode: "markers", showlegend: false, hoverinfo: "text",
        x: everyone.map(x), y: everyone.map(y), hovertext: story.actors.map(plain),
        marker: {
          size: story.size, line: { width: 0.5, color: "white" },
          color: story.cluster[now].map((cluster) => story.colours[cluster]),
          symbol: story.observed[now].map((seen) => (seen ? "circle" : "circle-open")),
          opacity: everyone.map((actor) => (chosen < 0 || lit.includes(actor) ? 0.95 : 0.25)),
        },
      },
      {
        ...aside, name: "names", mode: "text", x: named.map(x), y: named.map(y), textposition: "top center",
        text: named.map((actor) => plain(story.actors[actor]) + "<br> "), textfont: { size: 11 },
      },
      ...story.colours.map((color, cluster) => (
        { name: "Cluster " + (cluster + 1), mode: "markers", x: [null], y: [null], marker: { color, size: 10 } }
      )),
    ], layout);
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
  plot.on("plotly_click", ({ points: [{ pointNumber }] }) => {
    state.chosen = pointNumber === state.chosen ? -1 : pointNumber;
    search.value = story.actors[state.chosen] ?? "";
    draw();
  });
  draw();
}
