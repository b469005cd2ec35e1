// This is a plain script, so that it also runs where the browser refuses to load modules.
addEventListener(
  "error",
  ({ target }) => {
    const place = document.getElementById("loading");
    if (!(target instanceof HTMLScriptElement) || !place) return;
    place.textContent =
      "This page's scripts have not loaded. It needs all its files, from a web server: " +
      "a browser will not run it from a folder.";
  },
  true,
);
