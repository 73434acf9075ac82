// What the page's other scripts share.

const Page = (() => {
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };

  // Data comes as a script, the one kind of file that a page opened from disk may load.
  const loading = new Map();
  function load(url) {
    const src = String(url);
    if (!loading.has(src)) {
      loading.set(src, new Promise((resolve, reject) => {
        const script = make("script", { src, onload: () => resolve(script.data) });
        script.onerror = () => (loading.delete(src), script.remove(), reject(new Error(`no ${src}`)));
        document.head.append(script);
      }));
    }
    return loading.get(src);
  }

  // The address of a file that the build wrote for the page at `url`.
  function beside(url, file) {
    const page = url.pathname.endsWith("/") ? "index" : url.pathname.replace(/\.html$/, "");
    return new URL(`${page}_files/${file}`, url);
  }

  // A sheet over the page. Escape, its button, a link in it or a click outside it shuts it.
  function dialog(className, ariaLabel, head, ...body) {
    const close = make("button", { type: "button", className: "close" }, "Close");
    const sheet = make("dialog", { className: `sheet ${className}`, ariaLabel },
      make("div", { className: "sheet-head" }, head, close),
      make("div", { className: "sheet-body" }, ...body));
    sheet.addEventListener("click", ({ target }) => {
      if (target === sheet || target === close || target.closest("a")) sheet.close();
    });
    document.body.append(sheet);
    return sheet;
  }

  return { make, load, beside, dialog, main: document.querySelector("main") };
})();
