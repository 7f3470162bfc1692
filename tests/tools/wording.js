// Reads all the text that a page shows or draws, and finds what of it is English or does not fit.

/** Runs before the page does, and has each canvas keep the labels that were last drawn on it. */
export function recordLabels() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  /** @type {WeakMap<HTMLCanvasElement, object[]>} */
  const painting = new WeakMap();
  CanvasRenderingContext2D.prototype.fillText = function (/** @type {string} */ text, /** @type {number} */ x, /** @type {number} */ y) {
    const { canvas } = this;
    // One painting is done within one task.
    const labels = painting.get(canvas) ?? [];
    painting.set(canvas, labels);
    queueMicrotask(() => painting.delete(canvas));
    const box = this.measureText(text);
    const [left, right] = [x - box.actualBoundingBoxLeft, x + box.actualBoundingBoxRight];
    labels.push({ text, left, right, top: y - box.actualBoundingBoxAscent, bottom: y + box.actualBoundingBoxDescent });
    Object.assign(canvas, { drawnLabels: labels });
    fillText.call(this, text, x, y);
  };
}

/**
 * Every text of the page: what is written, what a pointer or a screen reader gets, and what is drawn.
 * @param {import("@playwright/test").Page} page
 * @returns {Promise<string[]>}
 */
export function allText(page) {
  return page.evaluate(() => {
    const texts = [document.title];
    for (const element of Array.from(document.querySelectorAll("body *:not(noscript, script, style, [hidden], .language, .zone option)"))) {
      for (const node of Array.from(element.childNodes)) if (node instanceof Text) texts.push(node.data);
      for (const name of ["title", "aria-label", "placeholder", "data-text"]) texts.push(element.getAttribute(name) ?? "");
      for (const { text } of Reflect.get(element, "drawnLabels") ?? []) texts.push(text);
    }
    return [...new Set(texts.filter((text) => text.trim()))];
  });
}

/**
 * The Chinese texts that are clipped, squeezed into a column of single characters, or drawn over another label.
 * @param {import("@playwright/test").Page} page
 * @returns {Promise<string[]>}
 */
export function misfits(page) {
  return page.evaluate(() => {
    const isChinese = (/** @type {string} */ text) => /\p{Script=Han}/u.test(text);
    const found = document.documentElement.scrollWidth > innerWidth ? ["the page is wider than the window"] : [];
    for (const element of Array.from(document.querySelectorAll("body *"))) {
      if (!element.checkVisibility()) continue;
      const { overflowX, overflowY } = getComputedStyle(element);
      // The headline ends in an ellipsis where room is short, and opens the whole list of sources.
      const clips = (["hidden", "clip"].includes(overflowX) || element.matches("button")) && !element.matches(".loaded > *");
      const overflows = element.scrollWidth > element.clientWidth + 1 || (overflowY !== "auto" && element.scrollHeight > element.clientHeight + 3);
      if (clips && overflows && element.clientWidth > 1 && isChinese(element.textContent ?? "")) found.push(`clipped: ${element.textContent}`);

      for (const node of Array.from(element.childNodes)) {
        if (!(node instanceof Text) || !isChinese(node.data)) continue;
        const range = new Range();
        range.selectNode(node);
        const lines = range.getClientRects().length;
        if (lines > 1 && node.data.length / lines < 2 && range.getBoundingClientRect().width < 40) found.push(`squeezed: ${node.data}`);
      }

      const labels = Reflect.get(element, "drawnLabels") ?? [];
      for (const label of labels) {
        if (!isChinese(label.text)) continue;
        if (label.text.includes("…") || label.left < -1 || label.right > Reflect.get(element, "width") + 1) found.push(`cut: ${label.text}`);
        for (const other of labels) {
          const overlaps = label.left < other.right && other.left < label.right && label.top < other.bottom && other.top < label.bottom;
          if (other !== label && overlaps) found.push(`drawn over ${other.text}: ${label.text}`);
        }
      }
    }
    return [...new Set(found)];
  });
}

/**
 * The Chinese labels of a saved chart that reach beyond it, or lie over another label.
 * @param {import("@playwright/test").Page} page One that holds only the chart.
 * @returns {Promise<string[]>}
 */
export function misfitsInSvg(page) {
  return page.locator("svg").first().evaluate((svg) => {
    const frame = svg.getBoundingClientRect();
    const labels = Array.from(svg.querySelectorAll("text"), (label) => ({ text: label.textContent ?? "", box: label.getBoundingClientRect() }));
    const middle = (/** @type {DOMRect} */ box) => (box.top + box.bottom) / 2;
    const found = [];
    for (const label of labels.filter(({ text }) => /\p{Script=Han}/u.test(text))) {
      const { text, box } = label;
      if (box.left < frame.left - 1 || box.right > frame.right + 1) found.push(`cut: ${text}`);
      // A label's box has room above and below its characters, which are about 10 px high.
      const isUnder = (/** @type {DOMRect} */ other) => box.left < other.right - 1 && other.left < box.right - 1 && Math.abs(middle(box) - middle(other)) < 10;
      for (const other of labels) if (other !== label && isUnder(other.box)) found.push(`drawn over ${other.text}: ${text}`);
    }
    return found;
  });
}
