// The scenes on which solvers are compared, in the keys of a scene file.
import { box, tumbler } from "../support/scenes.js";

/** The engines' default frictions differ, so every shape gets its own. Ids count from 1. */
function sceneOf(bodies, { allowSleep, joints = [] }) {
  const complete = (body, i) => ({ ...body, id: i + 1, shapes: body.shapes.map((s) => ({ ...s, friction: 0.5 })) });
  return { version: 3, world: { accuracy: "auto", allowSleep }, bodies: bodies.map(complete), joints };
}

/** Boxes of 1 m that touch, each on the middle of two others. */
function pyramid(rows) {
  const bodies = [{ type: "static", shapes: [box(200, 2, [0, -1])] }];
  for (let row = 0; row < rows; ++row) {
    for (let i = 0; i < rows - row; ++i) {
      bodies.push({ position: [i - (rows - row - 1) / 2, row + 0.5], shapes: [box(1, 1)] });
    }
  }
  const error = { name: "the top sinks by", of: (poses) => rows - 0.5 - poses.get(bodies.length).position[1] };
  return { scene: sceneOf(bodies, { allowSleep: false }), error };
}

/** 100 rows of 100 circles and boxes of 0.5 m fall into a bin. */
function pile() {
  const bodies = [{ type: "static", shapes: [box(84, 2, [0, -1]), box(2, 80, [-41, 40]), box(2, 80, [41, 40])] }];
  for (let row = 0; row < 100; ++row) {
    for (let i = 0; i < 100; ++i) {
      const shape = (row + i) % 2 ? box(0.5, 0.5) : { type: "circle", radius: 0.25 };
      bodies.push({ position: [(i - 49.5) * 0.625 + (row % 3) / 16, 1 + row * 0.625], shapes: [shape] });
    }
  }
  return { scene: sceneOf(bodies, { allowSleep: true }) };
}

function anchorIn({ position: [x, y], angle = 0 }, [u, v]) {
  return [x + u * Math.cos(angle) - v * Math.sin(angle), y + u * Math.sin(angle) + v * Math.cos(angle)];
}

/** Circles that do not collide, each pinned to its neighbours. The net hangs by the middle seven of its top row. */
function net(side) {
  const shapes = [{ type: "circle", radius: 0.4, filter: { category: 2, mask: 1 } }];
  const bodies = [];
  const joints = [];
  for (let column = 0; column < side; ++column) {
    for (let row = 0; row < side; ++row) {
      const isFixed = row === 0 && Math.abs(column - side / 2) <= 3;
      const id = bodies.push({ type: isFixed ? "static" : "dynamic", position: [column, -row], shapes });
      const pin = (bodyA, anchorA, anchorB) => joints.push({ type: "revolute", bodyA, bodyB: id, anchorA, anchorB });
      if (row > 0) pin(id - 1, [0, -0.5], [0, 0.5]);
      if (column > 0 && !(isFixed && bodies[id - 1 - side].type === "static")) pin(id - side, [0.5, 0], [-0.5, 0]);
    }
  }
  const widestGap = (poses) => {
    const place = (id, anchor) => anchorIn(poses.get(id) ?? bodies[id - 1], anchor);
    const gaps = joints.map(({ bodyA, bodyB, anchorA, anchorB }) => {
      const [a, b] = [place(bodyA, anchorA), place(bodyB, anchorB)];
      return Math.hypot(a[0] - b[0], a[1] - b[1]);
    });
    return Math.max(...gaps);
  };
  return { scene: sceneOf(bodies, { allowSleep: false, joints }), error: { name: "a pin is open by", of: widestGap } };
}

/** A target is the greatest ratio of Topple's processor time to Rapier's. An error is in metres, at the end. */
export const trials = {
  pyramid190: () => ({ ...pyramid(19), steps: 600, target: 2 }),
  tumbler: () => ({ scene: sceneOf(tumbler().bodies, { allowSleep: true }), steps: 400, target: 0.7 }),
  pyramid5050: () => ({ ...pyramid(100), steps: 200, target: 0.5, usesTwoCores: true }),
  pile: () => ({ ...pile(), steps: 300, target: 0.5, usesTwoCores: true }),
  net: () => ({ ...net(50), steps: 200, target: 1 }),
};
