// The JavaScript half of browser_canvas.cpp, as an emscripten library. It paints on `Module.context`.

const CanvasLibrary = {
  $Paint: {
    /** @type {Record<number, HTMLCanvasElement>} */
    glows: {},

    /** @type {(colour: number, opacity?: number) => string} */
    css: function (colour, opacity = 1) {
      return `rgb(${colour & 255} ${(colour >> 8) & 255} ${(colour >> 16) & 255} / ${opacity})`;
    },

    /** @type {(colour: number) => CanvasRenderingContext2D} */
    dip: function (colour) {
      const context = Module.context;
      context.globalAlpha = (colour >>> 24) / 255;
      context.fillStyle = context.strokeStyle = Paint.css(colour);
      context.beginPath();
      return context;
    },

    /** @type {(width: number) => void} */
    finish: function (width) {
      if (width > 0) {
        Module.context.lineWidth = width;
        Module.context.stroke();
      } else {
        Module.context.fill();
      }
    },

    /** @type {(colour: number) => HTMLCanvasElement} */
    makeGlow: function (colour) {
      const radius = 128;
      const sprite = Object.assign(document.createElement("canvas"), { width: 2 * radius, height: 2 * radius });
      const context = /** @type {CanvasRenderingContext2D} */ (sprite.getContext("2d"));
      const gradient = context.createRadialGradient(radius, radius, 0, radius, radius, radius);
      gradient.addColorStop(0, Paint.css(colour));
      gradient.addColorStop(1, Paint.css(colour, 0));
      context.fillStyle = gradient;
      context.fillRect(0, 0, 2 * radius, 2 * radius);
      return sprite;
    },
  },

  /** @type {(points: number, count: number, colour: number, width: number) => void} */
  paint_path: function (points, count, colour, width) {
    const context = Paint.dip(colour);
    for (let at = points / 4; at < points / 4 + 2 * count; at += 2) {
      context.lineTo(HEAPF32[at], HEAPF32[at + 1]);
    }
    if (count > 2) {
      context.closePath();
    }
    Paint.finish(width);
  },

  /** @type {(x: number, y: number, radius: number, colour: number, width: number) => void} */
  paint_circle: function (x, y, radius, colour, width) {
    Paint.dip(colour).arc(x, y, radius, 0, 2 * Math.PI);
    Paint.finish(width);
  },

  /** @type {(x: number, y: number, width: number, height: number, colour: number) => void} */
  paint_box: function (x, y, width, height, colour) {
    Paint.dip(colour).fillRect(x, y, width, height);
  },

  /** @type {(x: number, y: number, radius: number, colour: number) => void} */
  paint_glow: function (x, y, radius, colour) {
    const opaque = colour & 0xffffff;
    Paint.glows[opaque] = Paint.glows[opaque] || Paint.makeGlow(opaque);
    Paint.dip(colour).drawImage(Paint.glows[opaque], x - radius, y - radius, 2 * radius, 2 * radius);
  },

  /** @type {(x: number, y: number, text: number, colour: number) => void} */
  paint_text: function (x, y, text, colour) {
    Paint.dip(colour).fillText(UTF8ToString(text), x, y);
  },
};

autoAddDeps(CanvasLibrary, "$Paint");
mergeInto(LibraryManager.library, CanvasLibrary);
