// The preview adds this plain script to each page. It reloads after a new build, and shows a failed one's mistake.

(() => {
  const version = document.currentScript?.dataset.version;
  const slides = [...document.querySelectorAll(".slide")];
  const message = Object.assign(document.createElement("p"), { className: "preview-mistake", role: "alert" });
  document.body.append(message);

  // A slide's name may come from its title, which the edit may have changed. Then its number finds it.
  const [name, query] = location.hash.slice(1).split("?");
  const before = slides[Math.min(history.state?.slide, slides.length - 1)];
  if (before && !slides.some(({ id }) => encodeURIComponent(id) === name)) {
    history.replaceState(null, "", `#${encodeURIComponent(before.id)}?${query ?? ""}`);
  }

  /** @type {?EventSource} */
  let events = null;
  function listen() {
    // A browser allows six connections to a server, so a hidden tab gives up its own.
    events?.close();
    if (document.hidden) return;
    events = new EventSource("/.preview/events");
    events.onerror = () => (message.textContent = "The preview has stopped. Start it again with pca-explainer serve.");
    events.onmessage = ({ data }) => {
      const build = JSON.parse(data);
      message.textContent = build.mistake ?? "";
      if (build.version === version) return;
      events?.close();
      history.replaceState({ slide: slides.findIndex((slide) => slide.matches(".current")) }, "");
      location.reload();
    };
  }
  document.addEventListener("visibilitychange", listen);
  listen();
})();
