// The picture of the field. It is moved and stretched at once under the fingers, and then drawn afresh by the server.

const SLOP = 9; // pixels that a finger may wander in a tap
const THUMB = 36; // pixels a square at first
const NEAREST = 100;
const LARGEST = 2048; // pixels on a side of a picture

export class Field {
  constructor(element, base, tapped) {
    Object.assign(this, { element, base, tapped, page: null, camera: null, pointers: new Map(), pings: new Set() });
    this.picture = { image: element.querySelector("#picture") };
    this.ground = { image: element.querySelector("#ground") };
    element.onpointerdown = (event) => this.press(event);
    element.onpointermove = (event) => this.move(event);
    element.onpointerup = element.onpointercancel = (event) => this.release(event);
    element.onwheel = (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : 0.002)), this.pixel(event));
      this.settleSoon();
    };
    new ResizeObserver(() => this.settleSoon()).observe(element);
  }

  get width() { return this.element.clientWidth; }
  get height() { return this.element.clientHeight; }

  // The height that the panel leaves in sight.
  get open() {
    const dock = document.getElementById("dock");
    return dock.offsetLeft ? this.height : Math.max(this.height / 2, this.height - 210);
  }

  show(page, recentre) {
    this.page = page;
    if (!page.picture) {
      for (const layer of [this.picture, this.ground]) layer.image.removeAttribute("src"), (layer.url = null);
      return;
    }
    if (!this.camera) {
      const [columns, rows] = page.size;
      const scale = Math.min(64, Math.max(THUMB, Math.min(this.width / columns, this.height / rows)));
      this.camera = { x: columns / 2, y: rows / 2, scale };
      if (page.focus) this.centreOn(page.focus);
    } else if (recentre && page.focus && !this.inSight(page.focus) && !this.pointers.size) {
      this.centreOn(page.focus);
    }
    for (const [serial, ...place] of page.pings ?? []) if (!this.pings.has(serial)) this.ping(serial, place);
    this.settle();
  }

  toPixel([x, y]) {
    const { camera } = this;
    return [this.width / 2 + (x - camera.x) * camera.scale, this.height / 2 + (y - camera.y) * camera.scale];
  }

  toField([x, y]) {
    const { camera } = this;
    return [camera.x + (x - this.width / 2) / camera.scale, camera.y + (y - this.height / 2) / camera.scale];
  }

  pixel(event) {
    const box = this.element.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  }

  inSight([column, row], margin = 55) {
    const [x, y] = this.toPixel([column + 0.5, row + 0.5]);
    return x > margin && x < this.width - margin && y > margin && y < this.open - margin;
  }

  centreOn([x, y]) {
    Object.assign(this.camera, { x: x + 0.5, y: y + 0.5 + (this.height - this.open) / 2 / this.camera.scale });
    this.lay();
  }

  ping(serial, place) {
    this.pings.add(serial);
    const ring = Object.assign(document.createElement("div"), { className: "ping", place });
    ring.onanimationend = () => ring.remove();
    if (this.page.role !== "seat") return;
    this.element.querySelector("#pings").append(ring);
    const square = place.map(Math.floor), busy = this.page.urgent || this.pointers.size;
    if (!busy && !this.inSight(square, 0)) this.centreOn(square);
  }

  // Fingers

  press(event) {
    if (this.page?.role !== "seat") return;
    this.element.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, this.pixel(event));
    this.start = this.pointers.size === 1 ? this.pixel(event) : null;
  }

  move(event) {
    const last = this.pointers.get(event.pointerId), now = this.pixel(event);
    if (!last || (this.start && distance(this.start, now) < SLOP)) return;
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.start = null;
    this.pointers.set(event.pointerId, now);
    const share = other ? 0.5 : 1;
    this.camera.x -= ((now[0] - last[0]) * share) / this.camera.scale;
    this.camera.y -= ((now[1] - last[1]) * share) / this.camera.scale;
    const middle = other ? [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2] : now;
    this.zoom(other ? distance(now, other) / Math.max(1, distance(last, other)) : 1, middle);
  }

  release(event) {
    if (!this.pointers.delete(event.pointerId)) return;
    if (this.start && event.type === "pointerup") this.tapped(this.toField(this.start));
    this.start = null;
    this.settle();
  }

  zoom(factor, about) {
    if (this.page?.role !== "seat") return;
    const { camera } = this, [columns, rows] = this.page.size, before = this.toField(about);
    const farthest = Math.min(THUMB, this.width / columns, this.open / rows);
    camera.scale = Math.min(NEAREST, Math.max(farthest, camera.scale * factor));
    const after = this.toField(about);
    camera.x += before[0] - after[0];
    camera.y += before[1] - after[1];
    this.lay();
    const side = Math.min(1024, 16 * Math.max(columns, rows)), scale = side / Math.max(columns, rows);
    const size = (squares) => Math.max(120, Math.round(squares * scale));
    this.load(this.ground, { width: size(columns), height: size(rows), x: columns / 2, y: rows / 2, scale, ground: true });
  }

  // Pictures

  lay() {
    const { camera } = this, [columns, rows] = this.page.size, watching = this.page.role === "watch";
    const within = (at, pixels, squares) => {
      const half = Math.min(pixels / camera.scale, squares) / 2;
      return Math.min(squares - half, Math.max(half, at));
    };
    const covered = (this.height - this.open) / 2 / camera.scale;
    camera.x = within(camera.x, this.width, columns);
    camera.y = within(camera.y - covered, this.open, rows) + covered;
    for (const { image, frame } of [this.picture, this.ground]) {
      if (!frame) continue;
      const corner = [frame.x - frame.width / 2 / frame.scale, frame.y - frame.height / 2 / frame.scale];
      const [x, y] = watching ? [0, 0] : this.toPixel(corner);
      const stretch = watching ? this.width / frame.width : camera.scale / frame.scale;
      image.style.transform = `translate(${x}px, ${y}px) scale(${stretch})`;
    }
    for (const ring of this.element.querySelectorAll(".ping")) {
      const [x, y] = this.toPixel(ring.place);
      Object.assign(ring.style, { left: `${x}px`, top: `${y}px` });
    }
  }

  settleSoon() {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.settle(), 120);
  }

  settle() {
    if (!this.page?.picture || !this.width) return;
    this.lay();
    const zoom = Math.max(0.5, Math.min(2, devicePixelRatio, LARGEST / Math.max(this.width, this.height)));
    const size = (pixels) => Math.min(LARGEST, Math.max(120, Math.round(pixels * zoom)));
    const { x, y, scale } = this.camera;
    this.load(this.picture, { width: size(this.width), height: size(this.height), x, y, scale: scale * zoom, zoom });
  }

  // One request at a time for each layer. What is asked for meanwhile waits, and only the latest of it is fetched.
  async load(layer, frame) {
    const rounded = Object.entries(frame).map(([key, value]) => [key, value === true ? value : +value.toFixed(4)]);
    const stamp = this.page.picture, url = `${this.base}/picture.jpg?${new URLSearchParams(rounded)}&stamp=${stamp}`;
    layer.next = layer.busy ? frame : null;
    if (layer.busy || url === layer.url) return;
    layer.busy = true;
    try {
      const response = await fetch(url, { signal: AbortSignal.timeout?.(30000) });
      if (!response.ok) throw new Error(response.status);
      const old = layer.image.src, image = Object.assign(layer.image.cloneNode(), { src: URL.createObjectURL(await response.blob()) });
      await image.decode();
      if (this.page.picture) {
        image.dataset.stamp = stamp;
        layer.image.replaceWith(image);
        Object.assign(layer, { image, frame, url });
        this.lay();
      }
      URL.revokeObjectURL(old);
    } catch {
      await new Promise((resume) => setTimeout(resume, 1000));
      layer.next ??= frame;
    }
    layer.busy = false;
    if (layer.next && this.page.picture) this.load(layer, layer.next);
  }
}

function distance(a, b) {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}
