// A classic script in old syntax, so that even a browser too old for the rest can say so.

{
  // A WebAssembly module with a `try` in it: Pyodide needs exception handling.
  const EXCEPTIONS = "AGFzbQEAAAABBAFgAAADAgEACggBBgAGQBkLCw==";
  const isModern = () => {
    try {
      return (
        WebAssembly.validate(Uint8Array.from(atob(EXCEPTIONS), (each) => each.charCodeAt(0))) &&
        "DecompressionStream" in window &&
        "toSorted" in [] &&
        CSS.supports("selector(:has(a))")
      );
    } catch (_error) {
      return false;
    }
  };
  const page = document.documentElement.dataset;
  const isSafe = window.isSecureContext || "forgetful" in page;
  const reason = !isModern() ? "too-old" : isSafe ? "" : "insecure";
  const element = (/** @type {string} */ id) =>
    /** @type {HTMLElement} */ (document.getElementById(id));
  const say = (/** @type {string} */ key) => {
    const words = JSON.parse(element("curtain-words").innerHTML);
    element("curtain-progress").hidden = true;
    element("curtain-text").textContent = `${words.ru[key]}\n\n${words.en[key]}`;
  };
  if (reason) {
    say(reason);
  } else {
    // Python starts loading without waiting for the page's modules.
    for (const name of ["start.js", page.entry]) {
      const script = document.createElement("script");
      script.type = "module";
      script.src = `static/pocket/${name}`;
      script.onerror = () => say("not-fetched");
      document.head.appendChild(script);
    }
  }
}
