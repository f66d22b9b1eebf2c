// Geometry for the cloud and the graph. Nothing is random, so a report always looks the same.

// Move each box, in turn, to the nearest free place on a spiral about its own centre (x, y).
function pack(boxes, width, gap, stretch) {
  const placed = [];
  for (const box of boxes) {
    const { x, y } = box;
    const reach = Math.max(0, (width - box.width) / 2);
    const collides = (other) =>
      Math.abs(box.y - other.y) < (box.height + other.height) / 2 + gap / 2 &&
      Math.abs(box.x - other.x) < (box.width + other.width) / 2 + gap;
    for (let angle = 0; !angle || placed.some(collides); angle += 0.13) {
      const turn = angle + 2.4 * placed.length;
      box.x = Math.max(-reach, Math.min(reach, x + stretch * 0.6 * angle * Math.cos(turn)));
      box.y = y + 0.6 * angle * Math.sin(turn);
    }
    placed.push(box);
  }
}

// The length of the shortest path between each two nodes. Parts that no link joins are kept near.
function distances(count, links) {
  const apart = Array.from({ length: count }, (_, a) => Array.from({ length: count }, (_, b) => (a === b ? 0 : 4)));
  for (const { from, to } of links) apart[from][to] = apart[to][from] = 1;
  apart.forEach((through, via) => apart.forEach((row) => row.forEach((known, to) => {
    row[to] = Math.min(known, row[via] + through[to]);
  })));
  return apart;
}

// Set x and y so that distances on the page follow those in the graph: stress, lowered a pair at a time.
function spread(nodes, links, width, height) {
  const apart = distances(nodes.length, links);
  nodes.forEach((node, place) => Object.assign(node, { x: Math.cos(2.4 * place), y: Math.sin(2.4 * place) }));
  for (let step = 16; step > 0.02; step *= 0.9) {
    nodes.forEach((one, a) => nodes.slice(0, a).forEach((other, b) => {
      const [dx, dy] = [one.x - other.x, one.y - other.y];
      const now = Math.hypot(dx, dy) || 1e-6;
      const pull = (Math.min(1, step / apart[a][b] ** 2) * (now - apart[a][b])) / now / 2;
      one.x -= pull * dx;
      one.y -= pull * dy;
      other.x += pull * dx;
      other.y += pull * dy;
    }));
  }
  for (const [axis, size, room] of [["x", "width", width], ["y", "height", height]]) {
    const values = nodes.map((node) => node[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    for (const node of nodes) node[axis] = ((node[axis] - low) / (high - low || 1) - 0.5) * (room - node[size]);
  }
}
