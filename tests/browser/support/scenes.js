export const box = (width, height, center = [0, 0]) => ({ type: "box", width, height, center });

/** Body 2 rests on the ground, body 3 swings on a joint, and body 4 turns for ever. */
export function yard(crateName = "crate") {
  return {
    bodies: [
      { id: 1, name: "ground", type: "static", position: [0, -0.5], shapes: [box(12, 1)] },
      { id: 2, name: crateName, position: [-3, 0.515], color: "#ff0000", shapes: [box(1, 1)] },
      { id: 3, name: "bob", position: [2, 4], color: "#0000ff", shapes: [{ type: "circle", radius: 0.4 }] },
      { id: 4, type: "kinematic", position: [4.5, 2], angularVelocity: 1, shapes: [box(2, 0.3)] },
    ],
    joints: [{ id: 1, type: "revolute", bodyA: null, bodyB: 3, anchorA: [0, 4], anchorB: [-2, 0] }],
    view: { title: "Yard", plots: [{ body: 3, quantity: "position.y" }] },
  };
}

/** A square drum, 20 m across, that turns at 0.5 rad/s with 1,000 boxes of 0.4 m. */
export function tumbler() {
  const walls = [box(1, 20, [10, 0]), box(1, 20, [-10, 0]), box(20, 1, [0, 10]), box(20, 1, [0, -10])];
  const boxes = Array.from({ length: 1000 }, (_, i) => ({
    position: [(i % 32) / 2 - 7.75, Math.floor(i / 32) / 2 - 7.75],
    shapes: [box(0.4, 0.4)],
  }));
  return { bodies: [{ type: "kinematic", angularVelocity: 0.5, shapes: walls }, ...boxes] };
}

/** Wheels that turn for ever, and cost the engine next to nothing. */
export function spinners(count) {
  const bodies = Array.from({ length: count }, (_, i) => ({
    type: "kinematic",
    position: [i, 0],
    angularVelocity: 1 + i / 10,
    shapes: [box(0.5, 0.5)],
  }));
  return { bodies };
}
